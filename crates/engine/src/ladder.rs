//! Ladder reading: a chase in which every attacking move is an atari.

use ranka_rules::{Colour, Point, Position};

/// Positions to read before the prey is taken to escape.
const BUDGET: u32 = 250;

/// The moves that capture a chain with these two liberties in a ladder.
pub fn capturing_moves(position: &Position, prey: Point, [a, b]: [Point; 2]) -> Vec<Point> {
    let works = |&(atari, other): &(Point, Point)| {
        Chase::new(position, prey).is_some_and(|mut chase| chase.works(position, atari, other))
    };
    [(a, b), (b, a)]
        .into_iter()
        .filter(works)
        .map(|(atari, _)| atari)
        .collect()
}

/// Whether this chain in atari is lost even when its owner moves first.
pub fn is_caught(position: &Position, prey: Point) -> bool {
    Chase::new(position, prey).is_some_and(|mut chase| !chase.escapes(position.clone()))
}

struct Chase {
    prey: Point,
    defender: Colour,
    budget: u32,
}

impl Chase {
    fn new(position: &Position, prey: Point) -> Option<Chase> {
        Some(Chase {
            prey,
            defender: position.stone(prey)?,
            budget: BUDGET,
        })
    }

    /// Whether the attacker wins by playing `atari`, which leaves the prey the `other` liberty.
    fn works(&mut self, position: &Position, atari: Point, other: Point) -> bool {
        let is_room = |&&point: &&Point| point != atari && position.stone(point).is_none();
        let runs_free = position
            .board()
            .neighbours(other)
            .iter()
            .filter(is_room)
            .count()
            >= 3;
        if runs_free || position.would_be_suicide(self.defender.other(), atari) {
            return false;
        }
        let mut next = position.clone();
        next.play_unchecked(self.defender.other(), atari, |_, _| {});
        !self.escapes(next)
    }

    fn escapes(&mut self, position: Position) -> bool {
        let Some(liberty) = position.atari(self.prey) else {
            return true;
        };
        if self.budget == 0 {
            return true;
        }
        self.budget -= 1;
        let mut captures = Vec::new();
        for &near in position
            .chain(self.prey)
            .flat_map(|stone| position.board().neighbours(stone))
        {
            if position.stone(near) == Some(self.defender.other())
                && let Some(capture) = position.atari(near)
                && capture != liberty
                && !captures.contains(&capture)
            {
                captures.push(capture);
            }
        }
        captures
            .into_iter()
            .any(|capture| self.saves(position.clone(), capture))
            || self.saves(position, liberty)
    }

    fn saves(&mut self, mut position: Position, defence: Point) -> bool {
        if position.would_be_suicide(self.defender, defence) {
            return false;
        }
        let mut captured = 0;
        position.play_unchecked(self.defender, defence, |_, _| captured += 1);
        // A ko is a way out: reading on would only go round it.
        let is_ko =
            captured == 1 && position.chain_size(defence) == 1 && position.atari(defence).is_some();
        position.atari(self.prey).is_none()
            && match position.liberties(self.prey)[..] {
                [a, b] => is_ko || (!self.works(&position, a, b) && !self.works(&position, b, a)),
                _ => true,
            }
    }
}
