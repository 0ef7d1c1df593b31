//! Plays quick games for `training/label.py`: `games WEIGHTS BOARD SEED`.
//!
//! Each line of input holds a game's first moves, and is answered
//! with the whole game. Moves are drawn from the bare policy, by players of uneven care.

mod notation;

use std::error::Error;
use std::io;

use ranka_engine::{Evaluator, Network, Topology};
use ranka_rules::{Game, RuleSet};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [weights, board, seed] = &args[..] else {
        return Err("usage: games WEIGHTS BOARD SEED".into());
    };
    let network = Network::from_bytes(&std::fs::read(weights)?)?;
    let board = notation::board(board)?;
    let (topology, points) = (Topology::new(&board), board.point_count());
    let mut evaluator = Evaluator::new(&network, &topology);
    let mut rng = fastrand::Rng::with_seed(seed.parse()?);
    for line in io::stdin().lines() {
        let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
        for word in line?.split_whitespace() {
            let turn = notation::turn(&board, word)?;
            game.play_unchecked(turn.colour, turn.played);
        }
        let (temperature, blunders) = (0.5 + 0.6 * rng.f32(), 0.01 + 0.1 * rng.f32().powi(2));
        while game.ending().is_none() && game.turns().len() < points * 3 / 2 {
            let evaluation = evaluator.evaluate(&game);
            let unsettled = evaluation
                .ownership
                .iter()
                .filter(|owned| owned.abs() < 0.8)
                .count();
            if unsettled <= points / 80 && rng.usize(..points) < 15 {
                break;
            }
            let heat = match rng.f32() < blunders {
                true => 4.0,
                false if game.turns().len() < 8 => temperature + 0.6,
                false => temperature,
            };
            game.play(evaluation.sample(&game, heat, &mut rng))?;
        }
        let words = game.turns().map(notation::word);
        println!("{}", words.collect::<Vec<_>>().join(" "));
    }
    Ok(())
}
