//! How a position would be counted if play stopped now.

use ranka_rules::{Board, Colour, Game, Point, Scoring};

use crate::evaluation::sign;

/// Ownership above this is taken as certain.
const SURE: f32 = 0.55;

pub(super) struct Survey {
    /// Whose area each point is once the dead stones are off.
    owners: Vec<Option<Colour>>,
    pub dead: Vec<Point>,
}

impl Survey {
    /// `dead` is in point order.
    pub fn new(game: &Game, dead: Vec<Point>) -> Survey {
        let (mut by_area, mut rules) = (game.clone(), game.rules());
        rules.scoring = Scoring::Area;
        by_area.set_rules(rules);
        let mut owners = by_area.count(&dead).owners;
        for (point, colour) in game.position().stones() {
            if dead.binary_search(&point).is_err() {
                owners[point.index()] = Some(colour);
            }
        }
        Survey { owners, dead }
    }

    /// Whether the point would count for neither side.
    pub fn is_neutral(&self, point: Point) -> bool {
        self.owners[point.index()].is_none()
    }

    /// Whether some point that would be counted may yet change hands.
    pub fn is_in_doubt(&self, ownership: &[f32]) -> bool {
        let doubtful = |(owner, &owned): (&Option<Colour>, &f32)| {
            owner.is_some_and(|c| sign(c) * owned < SURE)
        };
        self.owners.iter().zip(ownership).any(doubtful)
    }

    /// Whether a side has territory in the making that would not be counted yet.
    pub fn has_open_border(&self, board: &Board, ownership: &[f32], colour: Colour) -> bool {
        let is_theirs = |point: &Point| sign(colour) * ownership[point.index()] > SURE;
        board.points().any(|p| {
            self.is_neutral(p) && is_theirs(&p) && board.neighbours(p).iter().all(is_theirs)
        })
    }

    /// Whether a neutral point is out of touch with every stone: then more than dame is left.
    pub fn has_open_space(&self, board: &Board) -> bool {
        board.points().any(|p| {
            self.is_neutral(p)
                && board
                    .neighbours(p)
                    .iter()
                    .all(|&near| self.is_neutral(near))
        })
    }
}
