//! Ladder reading: a chase in which every attacking move is an atari.

use ranka_rules::{Colour, Point, Position};

/// Positions to read before the prey is taken to escape.
const BUDGET: u32 = 250;

/// The moves that capture a chain with these two liberties in a ladder.
pub fn capturing_moves(position: &Position, prey: Point, liberties: [Point; 2]) -> Vec<Point> {
    let works = |&atari: &Point| {
        Chase::new(position, prey).is_some_and(|mut chase| chase.works(position.clone(), atari))
    };
    let ataris = position
        .stone(prey)
        .map(|defender| ataris(position, defender, liberties));
    ataris
        .into_iter()
        .flatten()
        .flatten()
        .filter(works)
        .collect()
}

/// Those of two liberties that are worth the attacker's reading.
fn ataris(position: &Position, defender: Colour, [a, b]: [Point; 2]) -> [Option<Point>; 2] {
    [(a, b), (b, a)].map(|(atari, other)| {
        let is_room = |&&point: &&Point| point != atari && position.stone(point).is_none();
        let runs_free = position
            .board()
            .neighbours(other)
            .iter()
            .filter(is_room)
            .count()
            >= 3;
        (!runs_free && !position.would_be_suicide(defender.other(), atari)).then_some(atari)
    })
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

    /// Positions are passed by value, so that they are copied only where the reading branches.
    fn works(&mut self, mut position: Position, atari: Point) -> bool {
        position.play_unchecked(self.defender.other(), atari, |_, _| {});
        !self.escapes(position)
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
        if position.atari(self.prey).is_some() {
            return false;
        }
        let (&[a, b], false) = (&position.liberties(self.prey)[..], is_ko) else {
            return true;
        };
        match ataris(&position, self.defender, [a, b]) {
            [Some(a), Some(b)] => !self.works(position.clone(), a) && !self.works(position, b),
            [Some(only), None] | [None, Some(only)] => !self.works(position, only),
            [None, None] => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use ranka_rules::Board;

    use super::*;

    /// The moves that take White's D4, which runs towards the upper right.
    fn ladder_moves(more_white: &[&str]) -> Vec<String> {
        let board = Board::grid(19, 19).unwrap();
        let point = |name| board.parse_point(name).unwrap();
        let mut position = Position::new(board.clone());
        for name in ["C4", "D3", "E3"] {
            position.set(point(name), Some(Colour::Black));
        }
        for name in [&["D4"], more_white].concat() {
            position.set(point(name), Some(Colour::White));
        }
        let moves = capturing_moves(&position, point("D4"), [point("D5"), point("E4")]);
        moves.into_iter().map(|atari| board.name(atari)).collect()
    }

    #[test]
    fn a_ladder_crosses_the_board() {
        assert_eq!(ladder_moves(&[]), ["D5"]);
        assert_eq!(ladder_moves(&["D16"]), ["D5"]);
    }

    #[test]
    fn a_stone_in_its_path_breaks_it() {
        assert!(ladder_moves(&["Q16"]).is_empty());
    }
}
