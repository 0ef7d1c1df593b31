//! How strongly the engine plays.
//!
//! The upper levels search. The lower ones overlook moves instead, as beginners do: they notice
//! what is near the last stone far more often than the rest, and play the best that they noticed.

use std::ops::RangeInclusive;

use ranka_rules::{Game, Move, Point};

use super::survey::Survey;
use crate::Evaluation;
use crate::evaluation::{largeness, sign};

/// Moves that the policy likes less than this look wrong even to a beginner.
const ABSURD: f32 = 2e-4;
/// Level 1 takes this share of its usual care unless it is so many points behind.
const EASED_CARE: f32 = 0.1;
const EASES_OFF_WITHIN: f32 = 8.0;

/// At each whole degree of sight, the chance of noticing a move within two steps of the last stone,
/// and of noticing any other.
const CHANCES: [[f32; 2]; 6] = [
    [0.16, 0.015],
    [0.32, 0.06],
    [0.5, 0.15],
    [0.7, 0.3],
    [0.88, 0.55],
    [1.0, 1.0],
];
const FULL_SIGHT: f32 = (CHANCES.len() - 1) as f32;

/// Each level's sight on 9x9, its sight on 19x19, and its visits, as `scripts/strength` fits them.
/// Oversights add up over a longer game, so there the degrees lie closer.
const RUNGS: [(f32, f32, u32); 10] = [
    (0.0, 1.0, 1),
    (0.7, 2.2, 1),
    (1.7, 2.95, 1),
    (2.8, 3.65, 1),
    (3.9, 4.3, 1),
    (4.85, 4.9, 1),
    (FULL_SIGHT, FULL_SIGHT, 10),
    (FULL_SIGHT, FULL_SIGHT, 42),
    (FULL_SIGHT, FULL_SIGHT, 180),
    (FULL_SIGHT, FULL_SIGHT, 800),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// From 1, for someone's first day, to 10.
    Level(u8),
    /// Full strength, with this many visits a move.
    Visits(u32),
}

impl Strength {
    pub const LEVELS: RangeInclusive<u8> = 1..=10;
    pub const FULL: Strength = Strength::Level(10);

    /// The visits that a move gets.
    pub fn visits(self) -> u32 {
        self.style().visits
    }

    pub(super) fn style(self) -> Style {
        let level = match self {
            Strength::Level(level) => level,
            Strength::Visits(visits) => {
                return Style {
                    visits,
                    sight: None,
                    resigns: true,
                };
            }
        };
        let (small, large, visits) = RUNGS[usize::from(level.clamp(1, 10)) - 1];
        Style {
            visits,
            sight: (large < FULL_SIGHT).then_some(Sight {
                small,
                large,
                eases_off: level <= 1,
            }),
            // A newcomer should get to finish a game and see it counted.
            resigns: level > 2,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub visits: u32,
    pub sight: Option<Sight>,
    pub resigns: bool,
}

/// The degree of sight on small boards, and on large ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    small: f32,
    large: f32,
    /// Whether it grows careless when doing well, which keeps a newcomer in the game.
    eases_off: bool,
}

impl Sight {
    fn chances(self, points: usize) -> [f32; 2] {
        let degree = self.small + largeness(points) * (self.large - self.small);
        let (below, above) = (CHANCES[degree as usize], CHANCES[degree as usize + 1]);
        [0, 1].map(|kind| below[kind] + degree.fract() * (above[kind] - below[kind]))
    }

    /// The best move noticed, or failing that any that is not absurd, near by if it can be.
    pub fn pick(
        self,
        game: &Game,
        evaluation: &Evaluation,
        survey: &Survey,
        rng: &mut fastrand::Rng,
    ) -> Option<Move> {
        let board = game.board();
        let [near, far] = self.chances(board.point_count());
        let last = game.turns().next_back()?.played.point()?;
        let is_near = |point: Point| {
            let beside = board.neighbours(last);
            beside.contains(&point) || board.neighbours(point).iter().any(|p| beside.contains(p))
        };
        let is_doing_well = sign(game.to_move()) * evaluation.lead(game) > -EASES_OFF_WITHIN;
        let care = if self.eases_off && is_doing_well {
            EASED_CARE
        } else {
            1.0
        };
        let ranked: Vec<_> = evaluation
            .ranked_moves(game)
            .take_while(|&(_, share)| share > care * ABSURD)
            .collect();
        let sensible = ranked
            .iter()
            .enumerate()
            .filter_map(|(rank, &(played, _))| {
                let point = played.point()?;
                let fills_eye = game.position().is_eye(game.to_move(), point);
                (rank == 0 || (survey.is_neutral(point) && !fills_eye)).then_some(point)
            });
        let (mut overlooked_near, mut overlooked_far) = (Vec::new(), Vec::new());
        for point in sensible {
            let (chance, overlooked) = if is_near(point) {
                (near, &mut overlooked_near)
            } else {
                (far, &mut overlooked_far)
            };
            if rng.f32() < care * chance {
                return Some(Move::Place(point));
            }
            overlooked.push(point);
        }
        rng.choice(overlooked_near)
            .or_else(|| rng.choice(overlooked_far))
            .map(Move::Place)
    }
}
