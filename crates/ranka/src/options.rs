//! Options that several commands take.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ranka_engine::gtp::MAX_KOMI;
use ranka_engine::{Network, Precision};
use ranka_rules::Board;

use crate::board_argument;

#[derive(clap::Args)]
pub struct EngineOptions {
    /// One of KataGo's networks, or one made by training/, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Run KataGo's network in floats, which is slower than 16-bit integers and no stronger
    #[arg(long = "float")]
    exact: bool,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl EngineOptions {
    pub fn network(&self) -> Result<Arc<Network>> {
        let Some(path) = &self.model else {
            return Ok(Network::built_in());
        };
        let load = || -> Result<_> {
            Ok(Arc::new(Network::read(
                std::fs::File::open(path)?,
                self.exact.then_some(Precision::Float),
            )?))
        };
        load().with_context(|| path.display().to_string())
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }
}

#[derive(clap::Args)]
pub struct BoardOptions {
    /// A size such as 19 or 9x13, a shape such as cube:9, or a mesh file
    #[arg(long, default_value = "19")]
    board: PathBuf,
    /// Remesh a mesh file to about this many points
    #[arg(long, value_name = "N")]
    points: Option<usize>,
}

impl BoardOptions {
    pub fn load(&self) -> Result<Arc<Board>> {
        ensure!(
            self.board.as_os_str() != "-",
            "--board cannot be standard input: name a file"
        );
        Ok(board_argument::load(&self.board, self.points)?.board)
    }
}

/// Reads a komi, with a decimal point or comma.
pub fn komi(text: &str) -> Result<f64, String> {
    let komi = text
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .filter(|komi| komi.abs() <= MAX_KOMI);
    komi.ok_or_else(|| {
        format!("a komi is a number of points from -{MAX_KOMI} to {MAX_KOMI}, such as 6.5")
    })
}
