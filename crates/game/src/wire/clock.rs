//! Game clocks.

use serde::{Deserialize, Serialize};

use super::{Colour, Sides};

/// Each side's time, in seconds. `main` is up to 30 days, and may be 0 where there is overtime; a
/// `period` or an `increment` is up to 7 days; `periods` and `stones` are from 1 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum TimeControl {
    Absolute {
        main: u32,
    },
    /// Each move adds `increment`.
    Fischer {
        main: u32,
        increment: u32,
    },
    /// After the main time each move has a `period`, and one that runs out is lost.
    ByoYomi {
        main: u32,
        period: u32,
        periods: u32,
    },
    /// After the main time, so many `stones` are to be played in each `period`.
    Canadian {
        main: u32,
        period: u32,
        stones: u32,
    },
}

/// One side's clock. `mainMs` runs out first, then `periodMs`, then in byo-yomi each further period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ClockFace {
    pub main_ms: u32,
    /// What is left of the present period; 0 without overtime.
    pub period_ms: u32,
    /// Byo-yomi periods left, the present one included; otherwise 0.
    pub periods: u32,
    /// Canadian stones still to play in this period; otherwise 0.
    pub stones: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ClockView {
    pub control: TimeControl,
    /// As they stood when this turn began.
    pub faces: Sides<ClockFace>,
    /// Whose clock runs. None does until both have moved, nor during the count.
    pub running: Option<Colour>,
    /// How long it had run in this turn when this was sent. Count on from its arrival, and send the
    /// sum as a move's `spent`.
    pub elapsed_ms: u32,
}
