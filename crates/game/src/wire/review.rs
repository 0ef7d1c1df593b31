//! Analysis and reviews.

use serde::{Deserialize, Serialize};

use super::{Colour, Estimate, NodeMove, Sides};

/// How a position stands for Black, whoever is to move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Outlook {
    /// From 0 to 1.
    pub win_rate: f32,
    /// In points, with komi. Null from an engine that knows only win rates.
    pub lead: Option<f32>,
}

/// `best` is the engine's own choice. The others go by what the move loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// What a move costs its player beside the engine's choice. Never below 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Loss {
    pub points: Option<f32>,
    pub win_rate: f32,
    pub grade: Grade,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NumberedStone {
    pub point: u32,
    pub colour: Colour,
    /// Its move's place in the variation, from 1.
    pub number: u32,
}

/// Legal moves that the engine expects. To draw it, take off `removed` and then put on `stones`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Variation {
    pub moves: Vec<NodeMove>,
    /// Those of its stones that still stand at its end.
    pub stones: Vec<NumberedStone>,
    /// The earlier stones that it captures.
    pub removed: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Candidate {
    /// Null for a pass.
    pub point: Option<u32>,
    pub visits: u32,
    pub outlook: Outlook,
    pub loss: Loss,
    /// It begins with this move.
    pub variation: Variation,
}

/// The reply to `GET /api/games/ID/analysis`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Analysis {
    pub seq: u32,
    pub node: u32,
    /// Who is to move.
    pub colour: Colour,
    /// Fewer than were asked for when the search ran out of time.
    pub visits: u32,
    pub outlook: Outlook,
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// Null from an engine that does not say who owns each point.
    pub estimate: Option<Estimate>,
}

/// One move, judged: the reply to `GET /api/games/ID/judgement`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    pub seq: u32,
    pub node: u32,
    pub played: NodeMove,
    pub loss: Loss,
    /// What it was measured against, from the position before it.
    pub better: Variation,
    /// The move itself, and then the opponent's best answer and what follows.
    pub answer: Variation,
    /// The points, empty or not, that go to the opponent because of it.
    pub ceded: Vec<u32>,
    /// The loss is large, was seen by two searches, and came while the game was still open.
    pub worth_taking_back: bool,
}

/// The body of the `POST`s to `/api/games/ID/review` and below it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    /// An outside engine's name; Ranka's own unless given.
    pub engine: Option<String>,
    /// Those of the last reply. Any that no longer fit the record are ignored.
    pub notes: Option<Vec<String>>,
    /// Work for a moment towards this many visits a position. Without it nothing is searched.
    pub visits: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReviewedMove {
    pub node: u32,
    pub number: u32,
    pub colour: Colour,
    /// Null for a pass.
    pub point: Option<u32>,
    /// After the move. Null, like `loss`, until the review gets here.
    pub outlook: Option<Outlook>,
    pub loss: Option<Loss>,
    /// From the position before the move, for an inaccuracy or worse.
    pub better: Option<Variation>,
}

/// One player's reviewed moves in a part of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    pub moves: u32,
    /// How many were the engine's own choice.
    pub best: u32,
    /// Blunders included.
    pub mistakes: u32,
    /// The mean loss a move.
    pub points: Option<f32>,
    pub win_rate: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PlayerSummary {
    pub opening: Tally,
    pub middle: Tally,
    pub end: Tally,
    pub whole: Tally,
}

/// A main line as far as it is reviewed: the reply to `POST /api/games/ID/review`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Review {
    pub seq: u32,
    /// Whose figures these are; null for Ranka's own. Before any work they may be those that are
    /// saved in the record, by another engine than was asked for.
    pub engine: Option<String>,
    /// All that is known so far, to be sent back unread with the next request.
    pub notes: Vec<String>,
    /// Before the first move.
    pub start: Option<Outlook>,
    pub moves: Vec<ReviewedMove>,
    /// How many moves lie past the limit, and are not in `moves`.
    pub omitted: u32,
    /// Each player's biggest mistakes, as indexes in `moves`, the worst first.
    pub mistakes: Vec<u32>,
    pub summary: Sides<PlayerSummary>,
    /// How many moves have had all the visits that were asked for.
    pub settled: u32,
    /// The visits that every move has had; 0 until the first pass is done.
    pub visits: u32,
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![
        Outlook,
        Grade,
        Loss,
        NumberedStone,
        Variation,
        Candidate,
        Analysis,
        Judgement,
        ReviewRequest,
        ReviewedMove,
        Tally,
        PlayerSummary,
        Review
    ]
}
