//! What helps a player to see a position. Lists with one entry a point are in point order.

use serde::{Deserialize, Serialize};

use super::{BoardInfo, Colour, Count, IllegalReason, RulesName, SideScore, Sides, Stone};

/// Stones of one colour that are joined by lines. It is in atari when it has one liberty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chain {
    pub colour: Colour,
    pub stones: Vec<u32>,
    pub liberties: Vec<u32>,
    /// It cannot be captured even if its owner passes for ever.
    pub alive: bool,
}

/// The reply to `GET /api/games/ID/overlays`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Overlays {
    /// The game's `seq` when this was worked out. After an undo, a node's number is used again.
    pub seq: u32,
    pub node: u32,
    /// For each point, from -256 (White) to 256 (Black).
    pub influence: Vec<i16>,
    pub chains: Vec<Chain>,
    /// Real one-point eyes, and the empty points that living chains hold for good.
    pub eyes: Vec<Stone>,
}

/// What a stone of the side to move would do: the reply to `GET /api/games/ID/preview`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Preview {
    pub seq: u32,
    pub node: u32,
    pub stone: Stone,
    /// Why it may not be played. It then changes nothing, and has no liberties.
    pub illegal: Option<IllegalReason>,
    /// The influence after it.
    pub influence: Vec<i16>,
    /// The stones that would leave the board.
    pub captures: Vec<u32>,
    /// The liberties that its chain would have.
    pub liberties: Vec<u32>,
}

/// The engine's opinion: the reply to `GET /api/games/ID/estimate`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Estimate {
    pub seq: u32,
    pub node: u32,
    /// For each point, from -1 (surely White's in the end) to 1 (surely Black's).
    pub ownership: Vec<f32>,
    /// The stones that are likely to be captured.
    pub dead: Vec<u32>,
    /// For each point, whose territory it is likely to be.
    pub territory: Vec<Option<Colour>>,
    /// The score so far: `territory` and `dead`, counted by the game's rules.
    pub score: Sides<SideScore>,
    /// Black's expected lead at the end, to half a point, with komi and the open points.
    pub lead: f32,
}

/// A good move for the side to move: the reply to `GET /api/games/ID/hint`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Hint {
    pub seq: u32,
    pub node: u32,
    pub colour: Colour,
    /// Null for a pass.
    pub point: Option<u32>,
}

/// Moves to try from a position, which is not kept: the body of `POST /api/trials`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Trial {
    /// `"19"` or `"9x13"`.
    pub board: String,
    /// Japanese unless given. There is no komi.
    pub rules: Option<RulesName>,
    /// The points that hold black stones at the start, by name.
    pub black: Option<Vec<String>>,
    pub white: Option<Vec<String>>,
    /// Who moves first; Black unless given.
    pub first: Option<Colour>,
    /// Points' names or `"pass"`, in turn.
    pub moves: Option<Vec<String>>,
}

/// The position after a trial's moves, or before the first illegal one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TrialView {
    pub board: BoardInfo,
    /// How many of the moves were played.
    pub played: u32,
    /// Why the next was not.
    pub illegal: Option<IllegalReason>,
    pub to_move: Colour,
    pub prisoners: Sides<u32>,
    pub chains: Vec<Chain>,
    pub eyes: Vec<Stone>,
    /// The count with every stone alive.
    pub count: Count,
}
