//! The networks that the host keeps for the engine.

use serde::{Deserialize, Serialize};

/// What one of KataGo's networks says of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KataGoFacts {
    pub model: String,
    pub version: u32,
    pub weights: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KeptNetwork {
    pub name: String,
    #[cfg_attr(test, ts(type = "number"))]
    pub bytes: u64,
    /// Null for a network of Ranka's own kind.
    pub katago: Option<KataGoFacts>,
}

/// A network on KataGo's site that is not kept yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OfferedNetwork {
    pub name: String,
    /// Its rough size.
    pub megabytes: u32,
    pub recommended: bool,
    /// The bytes that an unfinished download has left.
    #[cfg_attr(test, ts(type = "number"))]
    pub downloaded: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NetworkDownload {
    pub name: String,
    #[cfg_attr(test, ts(type = "number"))]
    pub bytes: u64,
    /// Null until it is known.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub total: Option<u64>,
    /// All of it has come, and it is being loaded.
    pub checking: bool,
    /// Why it has ended. Null while it runs.
    pub failure: Option<String>,
}

/// The reply to `GET /api/neural-networks`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct NeuralNetworks {
    /// The name of the one that plays level 10 and analyses, or `built-in`.
    pub in_use: String,
    /// Why that is not the one that was chosen.
    pub problem: Option<String>,
    pub kept: Vec<KeptNetwork>,
    pub offered: Vec<OfferedNetwork>,
    /// The download that is running, or the last one if it failed.
    pub download: Option<NetworkDownload>,
}

/// The body of `PATCH /api/neural-networks`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NetworkChoice {
    /// A kept network's name, or `built-in`.
    pub in_use: String,
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![
        KataGoFacts,
        KeptNetwork,
        OfferedNetwork,
        NetworkDownload,
        NeuralNetworks,
        NetworkChoice,
    ]
}
