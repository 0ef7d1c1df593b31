//! Options that several commands take.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ranka_engine::Network;
use ranka_engine::gtp::MAX_KOMI;
use ranka_rules::Board;

use crate::board_argument;

/// A hundred times the built-in network.
const MAX_MODEL_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct EngineOptions {
    /// A network made by training/, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl EngineOptions {
    pub fn network(&self) -> Result<Arc<Network>> {
        let Some(path) = &self.model else {
            return Ok(Network::built_in());
        };
        let load = || {
            ensure!(
                path.metadata()?.len() <= MAX_MODEL_BYTES,
                "a network is at most 64 MiB"
            );
            Ok(Arc::new(Network::from_bytes(&std::fs::read(path)?)?))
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
