//! How other devices reach a page.

use serde::{Deserialize, Serialize};

/// A QR code with its quiet margin, to be drawn dark on light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct QrCode {
    /// The side of its square `viewBox`.
    pub size: u32,
    /// The dark squares, as the `d` of an SVG path to fill.
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Link {
    pub url: String,
    pub qr: QrCode,
}

/// Who can open a link: `machine` is this computer alone, `network` the devices on its local
/// network, and `public` whoever can reach the address given to `--public-url`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Machine,
    Network,
    Public,
}

/// The body of `PUT /api/network`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NetworkSwitch {
    /// Whether to serve the local network too.
    pub lan: bool,
}

/// The reply to `GET /api/links`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Links {
    pub reach: Reach,
    /// Whether the caller may turn the local network on or off, with `PUT /api/network`.
    pub can_switch: bool,
    /// For others: the public address, or plain HTTP on the network so that they meet no warning.
    /// Null if only this machine is served.
    pub share: Option<Link>,
    /// For the caller's own phone: HTTPS, so that it gives its camera. The host's has the key in
    /// it. Null where no HTTPS is served.
    pub camera: Option<Link>,
}

/// The reply to `GET /api/health`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Health {
    pub instance: String,
    pub version: String,
}
