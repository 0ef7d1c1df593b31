//! The list of someone's games.

use serde::{Deserialize, Serialize};

use super::{Kind, Phase, PlayerInfo, ResultView, Sides};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    pub id: String,
    pub kind: Kind,
    pub title: String,
    /// `"19"`, `"9x13"` or `"cube:9"`; `"model"` for any surface that is not built in.
    pub board: String,
    pub players: Sides<PlayerInfo>,
    pub move_count: u32,
    pub phase: Phase,
    pub result: Option<ResultView>,
    /// Milliseconds since 1970, in UTC.
    #[cfg_attr(test, ts(type = "number"))]
    pub created_at: i64,
    /// Milliseconds since 1970, in UTC.
    #[cfg_attr(test, ts(type = "number"))]
    pub updated_at: i64,
}

/// The reply to `GET /api/games`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Library {
    /// Whether the one who asked is the host, and not a guest.
    pub host: bool,
    /// Their own games, the last changed first.
    pub games: Vec<GameSummary>,
}

/// The reply to `POST /api/records`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Opened {
    pub id: String,
    /// What was repaired or skipped in reading it.
    pub warnings: Vec<String>,
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![GameSummary, Library, Opened]
}
