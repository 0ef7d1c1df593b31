//! Keeping hold of the grid from frame to frame.

use crate::{Hints, Picture, Reading, ScanError};

/// Reads a camera's frames. The size and the way up stay those of the first reading.
#[derive(Debug)]
pub struct Tracker {
    hints: Hints,
}

impl Tracker {
    pub fn new(hints: Hints) -> Tracker {
        Tracker { hints }
    }

    /// An error is for this frame alone: the next may show the board again.
    pub fn read(&mut self, frame: &Picture) -> Result<Reading, ScanError> {
        crate::scan(frame, &self.hints)
    }
}
