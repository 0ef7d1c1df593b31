//! Diagrams.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum DiagramKind {
    /// The stones at one node.
    #[default]
    Position,
    /// A numbered range of moves.
    Moves,
    /// A whole line of play in several figures, with its comments.
    Game,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum DiagramStyle {
    /// Black on white.
    #[default]
    Book,
    Wood,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct DiagramRequest {
    /// A position unless given.
    pub kind: Option<DiagramKind>,
    /// The position, or a node that the line of play runs through. Unless given, the main line's end.
    pub node: Option<u32>,
    /// The first numbered move; 1 unless given.
    pub from: Option<u32>,
    /// The last numbered move; the line's last unless given.
    pub to: Option<u32>,
    /// The moves in each figure of a game; 50 unless given.
    pub per_figure: Option<u32>,
    /// `whole`, `auto`, `moves`, a side such as `top`, a corner such as `top-left`, or `A1:K10`.
    pub crop: Option<String>,
    /// True unless given.
    pub coordinates: Option<bool>,
    /// The record's labels, shapes and arrows. True unless given.
    pub markup: Option<bool>,
    /// A game's comments. True unless given.
    pub comments: Option<bool>,
    /// Each figure counts its moves from 1.
    pub from_one: Option<bool>,
    pub style: Option<DiagramStyle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DiagramFigure {
    /// Such as `Moves 51-100`.
    pub caption: String,
    /// Such as `12 at 5`.
    pub notes: Vec<String>,
    pub svg: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DiagramView {
    /// One, or several for a game.
    pub figures: Vec<DiagramFigure>,
    /// All of it, for a font of one width.
    pub text: String,
    /// All of it as a page to print, under the players and the result.
    pub html: String,
}

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![
        DiagramKind,
        DiagramStyle,
        DiagramRequest,
        DiagramFigure,
        DiagramView
    ]
}
