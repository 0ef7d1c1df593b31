//! Editing a record, and giving a review to others.

use serde::{Deserialize, Serialize};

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

#[cfg(test)]
pub(super) fn declarations() -> String {
    super::typescript::declare![Mark]
}
