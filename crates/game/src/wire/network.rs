//! How other devices reach a page.

use serde::{Deserialize, Serialize};

/// A QR code with its quiet margin, to be drawn dark on light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QrCode {
    /// The side of its square `viewBox`.
    pub size: u32,
    /// The dark squares, as the `d` of an SVG path to fill.
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    pub url: String,
    pub qr: QrCode,
}

/// The reply to `GET /api/links`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Links {
    /// For anyone on the network: plain HTTP, so no warning. Null if only this machine is served.
    pub share: Option<Link>,
    /// For the caller's own phone: HTTPS, so that it gives its camera. The host's has the key in
    /// it. Null without `--lan`.
    pub camera: Option<Link>,
}
