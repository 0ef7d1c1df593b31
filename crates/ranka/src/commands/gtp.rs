//! `ranka gtp`: the engine on standard input and output, for other Go programs.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use ranka_engine::gtp::{Gtp, Host};
use ranka_engine::{PlayerOptions, Strength};
use ranka_record::Record;
use ranka_rules::RuleSet;

use crate::input;
use crate::options::{BoardOptions, EngineOptions};

/// A handicap that covers the largest board takes a fiftieth of this.
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardOptions,
    /// japanese, chinese, aga, korean, new-zealand or tromp-taylor
    #[arg(long, default_value = "chinese")]
    rules: RuleSet,
    /// From 1, for a beginner, to 10
    #[arg(long, default_value = "10", value_parser = value_parser!(u8).range(1..=10))]
    level: u8,
    /// Play at full strength with exactly this many visits a move
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = value_parser!(u32).range(1..=1_000_000))]
    visits: Option<u32>,
    #[command(flatten)]
    engine: EngineOptions,
    /// With one thread, the same seed plays the same moves [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

struct System(Instant);

impl Host for System {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn read_record(&self, path: &str) -> Result<Record, String> {
        // Standard input carries the commands, so here `-` is only a file's name.
        let path = if path == "-" { "./-" } else { path };
        let reading = input::read_record(Path::new(path)).map_err(|error| error.to_string())?;
        Ok(reading.record)
    }
}

pub fn run(args: Args) -> Result<()> {
    let options = PlayerOptions {
        strength: args
            .visits
            .map_or(Strength::Level(args.level), Strength::Visits),
        threads: args.engine.threads(),
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..)),
    };
    let (host, board) = (Box::new(System(Instant::now())), args.board.load()?);
    let komi = ranka_surface::komi(&board, args.rules);
    let mut gtp = Gtp::new(host, args.engine.network()?, options, board, args.rules);
    gtp.execute(&format!("komi {komi}"));
    let (mut commands, mut out, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    while commands
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)?
        > 0
    {
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            commands.skip_until(b'\n')?;
            out.write_all(b"? a command is at most 1 MiB\n\n")?;
        } else if let Some(reply) = gtp.execute(&String::from_utf8_lossy(&line)) {
            out.write_all(reply.text.as_bytes())?;
            if reply.quit {
                break;
            }
        }
        out.flush()?;
        line.clear();
    }
    Ok(out.flush()?)
}
