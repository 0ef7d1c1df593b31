//! Measures the engine on surfaces. `docs/engine.md` has the figures.

mod classical;
mod endings;
mod komi;
mod playout;
mod strength;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Parser, ValueEnum};
use ranka_engine::{Network, Strength};
use ranka_rules::Board;
use ranka_surface::{Model, parse_board};

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// Play the classical search, at equal time a move
    Strength,
    /// Estimate the komi by self-play
    Komi,
    /// Check passes and dead stones by playing on
    Endings,
}

#[derive(Parser)]
struct Options {
    #[arg(default_value = "strength")]
    measure: Measure,
    /// Shapes, flat sizes, or the absolute paths of mesh files
    #[arg(default_values = ["cube:6", "torus:12"])]
    boards: Vec<String>,
    /// The points that a mesh is remeshed to
    #[arg(long, default_value_t = 150)]
    points: usize,
    #[arg(long, default_value_t = 20)]
    games: u64,
    /// The time for a move
    #[arg(long, default_value_t = 0.1)]
    seconds: f64,
    /// A level in place of full strength, to place the baseline
    #[arg(long)]
    level: Option<u8>,
    /// Weights in place of the built-in ones
    #[arg(long)]
    model: Option<PathBuf>,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn load_board(text: &str, points: usize) -> Result<Arc<Board>, Box<dyn Error>> {
    let Ok(bytes) = std::fs::read(text) else {
        return Ok(parse_board(text)?);
    };
    let model = Model::read(&bytes, &|_| None, &|_| {})?;
    Ok(model.board("model", Some(points), &|_| {})?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let network = match &options.model {
        Some(path) => Arc::new(Network::from_bytes(&std::fs::read(path)?)?),
        None => Network::built_in(),
    };
    let strength = options
        .level
        .map_or(Strength::Visits(u32::MAX), Strength::Level);
    for name in &options.boards {
        let board = load_board(name, options.points)?;
        let found = match options.measure {
            Measure::Strength => {
                strength::report(&network, &board, options.games, options.seconds, strength)
            }
            Measure::Komi => komi::report(&network, &board, options.games),
            Measure::Endings => endings::report(&network, &board, options.games),
        };
        println!("{name}, {} points: {found}", board.point_count());
    }
    Ok(())
}
