//! Requests that make or change a game, and their replies.

use serde::{Deserialize, Serialize};

use super::{BoardChoice, Colour, OnlineOptions, Sides, TimeControl};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum RulesName {
    #[default]
    Japanese,
    Chinese,
    Aga,
    Korean,
    NewZealand,
    TrompTaylor,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Opponent {
    #[default]
    Person,
    Engine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ColourChoice {
    #[default]
    Black,
    White,
    Random,
}

/// Handicap stones go on the star points, or wherever Black likes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    Fixed,
    Free,
}

/// What wins: more points, or in Capture Go the first capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    #[default]
    Territory,
    Capture,
}

/// `study` and `count` keep every stone, and `count` begins with the count. `play` first takes
/// off the chains that have no liberties, as prisoners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    #[default]
    Study,
    Count,
    Play,
}

/// The stones that a game on a flat board starts from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StartingPosition {
    /// From the top row down: `.` empty, `X` Black, `O` White.
    pub rows: Vec<String>,
    /// Black unless given.
    pub to_move: Option<Colour>,
    /// How many stones each side has taken so far: `black` counts white stones.
    pub prisoners: Option<Sides<u32>>,
    /// Study unless given.
    pub purpose: Option<Purpose>,
}

/// The body of `POST /api/games`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewGame {
    pub board: BoardChoice,
    /// Territory unless given. Capture Go has no komi and level 1 unless those are given.
    pub goal: Option<Goal>,
    /// Japanese unless given.
    pub rules: Option<RulesName>,
    /// Whole or half points; the usual one for the rules and handicap unless given.
    pub komi: Option<f64>,
    /// 0 is an even game, and 1 gives Black the first move with no stones placed.
    pub handicap: Option<u32>,
    /// Fixed unless given, or unless the board has no fixed places for so many stones.
    pub placement: Option<Placement>,
    /// A person unless given.
    pub opponent: Option<Opponent>,
    /// The engine's level, from 1 to 10.
    pub level: Option<u32>,
    /// Whether the level follows the caller's results on this board. `level` is then only the first.
    pub adaptive: Option<bool>,
    /// With the engine as opponent, an outside one from `GET /api/engines` in place of a level.
    pub engine: Option<String>,
    /// The person's colour against the engine, or a challenger's; Black unless given.
    pub colour: Option<ColourChoice>,
    pub title: Option<String>,
    /// With this, `handicap` places no stones, and only sets the komi and White's compensation.
    pub position: Option<StartingPosition>,
    /// For two people; none unless given.
    pub clock: Option<TimeControl>,
    /// Whether those who hold one seat each may have hints, estimates and overlays during play.
    pub aids: Option<bool>,
    pub online: Option<OnlineOptions>,
}

/// The body of `POST /api/defaults`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DefaultsRequest {
    pub board: BoardChoice,
    pub rules: Option<RulesName>,
    pub handicap: Option<u32>,
}

/// What a new game gets for the choices left out: the reply to `/api/defaults`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Defaults {
    pub komi: f64,
    pub placement: Placement,
    pub level: u32,
    /// The most stones with fixed places on this board; 0 if it has none.
    pub max_fixed_handicap: u32,
    /// The most stones that may be placed freely on this board.
    pub max_handicap: u32,
}

/// The reply to `POST /api/games`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Created {
    pub id: String,
    /// Each seat's token, shown this once; null for the engine's seat and in an online game.
    pub seats: Sides<Option<String>>,
}

/// The body of `POST /api/games/ID/moves`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MoveRequest {
    /// 1 for the first move. Passes count; handicap stones do not.
    pub number: u32,
    /// A point's name, or `"pass"`.
    pub at: String,
    /// The last `seq` seen.
    pub after: Option<u32>,
    /// The milliseconds that this turn took on the player's own clock, so that lag is forgiven.
    pub spent: Option<u32>,
}

/// Anything a player does other than move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    /// Place one free handicap stone.
    Place {
        at: String,
    },
    /// Take back the last move, or against the engine go back to the person's turn.
    Undo,
    /// One who holds both seats resigns for `colour`, or else for the side to move.
    Resign {
        #[cfg_attr(test, ts(optional))]
        colour: Option<Colour>,
    },
    /// While counting, mark the chain at a point dead or alive.
    Mark {
        at: String,
        dead: bool,
    },
    /// Agree to the count, for every seat held.
    Accept,
    /// Leave the count and play on. A recording, counted or finished, takes frames again.
    Resume,
    /// Count now, without passes. It needs every seat that people play.
    Count,
    /// Ask the other player to let you take back your last move, and their reply if they made one.
    AskUndo,
    AllowUndo,
    /// Say no, or withdraw your own request.
    DeclineUndo,
    /// End an online game that the other player has walked away from.
    Claim,
    /// Say no to a rematch, or withdraw your own request.
    DeclineRematch,
}

/// The body of `POST /api/games/ID/actions`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ActionRequest {
    #[serde(flatten)]
    pub action: Action,
    /// The last `seq` seen.
    #[cfg_attr(test, ts(optional))]
    pub after: Option<u32>,
}

/// The body of `PATCH /api/games/ID`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rename {
    pub title: String,
}

/// The reply to a change, sent once it is committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Committed {
    pub seq: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    BadRequest,
    BadSettings,
    BadRecord,
    BadModel,
    BadNetwork,
    BadPicture,
    NoBoard,
    UnusualSize,
    BadPoint,
    Unauthorised,
    Forbidden,
    NoName,
    Removed,
    AidsOff,
    SeatTaken,
    TooFast,
    TooMany,
    WrongSeat,
    ForeignHost,
    ForeignOrigin,
    NotFound,
    MethodNotAllowed,
    WrongNumber,
    Stale,
    WrongPhase,
    NothingToUndo,
    IllegalMove,
    TooLarge,
    Busy,
    StoreFailed,
    EngineFailed,
    Internal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ErrorDetail {
    pub code: ErrorCode,
    /// A sentence fit to show to a player.
    pub message: String,
}

/// The body of every 4xx and 5xx reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ErrorReply {
    pub error: ErrorDetail,
}
