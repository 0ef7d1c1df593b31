//! `ranka gtp`: the engine on standard input and output, for other Go programs.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::value_parser;
use ranka_engine::gtp::{Gtp, Host, Settings};
use ranka_engine::{Network, PlayerOptions, Strength};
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
    /// Think for at most this long a move; level 10 then uses all of it
    #[arg(long, value_name = "S", conflicts_with = "visits", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Think in the opponent's time too
    #[arg(long)]
    ponder: bool,
    /// The answer to `name`; Lizzie shows scores only if it begins with KataGo
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    #[command(flatten)]
    engine: EngineOptions,
    /// With one thread, the same seed plays the same moves [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds from 0.001 to 86400")
}

enum Input {
    Line(String),
    TooLong,
    End(io::Result<()>),
}

/// The next line, read on another thread so that it can interrupt a search.
#[derive(Default)]
struct Inbox {
    slot: Mutex<Option<Input>>,
    changed: Condvar,
}

impl Inbox {
    fn when(&self, is_full: bool) -> MutexGuard<'_, Option<Input>> {
        let slot = self.slot.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed
            .wait_while(slot, |slot| slot.is_some() != is_full)
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn put(&self, input: Input) {
        *self.when(false) = Some(input);
        self.changed.notify_all();
    }

    fn take(&self) -> Option<Input> {
        let input = self.when(true).take();
        self.changed.notify_all();
        input
    }

    fn fill(&self, mut commands: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while commands
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)?
            > 0
        {
            if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                commands.skip_until(b'\n')?;
                self.put(Input::TooLong);
            } else {
                self.put(Input::Line(String::from_utf8_lossy(&line).into_owned()));
            }
            line.clear();
        }
        Ok(())
    }
}

fn write(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

struct System {
    started: Instant,
    inbox: Arc<Inbox>,
}

impl Host for System {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn send(&self, text: &str) {
        // The end of the reply will fail in the same way, and be reported.
        _ = write(text);
    }

    fn has_input(&self) -> bool {
        self.inbox.slot.lock().map_or(true, |slot| slot.is_some())
    }

    fn wait_for_input(&self) {
        drop(self.inbox.when(true));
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
    let settings = Settings {
        name: args.name,
        ponder: args.ponder,
        move_time: args.seconds,
    };
    let (inbox, board) = (Arc::<Inbox>::default(), args.board.load()?);
    let host = Box::new(System {
        started: Instant::now(),
        inbox: inbox.clone(),
    });
    let komi = ranka_surface::komi(&board, args.rules);
    // The lower levels are spaced for the built-in network.
    let network = match args.level < 10 && !args.engine.names_a_network() {
        true => Network::built_in(),
        false => args.engine.network()?,
    };
    let mut gtp = Gtp::new(host, network, options, board, args.rules).with_settings(settings);
    gtp.execute(&format!("komi {komi}"));
    let filled = inbox.clone();
    std::thread::spawn(move || filled.put(Input::End(filled.fill(io::stdin().lock()))));
    while let Some(input) = inbox.take() {
        match input {
            Input::End(outcome) => return Ok(outcome?),
            Input::TooLong => write("? a command is at most 1 MiB\n\n")?,
            Input::Line(line) => {
                let Some(reply) = gtp.execute(&line) else {
                    continue;
                };
                write(&reply.text)?;
                if reply.quit {
                    break;
                }
                gtp.ponder();
            }
        }
    }
    Ok(())
}
