mod analysis;
mod gtp;
mod network;
mod newcomer;
mod play;
mod search;
mod surfaces;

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
