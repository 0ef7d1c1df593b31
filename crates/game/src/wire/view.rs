//! A game as one viewer sees it.

use serde::{Deserialize, Serialize};

use super::{
    ClockView, Goal, Mark, OnlineView, Placement, RecordView, RecordingView, RulesName, SurfaceInfo,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Colour {
    Black,
    White,
}

/// One value for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "Sides_{T}")
)]
pub struct Sides<T> {
    pub black: T,
    pub white: T,
}

/// A game played here, a record that was opened, or a game that a camera records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Game,
    Record,
    Recording,
}

/// `waiting` is a challenge that nobody has joined.
/// `placing` is Black placing free handicap stones. An opened record is always `finished`. A
/// recording is `playing` while it takes frames, and may be `finished` with no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Waiting,
    Placing,
    Playing,
    Counting,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct BoardInfo {
    /// `"19"`, `"9x13"` or `"cube:9"`; `"model"` for any surface that is not built in.
    pub name: String,
    /// 0 on a surface, like `height`.
    pub width: u32,
    pub height: u32,
    pub star_points: Vec<u32>,
    /// Each point's name, by index.
    pub point_names: Vec<String>,
    /// Absent on a flat board, and in every view of a socket but its first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub surface: Option<SurfaceInfo>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlayerInfo {
    /// Empty when unknown.
    pub name: String,
    /// Empty when unknown.
    pub rank: String,
    /// The engine's level, which is 0 for an outside one; null for a person.
    pub level: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stone {
    pub point: u32,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NodeMove {
    pub colour: Colour,
    /// Null for a pass.
    pub point: Option<u32>,
}

/// One step of the game tree. Going forward, take off `removed` and then put on `added`; going
/// back, take off `added` and then put on `removed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct NodeView {
    /// What edits know it by, which unlike its index never changes. Absent while the two are equal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub id: Option<u32>,
    /// An earlier index in `nodes`; null for the root. A node's first child is its main line.
    pub parent: Option<u32>,
    /// Null for the root and for nodes that only set up stones or comment.
    pub r#move: Option<NodeMove>,
    /// How many moves lead here, this node's included.
    pub move_number: u32,
    pub added: Vec<Stone>,
    pub removed: Vec<Stone>,
    /// Empty when there is none.
    pub comment: String,
    /// How many stones each side has taken so far: `black` counts white stones.
    pub prisoners: Sides<u32>,
    /// What a record draws on the board here. Like the fields below, it is absent when empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub marks: Option<Vec<Mark>>,
    /// The node's name (`N`).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub name: Option<String>,
    /// Those of `TE`, `BM`, `DO`, `IT`, `GB`, `GW`, `DM` and `UC` that the node has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub judgements: Option<Vec<String>>,
    /// Whose turn it is after this node, where the record says so outright (`PL`).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub to_move: Option<Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum IllegalReason {
    Occupied,
    Suicide,
    Ko,
    Superko,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct IllegalPoint {
    pub point: u32,
    pub reason: IllegalReason,
}

/// One side's score. The parts add up to `total`; a part that the rules do not count is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SideScore {
    pub territory: u32,
    /// Living stones, under area counting.
    pub stones: u32,
    /// Captured and dead stones, under territory counting.
    pub prisoners: u32,
    pub komi: f64,
    /// White's compensation for handicap stones.
    pub compensation: f64,
    pub total: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Count {
    pub dead: Vec<u32>,
    /// For each point, whose territory it is: empty points and those under dead stones.
    pub territory: Vec<Option<Colour>>,
    pub score: Sides<SideScore>,
    /// The result if this count is accepted.
    pub result: ResultView,
    /// Who has accepted. The engine always has.
    pub accepted: Sides<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ResultReason {
    Score,
    Capture,
    Resignation,
    Time,
    Forfeit,
    Draw,
    Void,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ResultView {
    /// `B+3.5`, `W+R`, `0`, `Void` and so on; `B+` or `W+` for the first capture in Capture Go.
    pub text: String,
    pub winner: Option<Colour>,
    pub reason: ResultReason,
    /// The winning margin, when `reason` is `score`.
    pub margin: Option<f64>,
}

/// What the one who asked may do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Viewer {
    /// The seats they play: both at a shared screen, none when watching.
    pub seats: Vec<Colour>,
    /// Whether they made it, and so may rename it.
    pub owner: bool,
    /// Whether they may undo without asking anyone.
    pub can_undo: bool,
    pub can_ask_undo: bool,
    /// Whether hints, estimates and overlays are refused to them (403 `aids-off`) until the end.
    pub aids_off: bool,
}

/// The reply to `GET /api/games/ID`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    pub id: String,
    /// The number of the last event. Of two views, the one with the higher `seq` is newer.
    pub seq: u32,
    pub kind: Kind,
    pub title: String,
    pub board: BoardInfo,
    /// Null for a record that names no known rules.
    pub rules: Option<RulesName>,
    /// Null for a record that gives none.
    pub komi: Option<f64>,
    pub handicap: u32,
    /// How the handicap stones were placed. Null with fewer than two, and for a record.
    pub placement: Option<Placement>,
    pub goal: Goal,
    pub players: Sides<PlayerInfo>,
    /// The names of the handicap stones placed so far.
    pub setup: Vec<String>,
    /// The colour that moves first.
    pub first: Colour,
    /// The main line's moves by name. The next move's `number` is this length plus one.
    pub moves: Vec<String>,
    /// The tree. Node 0 is the root, and holds the handicap stones or the starting position.
    pub nodes: Vec<NodeView>,
    /// The last node of the main line, which the fields below describe.
    pub current: u32,
    pub phase: Phase,
    pub to_move: Colour,
    /// The engine is choosing a move, placing its handicap or looking for dead stones.
    pub thinking: bool,
    /// Where `toMove` may play. Empty, like `illegal`, unless placing or playing.
    pub legal: Vec<u32>,
    /// Every other point.
    pub illegal: Vec<IllegalPoint>,
    /// Present while counting, once dead stones are proposed, and after a game that was counted.
    pub count: Option<Count>,
    pub result: Option<ResultView>,
    /// What was repaired or skipped in reading a record, or is odd about a starting position.
    pub warnings: Vec<String>,
    /// Present when `kind` is `recording`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub recording: Option<RecordingView>,
    /// True for a game that began from a given position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub from_position: Option<bool>,
    /// True for a game against the adaptive opponent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub adaptive: Option<bool>,
    /// Present for a game with a clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub clock: Option<ClockView>,
    /// Present while a player waits for the answer to `ask-undo`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub undo_asked_by: Option<Colour>,
    /// Present for an online game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub online: Option<Box<OnlineView>>,
    /// Present when `kind` is `record`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub record: Option<Box<RecordView>>,
    pub you: Viewer,
}
