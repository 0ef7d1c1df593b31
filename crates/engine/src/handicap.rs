//! Where the engine puts free handicap stones.

use std::sync::Arc;

use ranka_rules::{Board, Colour, Game, Point, RuleSet};

use crate::{Evaluator, Network, Topology};

/// Distinct points for `count` black stones, or for as many as leave one point empty.
/// They start as the fixed handicap does, and go on as Black would if White kept passing.
pub fn free_handicap(network: &Network, board: &Arc<Board>, count: usize) -> Vec<Point> {
    let fixed = board
        .as_grid()
        .and_then(|grid| grid.fixed_handicap(count.min(grid.max_fixed_handicap())));
    let mut stones = fixed.unwrap_or_default();
    let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
    stones
        .iter()
        .for_each(|&point| game.set_up(point, Some(Colour::Black)));
    let topology = Topology::new(board);
    let mut evaluator = Evaluator::new(network, &topology);
    while stones.len() < count.min(board.point_count() - 1) {
        let best = evaluator
            .evaluate(&game)
            .ranked_moves(&game)
            .find_map(|(played, _)| played.point());
        let Some(point) = best else { break };
        game.set_up(point, Some(Colour::Black));
        stones.push(point);
    }
    stones
}
