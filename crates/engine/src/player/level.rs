//! How strongly the engine plays.
//!
//! The upper levels search. The lower ones overlook moves instead, as beginners do: they notice
//! what is near the last stone far more often than the rest, and play the best that they noticed.

use std::ops::RangeInclusive;

use ranka_rules::{Game, Move, Point};

use super::survey::Survey;
use crate::Evaluation;
use crate::evaluation::sign;

/// Moves that the policy likes less than this look wrong even to a beginner.
const ABSURD: f32 = 2e-4;
/// Level 1 takes this share of its usual care unless it is so many points behind.
const EASED_CARE: f32 = 0.1;
const EASES_OFF_WITHIN: f32 = 8.0;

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
        let searching = |visits| Style {
            visits,
            sight: None,
            resigns: true,
        };
        let noticing = |near, far| Style {
            sight: Some(Sight {
                near,
                far,
                eases_off: false,
            }),
            ..searching(1)
        };
        match self {
            // A newcomer should get to finish a game and see it counted.
            Strength::Level(..=1) => Style {
                visits: 1,
                sight: Some(Sight {
                    near: 0.16,
                    far: 0.015,
                    eases_off: true,
                }),
                resigns: false,
            },
            Strength::Level(2) => Style {
                resigns: false,
                ..noticing(0.32, 0.06)
            },
            Strength::Level(3) => noticing(0.5, 0.15),
            Strength::Level(4) => noticing(0.7, 0.3),
            Strength::Level(5) => noticing(0.88, 0.55),
            Strength::Level(6) => searching(3),
            Strength::Level(7) => searching(16),
            Strength::Level(8) => searching(64),
            Strength::Level(9) => searching(250),
            Strength::Level(10..) => searching(1000),
            Strength::Visits(visits) => searching(visits),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub visits: u32,
    pub sight: Option<Sight>,
    pub resigns: bool,
}

/// The chance of noticing a move within two steps of the last stone, and of noticing any other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    near: f32,
    far: f32,
    /// Whether it grows careless when doing well, which keeps a newcomer in the game.
    eases_off: bool,
}

impl Sight {
    /// The best move noticed, or failing that any that is not absurd, near by if it can be.
    pub fn pick(
        self,
        game: &Game,
        evaluation: &Evaluation,
        survey: &Survey,
        rng: &mut fastrand::Rng,
    ) -> Option<Move> {
        let board = game.board();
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
                (self.near, &mut overlooked_near)
            } else {
                (self.far, &mut overlooked_far)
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
