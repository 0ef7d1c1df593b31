mod gtp;
mod network;
mod newcomer;
mod play;
mod search;

use std::sync::Arc;

use ranka_rules::{Board, Colour, Game, Point, Position, RuleSet};

/// A game from rows of `.`, `X` and `O`, split by white space.
fn game(diagram: &str, to_move: Colour, rule_set: RuleSet) -> Game {
    let rows: Vec<_> = diagram.split_whitespace().collect();
    let mut position = Position::new(Board::grid(rows[0].len(), rows.len()).unwrap());
    for (index, symbol) in rows.concat().chars().enumerate() {
        position.set(
            Point::new(index),
            "XO".find(symbol).map(|side| Colour::BOTH[side]),
        );
    }
    Game::from_position(position, to_move, rule_set.rules())
}

fn empty(board: Arc<Board>, rule_set: RuleSet) -> Game {
    let mut game = Game::new(board, rule_set.rules());
    game.set_komi(rule_set.komi(0));
    game
}

/// A board with no edge, which the network never trained on.
fn torus(side: usize) -> Arc<Board> {
    let at = |x: usize, y: usize| y % side * side + x % side;
    let cells = || (0..side * side).map(|i| (i % side + side, i / side + side));
    let lines = cells().map(|(x, y)| vec![at(x - 1, y), at(x + 1, y), at(x, y - 1), at(x, y + 1)]);
    let faces = cells().map(|(x, y)| vec![at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)]);
    Board::graph(&lines.collect::<Vec<_>>(), &faces.collect::<Vec<_>>()).unwrap()
}

/// Closed borders, no neutral point, and a dead stone on each side.
const FINISHED: &str = "
    ...XXO...
    .O.XOO...
    ...XO....
    .X.XO..O.
    ...XO....
    ..XXO..X.
    ...XOO...
    .X.XXO.O.
    ....XO...";
