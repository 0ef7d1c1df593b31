//! Stones laid out as in a game, though not by its rules, and not very neatly.

use glam::Vec2;
use ranka_rules::Colour;

use crate::Stone;
use crate::chance::{Chance, noise};

/// How full a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Empty,
    Opening,
    Middle,
    /// Most points are taken, on the edges too.
    Late,
    Covered,
}

pub(crate) fn lay_out(
    chance: &mut Chance,
    size: usize,
    fill: Fill,
    sloppiness: f32,
) -> Vec<Option<Stone>> {
    let (share, unevenness) = match fill {
        Fill::Empty => (0.0, 0.0),
        Fill::Opening => (chance.within(0.02..0.15), 0.25),
        Fill::Middle => (chance.within(0.2..0.5), 0.7),
        Fill::Late => (chance.within(0.5..0.85), 0.5),
        Fill::Covered => (chance.within(0.92..1.1), 0.0),
    };
    let [crowds, sides, drift_x, drift_y] = [(); 4].map(|()| chance.origin());
    let (group_size, mixing) = (chance.scale(1.3..7.0), chance.scale(0.05..0.8));
    let stones = (0..size * size).map(|index| {
        let at = Vec2::new((index % size) as f32, (index / size) as f32);
        chance
            .happens(share + unevenness * noise(at * 0.3 + crowds))
            .then(|| {
                let is_black = noise(at / group_size + sides) + chance.normal() * mixing > 0.0;
                let drift = Vec2::new(noise(at * 0.4 + drift_x), noise(at * 0.4 + drift_y));
                let mut offset = (chance.scatter() * 0.8 + drift * 1.2) * sloppiness;
                if sloppiness > 0.0 && chance.happens(0.03) {
                    offset = chance.direction() * chance.within(0.2..0.45);
                }
                Stone {
                    colour: if is_black {
                        Colour::Black
                    } else {
                        Colour::White
                    },
                    offset,
                }
            })
    });
    stones.collect()
}

/// Pushes apart stones that overlap, and keeps each within `reach` of its point.
pub(crate) fn jostle(
    stones: &mut [Option<Stone>],
    size: usize,
    pitch: Vec2,
    radius: f32,
    reach: f32,
) {
    for _ in 0..4 {
        for index in 0..stones.len() {
            let beside = (index % size + 1 < size).then_some((index + 1, Vec2::X));
            for (other, step) in beside.into_iter().chain([(index + size, Vec2::Y)]) {
                if let Ok([Some(first), Some(second)]) = stones.get_disjoint_mut([index, other]) {
                    let between = step * pitch + second.offset - first.offset;
                    let push =
                        between.normalize_or_zero() * (radius - between.length() / 2.0).max(0.0);
                    first.offset = (first.offset - push).clamp_length_max(reach);
                    second.offset += push;
                }
            }
        }
    }
    for stone in stones.iter_mut().flatten() {
        stone.offset = stone.offset.clamp_length_max(reach);
    }
}
