//! Which stones are dead when play has stopped.
//!
//! The network's first glance misjudges large capturing races and sekis, so the position is
//! played on several times, with each side starting, and judged by how those games end.

use ranka_rules::{Colour, Game, Move, Point, Position, RuleSet};

use crate::evaluation::sign;
use crate::{Evaluator, Network, Topology};

const PLAYOUTS: usize = 8;
const TEMPERATURE: f32 = 0.5;
/// A chain is dead when its owner's mean ownership of it is below this. It is under zero so
/// that a chain which lives if its owner moves first is left on the board.
const DEAD_BELOW: f32 = -0.25;
/// A playout ends when the fate of every stone has been this clear for several moves.
const CLEAR: f32 = 0.93;
const CLEAR_MOVES: usize = 6;
/// Bounds the time on large boards: the evaluations of a playout times the board's points.
const WORK_A_PLAYOUT: usize = 120 * 361;

/// The stones that would be captured if the game were played out, in point order.
pub fn dead_stones(network: &Network, game: &Game) -> Vec<Point> {
    let topology = Topology::new(game.board());
    let mut evaluator = Evaluator::new(network, &topology);
    let mut rng = fastrand::Rng::with_seed(0);
    let mut ownership = vec![0.0; game.board().point_count()];
    for first in Colour::BOTH.into_iter().cycle().take(PLAYOUTS) {
        let ending = play_out(&mut evaluator, game.position(), first, &mut rng);
        ownership
            .iter_mut()
            .zip(ending)
            .for_each(|(mean, owned)| *mean += owned / PLAYOUTS as f32);
    }
    dead_by_ownership(game.position(), &ownership)
}

/// The ownership at the end of one continuation.
fn play_out(
    evaluator: &mut Evaluator,
    start: &Position,
    first: Colour,
    rng: &mut fastrand::Rng,
) -> Vec<f32> {
    let mut game = Game::from_position(start.clone(), first, RuleSet::Chinese.rules());
    let points = start.board().point_count();
    let mut evaluation = evaluator.evaluate(&game);
    let mut clear_moves = 0;
    for _ in 0..points.min(WORK_A_PLAYOUT / points) {
        let played = evaluation.sample(&game, TEMPERATURE, rng);
        if clear_moves >= CLEAR_MOVES || (played == Move::Pass && game.passes_in_a_row() > 0) {
            break;
        }
        game.play_unchecked(game.to_move(), played);
        evaluation = evaluator.evaluate(&game);
        let is_clear = start
            .stones()
            .all(|(point, _)| evaluation.ownership[point.index()].abs() > CLEAR);
        clear_moves = if is_clear { clear_moves + 1 } else { 0 };
    }
    evaluation.ownership
}

/// The stones of the chains that Black's `ownership` gives to their opponent, in point order.
pub(crate) fn dead_by_ownership(position: &Position, ownership: &[f32]) -> Vec<Point> {
    let proven = position.unconditional_owners();
    let mut kept = vec![0.0; ownership.len()];
    for (point, colour) in position.stones() {
        let owned = proven[point.index()].map_or(ownership[point.index()], sign);
        kept[position.chain_head(point).index()] +=
            sign(colour) * owned / position.chain_size(point) as f32;
    }
    let stones = position.stones().map(|(point, _)| point);
    stones
        .filter(|&point| kept[position.chain_head(point).index()] < DEAD_BELOW)
        .collect()
}
