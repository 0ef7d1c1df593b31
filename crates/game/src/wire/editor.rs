//! Editing a record, and giving a review to others.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    BoardChoice, Colour, IllegalPoint, NodeView, PersonView, PlayerInfo, ResultView, RulesName,
    Sides,
};

/// Something that a record draws on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Mark {
    Circle { point: u32 },
    Triangle { point: u32 },
    Square { point: u32 },
    Cross { point: u32 },
    Selected { point: u32 },
    Label { point: u32, text: String },
    Line { point: u32, to: u32 },
    Arrow { point: u32, to: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SetStone {
    pub at: String,
    /// Null empties the point.
    pub colour: Option<Colour>,
}

/// One change to a record. `node` is a node's `id`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Edit {
    /// Plays a move or a pass after the node, unless the record has it already.
    Move {
        node: u32,
        at: String,
        /// Whoever is to move, unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        colour: Option<Colour>,
    },
    /// Puts down or lifts stones, or says who is to move. After a move this takes a new node.
    #[serde(rename_all = "camelCase")]
    Setup {
        node: u32,
        stones: Vec<SetStone>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        to_move: Option<Colour>,
    },
    Comment {
        node: u32,
        text: String,
    },
    /// A shape or a label that is added replaces any on its point.
    Marks {
        node: u32,
        remove: Vec<Mark>,
        add: Vec<Mark>,
    },
    /// Deletes the node and all that follows it.
    Delete {
        node: u32,
    },
    /// Moves the variation that the node is in down among its siblings, or up for less than 0.
    Shift {
        node: u32,
        by: i32,
    },
    /// Makes the main line run through the node.
    Promote {
        node: u32,
    },
    /// Adds a record's moves, and follows those that are there already.
    #[serde(rename_all = "camelCase")]
    Paste {
        node: u32,
        sgf: String,
        /// Play them from this node, whatever position they start from.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        moves_only: Option<bool>,
    },
    /// Sets game information by its SGF names, such as `PB` and `KM`. Empty text removes it.
    Information {
        values: BTreeMap<String, String>,
    },
    Undo,
    Redo,
}

/// The body of `POST /api/games/ID/edits`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EditRequest {
    #[serde(flatten)]
    pub edit: Edit,
    /// The last `seq` seen. If the record has been edited since, the reply is 409 `stale`.
    pub after: u32,
    /// Any text that is unique to this edit. A resend with it is answered as the first was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub token: Option<String>,
}

/// An edit that is committed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Edited {
    pub seq: u32,
    /// The `id` of the node that it made or changed, or else of the one that that followed.
    pub node: Option<u32>,
    pub token: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PresentationView {
    /// Who edits and is followed; null for the record's owner.
    pub controller: Option<PersonView>,
    /// Those who would like to, the first to ask first.
    pub asking: Vec<PersonView>,
}

/// What only a record has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct RecordView {
    /// Game information by its SGF names.
    pub information: BTreeMap<String, String>,
    /// Whether it has ever been changed, so that its SGF is no longer the file as it came.
    pub edited: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub last: Option<Edited>,
    /// Null unless it is being presented.
    pub presentation: Option<PresentationView>,
}

/// A stretch of a view's `nodes`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Run {
    /// These nodes of the view before. Each keeps its id and its parent, whose indexes may change.
    Kept {
        from: u32,
        count: u32,
    },
    New {
        nodes: Vec<NodeView>,
    },
}

/// One event of a record, as a change to the view whose `seq` is one less. `runs` make up its
/// `nodes`, `moves` are those that lead to `current`, and the other fields replace the view's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Patch {
    pub seq: u32,
    pub runs: Vec<Run>,
    pub title: String,
    pub rules: Option<RulesName>,
    pub komi: Option<f64>,
    pub handicap: u32,
    pub players: Sides<PlayerInfo>,
    pub setup: Vec<String>,
    pub first: Colour,
    pub current: u32,
    pub to_move: Colour,
    pub result: Option<ResultView>,
    pub record: RecordView,
}

/// The reply to `GET /api/games/ID/turn`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TurnView {
    pub seq: u32,
    pub node: u32,
    pub to_move: Colour,
    /// The empty points where that side may not play.
    pub forbidden: Vec<IllegalPoint>,
}

/// The body of `POST /api/records/new`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NewRecord {
    pub board: BoardChoice,
}

/// A record that was just made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MadeRecord {
    pub id: String,
    /// In a copy, the index of the node that was asked for; otherwise 0.
    pub node: u32,
}

/// The body of `POST /api/games/ID/presentation`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum PresentingRequest {
    Start,
    Stop,
    /// A follower who has a name asks for control.
    Ask,
    /// Hands control to the one with this handle, who has asked.
    Hand {
        to: String,
    },
    /// Control returns to the owner. Whoever has it may send this too.
    TakeBack,
}

/// The body of `PUT /api/games/ID/pointer`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pointing {
    /// A node's `id`.
    pub node: u32,
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![
        Mark,
        SetStone,
        Edit,
        EditRequest,
        Edited,
        PresentationView,
        RecordView,
        Run,
        Patch,
        TurnView,
        NewRecord,
        MadeRecord,
        PresentingRequest,
        Pointing,
    ]
}
