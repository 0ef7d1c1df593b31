//! How strongly the engine plays.
//!
//! The upper levels search. The lower ones overlook moves instead, as beginners do: they notice
//! what is near the last stone far more often than the rest, and play the best that they noticed.

use std::ops::RangeInclusive;

use ranka_rules::{Game, Move, Point};

use super::survey::Survey;
use crate::Evaluation;

/// Moves that the policy likes less than this look wrong even to a beginner.
const ABSURD: f32 = 2e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// From 1, for someone's first day, to 10.
    Level(u8),
    /// Full strength, with this many visits a move.
    Visits(u32),
}

impl Strength {
    pub const LEVELS: RangeInclusive<u8> = 1..=10;

    pub(super) fn style(self) -> Style {
        let searching = |visits| Style {
            visits,
            sight: None,
            resigns: true,
        };
        let noticing = |near, far| Style {
            sight: Some(Sight { near, far }),
            ..searching(1)
        };
        match self {
            // A newcomer should get to finish a game and see it counted.
            Strength::Level(..=1) => Style {
                resigns: false,
                ..noticing(0.16, 0.015)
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
}

impl Sight {
    /// The best move noticed, or failing that the least absurd of the poor ones near by.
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
        let ranked: Vec<_> = evaluation
            .ranked_moves(game)
            .take_while(|&(_, share)| share > ABSURD)
            .collect();
        let sensible = ranked
            .iter()
            .enumerate()
            .filter_map(|(rank, &(played, _))| {
                let point = played.point()?;
                let fills_eye = game.position().is_eye(game.to_move(), point);
                (rank == 0 || (survey.is_neutral(point) && !fills_eye)).then_some(point)
            });
        let mut overlooked_near = Vec::new();
        for point in sensible {
            if rng.f32() < if is_near(point) { self.near } else { self.far } {
                return Some(Move::Place(point));
            }
            overlooked_near.extend(is_near(point).then_some(point));
        }
        rng.choice(overlooked_near).map(Move::Place)
    }
}
