//! Reading one picture.

use std::ops::RangeInclusive;

use crate::{Corners, Picture, Reading};

/// What the person knows already.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hints {
    /// The lines each way.
    pub size: Option<usize>,
    /// In order round the board, either way. The first becomes the top left.
    pub corners: Option<Corners>,
}

impl Hints {
    pub const SIZES: RangeInclusive<usize> = 2..=52;
}

/// Why a picture gave no position.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScanError {
    #[error("no Go board was found in the picture")]
    NoBoard,
    #[error("the board seems to have {0} lines each way: give its size if that is right")]
    UnusualSize(usize),
    #[error("a board has 2 to 52 lines each way, not {0}")]
    BadSize(usize),
    #[error("the four corners must go in order round a board in the picture")]
    BadCorners,
}

/// Finds the board and reads its stones.
pub fn scan(_picture: &Picture, _hints: &Hints) -> Result<Reading, ScanError> {
    Err(ScanError::NoBoard)
}
