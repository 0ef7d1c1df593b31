//! What happens to a frame before its points are looked at.

use ranka_rules::{Colour, Point};

use super::stays::Stays;
use crate::Sight;

/// A frame that changes more points than this waits for the next to agree.
const MOST_CHANGES: usize = 6;

/// Keeps out frames that are wrong all over, from blur or a grid that slipped.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    held: Option<Vec<Sight>>,
}

impl Gate {
    pub fn pass(&mut self, sights: Vec<Sight>, stays: &mut Stays, flicker: u32) {
        if let Some(held) = self.held.take() {
            let changes = changes(&held, stays);
            let differs = |index: &&usize| is_other(sights[**index], held[**index].stone());
            if 2 * changes.iter().filter(differs).count() < changes.len() {
                stays.observe(&held, flicker);
            }
        }
        if stays.now > 0 && changes(&sights, stays).len() > MOST_CHANGES {
            self.held = Some(sights);
        } else {
            stays.observe(&sights, flicker);
        }
    }

    pub fn finish(&mut self, stays: &mut Stays, flicker: u32) {
        if let Some(held) = self.held.take() {
            stays.observe(&held, flicker);
        }
        stays.finish();
    }
}

fn is_other(sight: Sight, stone: Option<Colour>) -> bool {
    sight.hidden < 0.5 && sight.stone() != stone
}

/// Those at the edge of a hand are left out, as they say nothing of the frame as a whole.
fn changes(sights: &[Sight], stays: &Stays) -> Vec<usize> {
    let is_hidden = |near: &Point| sights[near.index()].hidden > 0.5;
    let has_changed = |&index: &usize| {
        is_other(sights[index], stays.state(index))
            && !(stays.board().neighbours(Point::new(index)).iter()).any(is_hidden)
    };
    (0..sights.len()).filter(has_changed).collect()
}

/// The frame with its board turned by so many quarters.
pub fn turned(sights: &[Sight], size: usize, quarters: usize) -> Vec<Sight> {
    let turn = |index: usize, _| (size - 1 - index % size) * size + index / size;
    let source = |index| sights[(0..quarters).fold(index, turn)];
    (0..sights.len()).map(source).collect()
}

/// The quarters by which a camera's frames must be turned to show the stones that are known.
pub fn quarters_to_match(sights: &[Sight], size: usize, stays: &Stays) -> usize {
    let misses = |quarters| changes(&turned(sights, size, quarters), stays).len();
    let best = (0..4).min_by_key(|&quarters| misses(quarters)).unwrap_or(0);
    if 2 * misses(best) + 2 <= misses(0) {
        best
    } else {
        0
    }
}
