//! Keeping hold of the grid from frame to frame.

use crate::grid::{Extent, Found, Survey, search};
use crate::pyramid::Pyramid;
use crate::scan::locate;
use crate::stones::{reading, settle};
use crate::{Hints, Picture, Reading, ScanError};

/// Something unknown on the board must make no move, so a point with no grid counts as hidden.
const DISTRUST: f32 = 0.9;
/// After a move of nearly half a cell, parts of a lattice can settle on different lines.
const JOLT: f32 = 0.35;
/// A search that fails costs as much as many frames, so a lost board is sought only this often.
const SEARCH_EVERY: usize = 4;

/// Reads a camera's frames. The size and the way up stay those of the first reading.
#[derive(Debug)]
pub struct Tracker {
    hints: Hints,
    /// The board where it was last seen.
    held: Option<Found>,
    /// The frames since then.
    lost: usize,
}

impl Tracker {
    pub fn new(hints: Hints) -> Tracker {
        Tracker {
            hints,
            held: None,
            lost: 0,
        }
    }

    /// An error is for this frame alone: the next may show the board again.
    pub fn read(&mut self, frame: &Picture) -> Result<Reading, ScanError> {
        let picture = Pyramid::new(frame);
        let (found, survey) = self.follow(&picture).inspect_err(|_| self.lost += 1)?;
        let cells = survey.within(Extent::square(found.size)).copied().collect();
        let reading = reading(&found.lattice, found.size, &[cells], DISTRUST);
        (self.held, self.lost) = (Some(found), 0);
        Ok(reading)
    }

    fn follow(&self, picture: &Pyramid) -> Result<(Found, Survey), ScanError> {
        let Some(held) = &self.held else {
            return Ok(look_again(picture, &locate(picture, &self.hints)?));
        };
        let mut jolted = None;
        if held.lattice.picture == picture.size() {
            let (found, survey) = look_again(picture, held);
            // A jolt of a whole cell leaves the lattice in place and moves the board along it.
            let has_slipped = survey.best_square(held.size).1 > found.evidence + held.size as f32;
            if found.support > 0.8 * held.support.max(0.6) && !has_slipped {
                let board = Extent::square(held.size);
                if found.lattice.farthest_from(&held.lattice, board) < JOLT {
                    return Ok((found, survey));
                }
                jolted = Some((found, survey));
            }
        }
        if self.lost > 2 && !self.lost.is_multiple_of(SEARCH_EVERY) {
            return Err(ScanError::NoBoard);
        }
        match search(picture, Some(held.size)) {
            Ok(found) => Ok(look_again(picture, &found.turned_like(held.corners()))),
            // A board whose corners were given may be one that no search can find.
            Err(error) => jolted.filter(|_| self.hints.corners.is_some()).ok_or(error),
        }
    }
}

fn look_again(picture: &Pyramid, before: &Found) -> (Found, Survey) {
    settle(picture, before.lattice, before.size, 3)
}
