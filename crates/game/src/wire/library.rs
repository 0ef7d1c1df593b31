//! Someone's games: listing, searching, importing and charting them.

use serde::{Deserialize, Serialize};

use super::{Colour, ErrorDetail, Kind, Phase, PlayerInfo, ResultReason, ResultView, Sides};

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
    /// When it was played: `"2026-05-31"`, or as much of that as its record gives.
    pub date: Option<String>,
    /// Whether it is between two people at their own screens.
    pub online: bool,
    /// In one's own list, the one side that one played, online or against an engine.
    pub seat: Option<Colour>,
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
    /// Their own games, or a page of those that were searched for.
    pub games: Vec<GameSummary>,
    /// How many there are on all pages.
    pub total: u32,
}

/// Which games to list or export. Whatever is left out or empty does not narrow the search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, ts(optional_fields))]
pub struct LibraryQuery {
    /// Part of either player's name, or in double quotes all of it.
    pub player: Option<String>,
    /// The same for the title.
    pub title: Option<String>,
    /// The first day, month or year of play.
    pub from: Option<String>,
    /// The last day, month or year of play.
    pub to: Option<String>,
    pub result: Option<ResultFilter>,
    /// How the game ended.
    pub by: Option<ResultReason>,
    pub board: Option<String>,
    pub order: Option<LibraryOrder>,
    pub limit: Option<u32>,
    pub offset: Option<u32>,
}

/// `won` and `lost` are by the player searched for, or without one by the caller's own seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ResultFilter {
    Won,
    Lost,
    Black,
    White,
    Draw,
    /// No result is recorded.
    None,
}

/// What comes first. Games with no date come last in `newest` and `oldest`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LibraryOrder {
    #[default]
    Changed,
    Newest,
    Oldest,
    Unfinished,
}

/// A player or a board, and in how many of one's games it occurs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Occurrence {
    pub name: String,
    pub games: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Occurrences {
    /// The most frequent first.
    pub found: Vec<Occurrence>,
}

/// What has happened in an import since the last of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ImportProgress {
    /// How much of the whole is done, from 0 to 1.
    pub done: f64,
    pub added: u32,
    /// How many of those were kept beside another record of the same game.
    pub versions: u32,
    pub skipped: Vec<Skipped>,
    /// Those of the added games that could not be read as they stood.
    pub repaired: Vec<Repaired>,
    /// Whether it is the last. An import that ends without one was cut off.
    pub finished: bool,
    /// Why it stopped early.
    pub error: Option<ErrorDetail>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Skipped {
    /// The file's path, after its archive's, and before `#N` for a game of a collection.
    pub name: String,
    /// The game in the library that it repeats, if that is why.
    pub known: Option<Known>,
    /// Otherwise, why it could not be read.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Repaired {
    /// As for a game that is skipped.
    pub name: String,
    /// The game that it became.
    pub id: String,
    /// What was repaired, guessed or found cut off.
    pub warnings: Vec<String>,
}

/// A game that the library had already.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Known {
    pub id: String,
    pub title: String,
    /// False if it has been edited, has other notes, or was saved by another program.
    pub identical: bool,
}

/// The reply to `GET /api/library/ratings`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum RatingChart {
    Chart {
        /// As most of the records spell it.
        player: String,
        games: u32,
        /// How many more of their games lack a date or a rank.
        omitted: u32,
        svg: String,
    },
    /// None of the player's games gives both a date and a rank.
    Unranked,
    /// Nobody has that name.
    Unknown { near: Vec<String> },
}

/// The reply to `POST /api/records`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Opened {
    pub id: String,
    /// What was repaired or skipped in reading it.
    pub warnings: Vec<String>,
    /// The same game, if `POST /api/files` found it in the library. If it has this very id, then
    /// nothing was added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub known: Option<Known>,
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![
        GameSummary,
        Library,
        LibraryQuery,
        ResultFilter,
        LibraryOrder,
        Occurrence,
        Occurrences,
        ImportProgress,
        Skipped,
        Repaired,
        Known,
        RatingChart,
        Opened
    ]
}
