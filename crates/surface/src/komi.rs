//! The komi of an even game.

use ranka_rules::{Board, RuleSet};

use crate::Shape;

/// The komi of an even game on any board.
pub fn komi(board: &Board, rules: RuleSet) -> f64 {
    Shape::of(board).map_or(rules.komi(0), |shape| of_shape(shape, rules))
}

pub(crate) fn of_shape(_shape: Shape, rules: RuleSet) -> f64 {
    rules.komi(0)
}
