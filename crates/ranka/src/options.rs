//! Options that several commands take.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ranka_engine::gtp::MAX_KOMI;
use ranka_engine::{Network, Precision};
use ranka_rules::Board;
use ranka_server::neural::{BUILT_IN, Shelf};

use crate::board_argument;
use crate::commands::platform_data_dir;

/// Stands in for `--model`, so that a script need not depend on what its user has chosen.
const MODEL_VARIABLE: &str = "RANKA_MODEL";

#[derive(clap::Args)]
pub struct ModelOptions {
    /// A network's file, the name of a kept one, or built-in [default: $RANKA_MODEL, or the one
    /// chosen with `ranka model`]
    #[arg(long, value_name = "FILE|NAME")]
    model: Option<PathBuf>,
    /// Where networks are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl ModelOptions {
    pub fn is_given(&self) -> bool {
        self.model.is_some()
    }

    fn named(&self) -> Option<PathBuf> {
        let variable = std::env::var_os(MODEL_VARIABLE).filter(|model| !model.is_empty());
        self.model.clone().or(variable.map(PathBuf::from))
    }

    pub fn network(&self, precision: Option<Precision>) -> Result<Arc<Network>> {
        let data_dir = self.data_dir.clone().or_else(|| platform_data_dir().ok());
        let shelf = data_dir.as_deref().map(Shelf::within);
        let Some(path) = self.named() else {
            return Ok(shelf.map_or_else(Network::built_in, |shelf| chosen(&shelf, precision)));
        };
        let name = path.to_string_lossy();
        if name == BUILT_IN {
            return Ok(Network::built_in());
        }
        if let Some(shelf) = shelf.filter(|shelf| !path.is_file() && shelf.has(&name)) {
            return Ok(shelf.load(&name, precision)?);
        }
        let load = || -> Result<_> {
            ensure!(
                path.exists(),
                "there is no such file, and no kept network of that name"
            );
            Ok(Arc::new(Network::read(File::open(&path)?, precision)?))
        };
        load().with_context(|| name.to_string())
    }
}

fn chosen(shelf: &Shelf, precision: Option<Precision>) -> Arc<Network> {
    shelf
        .load(&shelf.chosen(), precision)
        .unwrap_or_else(|fault| {
            eprintln!("warning: {fault}; the built-in network is used instead");
            Network::built_in()
        })
}

#[derive(clap::Args)]
pub struct EngineOptions {
    #[command(flatten)]
    network: ModelOptions,
    /// Run KataGo's network in floats, which is slower than 16-bit integers and no stronger
    #[arg(long = "float")]
    exact: bool,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl EngineOptions {
    pub fn names_a_network(&self) -> bool {
        self.network.is_given()
    }

    pub fn network(&self) -> Result<Arc<Network>> {
        self.network.network(self.exact.then_some(Precision::Float))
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
