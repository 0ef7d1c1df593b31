//! How strongly the engine plays.
//!
//! The upper levels search. The lower ones overlook moves instead, as beginners do: they notice
//! what is near the last stone far more often than the rest, and play the best that they noticed.

use std::ops::RangeInclusive;

use ranka_rules::{Board, Game, Move, Point};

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

/// Each level's sight and visits, on 9x9 and on 19x19, as `scripts/strength` fits them. Oversights
/// add up over a longer game, so there the degrees lie closer. On a small board the last visits gain
/// little, so there the steps come sooner.
const RUNGS: [([f32; 2], [u16; 2]); 10] = [
    ([0.0, 1.0], [1, 1]),
    ([0.7, 2.2], [1, 1]),
    ([1.7, 2.95], [1, 1]),
    ([2.8, 3.65], [1, 1]),
    ([3.9, 4.3], [1, 1]),
    ([4.85, 4.9], [1, 1]),
    ([FULL_SIGHT; 2], [6, 10]),
    ([FULL_SIGHT; 2], [20, 42]),
    ([FULL_SIGHT; 2], [80, 180]),
    ([FULL_SIGHT; 2], [800, 800]),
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
    pub fn visits(self, board: &Board) -> u32 {
        self.style(board).visits
    }

    pub(super) fn style(self, board: &Board) -> Style {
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
        let (sight, visits) = RUNGS[usize::from(level.clamp(1, 10)) - 1];
        let fitted =
            |[small, large]: [f32; 2]| small + largeness(board.point_count()) * (large - small);
        let degree = fitted(sight);
        Style {
            visits: fitted(visits.map(f32::from)).round() as u32,
            sight: (degree < FULL_SIGHT).then_some(Sight {
                degree,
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    degree: f32,
    /// Whether it grows careless when doing well, which keeps a newcomer in the game.
    eases_off: bool,
}

impl Sight {
    fn chances(self) -> [f32; 2] {
        let degree = self.degree;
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
        let [near, far] = self.chances();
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

#[test]
fn on_every_size_each_level_sees_or_searches_more_than_the_one_below() {
    for side in [2, 9, 13, 19, 52] {
        let board = Board::grid(side, side).unwrap();
        let efforts = Vec::from_iter(Strength::LEVELS.map(|level| {
            let style = Strength::Level(level).style(&board);
            (style.sight.map_or(FULL_SIGHT, |it| it.degree), style.visits)
        }));
        assert!(efforts.is_sorted_by(|a, b| a < b), "{side}: {efforts:?}");
        assert_eq!(efforts.last(), Some(&(FULL_SIGHT, 800)));
    }
}
