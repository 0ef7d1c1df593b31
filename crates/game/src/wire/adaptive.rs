//! The opponent whose level follows a player's results.

use serde::{Deserialize, Serialize};

use super::BoardChoice;
use crate::settings::MAX_LEVEL;

/// The body of `POST /api/adaptive`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct AdaptiveRequest {
    pub board: BoardChoice,
}

/// How a game against the adaptive opponent ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AdaptiveResult {
    pub level: u32,
    /// Whether the person won.
    pub won: bool,
}

/// Where the adaptive opponent stands with the caller on one board. Both are null before a result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Adaptive {
    /// That of the next game.
    pub level: Option<u32>,
    pub last: Option<AdaptiveResult>,
}

impl Adaptive {
    pub fn after(last: Option<AdaptiveResult>) -> Adaptive {
        let next = |AdaptiveResult { level, won }| if won { level + 1 } else { level - 1 };
        Adaptive {
            level: last.map(|last| next(last).clamp(1, MAX_LEVEL)),
            last,
        }
    }
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![AdaptiveRequest, AdaptiveResult, Adaptive]
}
