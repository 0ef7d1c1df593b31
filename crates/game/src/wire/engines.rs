//! Other Go programs that the host has named.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EngineInfo {
    pub name: String,
    /// Whether it speaks `kata-analyze` or `lz-analyze`. Null until it has first started.
    pub analyses: Option<bool>,
}

/// The reply to `GET /api/engines`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Engines {
    pub engines: Vec<EngineInfo>,
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![EngineInfo, Engines]
}
