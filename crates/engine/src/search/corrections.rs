//! A network that misjudges a local fight does so wherever in the tree the fight comes up. What
//! search finds in one branch is therefore lent to the others.

use std::collections::HashMap;

use ranka_rules::Game;

/// The last two moves and the stones within two steps of the last, as one number.
pub(super) fn shape(game: &Game) -> Option<u64> {
    let (board, position, mut turns) = (game.board(), game.position(), game.turns().rev());
    let last = turns.next()?.played.point()?;
    let before = turns
        .next()?
        .played
        .point()
        .map_or(0, |point| point.index() + 1);
    let mix = |hash: u64, number: usize| {
        (hash.rotate_left(5) ^ number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let near = board.neighbours(last).iter();
    let stones = near
        .flat_map(|near| board.neighbours(*near).iter().chain([near]))
        .map(|&point| {
            position.stone(point).map_or(0, |colour| {
                1 + colour as usize + 2 * usize::from(position.atari(point).is_some())
            })
        });
    Some(
        [last.index(), before, game.to_move() as usize]
            .into_iter()
            .chain(stones)
            .fold(1, mix),
    )
}

/// How much better for Black search found a position than the network did, and how well it looked.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Finding {
    weighted_error: f32,
    weight: f32,
}

impl Finding {
    pub fn new(error: f32, visits: f32) -> Finding {
        let weight = visits.powf(0.85);
        Finding {
            weighted_error: error * weight,
            weight,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Corrections(HashMap<u64, Finding>);

impl Corrections {
    /// Replaces one node's finding with its newer one, and returns the shape's mean error.
    pub fn revise(&mut self, shape: u64, old: Finding, new: Finding) -> f32 {
        let sum = self.0.entry(shape).or_default();
        sum.weighted_error += new.weighted_error - old.weighted_error;
        sum.weight += new.weight - old.weight;
        sum.weighted_error / sum.weight.max(0.5)
    }
}
