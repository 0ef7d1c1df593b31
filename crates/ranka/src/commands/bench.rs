//! `ranka bench`: how fast the network and the search run on this machine.

use std::hint::black_box;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use ranka_engine::{Evaluator, Features, GraphNetwork, Network, Pass, Search, Topology};
use ranka_rules::{Board, Game, Grid, RuleSet};
use ranka_tensor::{Kernels, Matrix, Start};
use serde_json::{Value, json};

use crate::options::EngineOptions;

const POSITIONS: usize = 8;
const VISITS: u32 = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The board, such as 19 or 9x13
    #[arg(long, default_value = "19")]
    board: Grid,
    /// How long each figure is measured for
    #[arg(long, default_value = "2", value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: u64,
    #[command(flatten)]
    engine: EngineOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (network, board) = (args.engine.network()?, Board::from_grid(args.board));
    let (topology, duration) = (Topology::new(&board), Duration::from_secs(args.seconds));
    let games = positions(
        &Network::built_in(),
        &topology,
        Game::new(board.clone(), RuleSet::Chinese.rules()),
    );
    let (mut text, mut report) = match network.katago_on(&board) {
        Some(model) => (
            format!(
                "Board {}: {}, {} weights, {:?}\n",
                args.board,
                model.name(),
                model.weight_count(),
                model.precision()
            ),
            json!({}),
        ),
        None => passes(network.graph(), &topology, args.board, &games, duration),
    };
    let mut searches = Vec::new();
    for threads in std::collections::BTreeSet::from([1, args.engine.threads()]) {
        // A new search each time, so that nothing comes from an earlier one's cache.
        let search = |i: usize| {
            Search::new(network.clone(), &board, threads).run(&games[i], VISITS, &|| false)
        };
        let visits = f64::from(VISITS) * rate(duration, |i| _ = black_box(search(i)));
        text += &format!("Search on {threads} thread(s): {visits:.0} visits a second\n");
        searches.push(json!({ "threads": threads, "visits_a_second": visits }));
    }
    if args.json {
        report["search"] = searches.into();
        text = format!("{report}\n");
    }
    Ok(write!(std::io::stdout(), "{text}")?)
}

/// The figures of the built-in kind of network, in each set of instructions.
fn passes(
    network: &GraphNetwork,
    topology: &Topology,
    grid: Grid,
    games: &[Game],
    duration: Duration,
) -> (String, Value) {
    let features: Vec<_> = games
        .iter()
        .map(|game| Features::new(topology, game))
        .collect();
    let flops = network.flops(topology) as f64;
    let mut text = format!(
        "Board {grid}: {} blocks of {} channels, {} parameters, {:.0} MFLOP a position\n\n\
         One core       Passes/s   GFLOPS   GFLOPS of a bare product\n",
        network.block_count(),
        network.channels(),
        network.parameter_count(),
        flops / 1e6
    );
    let mut rows = Vec::new();
    for kernels in Kernels::available() {
        let mut pass = Pass::new(kernels);
        let passes = rate(duration, |i| {
            _ = black_box(pass.run(network, topology, &features[i]))
        });
        let (name, gflops) = (kernels.name(), passes * flops / 1e9);
        let product = product_gflops(
            kernels,
            grid.width() * grid.height(),
            network.channels(),
            duration,
        );
        text += &format!("{name:<13}{passes:>10.0}{gflops:>9.1}{product:>9.1}\n");
        rows.push(json!({ "name": name, "passes_a_second": passes, "gflops": gflops, "product_gflops": product }));
    }
    let inputs = rate(duration, |i| {
        _ = black_box(Features::new(topology, &games[i]))
    });
    text += &format!("\nInputs: {:.0} microseconds a position\n", 1e6 / inputs);
    (
        text,
        json!({ "flops": flops, "kernels": rows, "inputs_a_second": inputs }),
    )
}

/// Positions spread evenly over a game that the network plays against itself.
fn positions(network: &Network, topology: &Topology, mut game: Game) -> Vec<Game> {
    let (mut evaluator, mut rng) = (
        Evaluator::new(network, topology),
        fastrand::Rng::with_seed(1),
    );
    let gap = game.board().point_count() * 2 / 3 / POSITIONS;
    let next = |_| {
        for _ in 0..gap {
            let played = evaluator.evaluate(&game).sample(&game, 0.7, &mut rng);
            game.play_unchecked(game.to_move(), played);
        }
        game.clone()
    };
    (0..POSITIONS).map(next).collect()
}

/// The baseline: nothing but the matrix product that the network is made of.
fn product_gflops(kernels: Kernels, rows: usize, channels: usize, duration: Duration) -> f64 {
    let [a, b] = [rows, channels].map(|rows| Matrix::from_fn(rows, channels, |_, _| 0.5));
    let mut out = Matrix::default();
    let products = rate(duration, |_| {
        kernels.multiply(black_box(&a), &b, Start::Zero, black_box(&mut out))
    });
    products * (2 * rows * channels * channels) as f64 / 1e9
}

/// Calls a second, over whole rounds of the positions.
fn rate(duration: Duration, mut work: impl FnMut(usize)) -> f64 {
    let (started, mut calls) = (Instant::now(), 0);
    while started.elapsed() < duration {
        (0..POSITIONS).for_each(&mut work);
        calls += POSITIONS;
    }
    calls as f64 / started.elapsed().as_secs_f64()
}
