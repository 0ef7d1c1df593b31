//! Games of random legal moves.

use std::sync::Arc;

use ranka_rules::{Board, Game, Move, Point, RuleSet};

pub type Script = Arc<[String]>;

pub fn generate(moves: usize) -> Vec<Script> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut script = || {
        let mut game = Game::new(Board::grid(19, 19).unwrap(), RuleSet::Japanese.rules());
        let mut names = Vec::new();
        while names.len() < moves {
            let played = Move::Place(Point::new(random.usize(..361)));
            if game.play(played).is_ok() {
                names.push(game.board().move_name(played));
            }
        }
        names.into()
    };
    (0..32).map(|_| script()).collect()
}
