//! Runs the built-in network on the same positions in a browser and outside it, to compare the two.

use std::time::Duration;

use ranka_engine::{Evaluator, Network, Topology};
use ranka_game::{Document, Occasion, Refusal, wire::NewGame};
use ranka_rules::Move;
use ranka_tensor::Kernels;
use serde::Serialize;

const POSITIONS: usize = 60;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Measurement {
    kernels: &'static str,
    /// The median, inputs included.
    ms_a_position: f64,
    /// For each position its win rate, its policy and its ownership.
    outputs: Vec<Vec<f32>>,
}

/// The positions come from a fixed scattering of moves, which no rounding can change.
pub fn network(
    board: &str,
    kernels: Kernels,
    elapsed: fn() -> Duration,
) -> Result<Measurement, Refusal> {
    let request = NewGame {
        board: board.into(),
        ..NewGame::default()
    };
    let occasion = Occasion {
        date: ranka_service::date(0),
        takes_black: true,
    };
    let mut game = Document::create(&request, occasion)?.0.scene(None)?.game;
    let (network, topology) = (Network::built_in(), Topology::new(game.board()));
    let mut evaluator = Evaluator::with_kernels(&network, &topology, kernels);
    let points = Vec::from_iter(game.board().points());
    let mut scattered = (1..).map(|turn: u64| points[(turn.pow(3) % 7919) as usize % points.len()]);
    let (mut times, mut outputs) = (Vec::new(), Vec::new());
    for _ in 0..POSITIONS {
        let began = elapsed();
        let evaluation = evaluator.evaluate(&game);
        times.push(elapsed() - began);
        outputs.push(
            [
                vec![evaluation.win_rate(&game)],
                evaluation.policy,
                evaluation.ownership,
            ]
            .concat(),
        );
        for played in scattered
            .by_ref()
            .take(points.len().div_ceil(POSITIONS))
            .map(Move::Place)
        {
            if game.check(played).is_ok() {
                game.play_unchecked(game.to_move(), played);
            }
        }
    }
    times.sort();
    Ok(Measurement {
        kernels: kernels.name(),
        ms_a_position: 1000.0 * times[POSITIONS / 2].as_secs_f64(),
        outputs,
    })
}
