//! `ranka convert`: any record, collection or archive as one clean SGF file.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ranka_record::{Error, ErrorKind, limits};
use serde_json::json;

use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// An SGF, GIB, NGF or UGF file, a zip or gzip of those, or - for standard input
    record: PathBuf,
    /// The SGF file to write, or - for standard output
    #[arg(short, long, value_name = "OUT.sgf", default_value = "-")]
    output: PathBuf,
    /// Write the games that can be read, even if others cannot
    #[arg(long)]
    skip_bad: bool,
    /// Print one JSON object about what was written
    #[arg(long, requires = "output")]
    json: bool,
}

/// Past this many, warnings and what was skipped are only counted.
const MOST_NAMED: usize = 10_000;

#[derive(Default)]
struct Conversion {
    sgf: String,
    games: usize,
    warnings: Vec<String>,
    /// Games that are bad, and files of an archive that are no records.
    skipped: Vec<Error>,
    not_named: usize,
}

pub fn run(args: Args) -> Result<()> {
    if args.json && output::is_standard(&args.output) {
        let message = "--json needs a file for the record: name one with -o\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    output::check(&args.output, &args.record)?;
    let name = input::name(&args.record);
    let bytes = input::read_bytes(&args.record, limits::COLLECTION_BYTES)?;

    let mut done = Conversion::default();
    let mut games = ranka_record::games(&bytes);
    while let Some(game) = games.next() {
        match game {
            Ok(reading) => {
                done.sgf += &reading.record.to_sgf();
                done.games += 1;
                let room = MOST_NAMED - done.warnings.len();
                done.not_named += reading.warnings.len().saturating_sub(room);
                let named = reading.warnings.iter().take(room);
                done.warnings.extend(named.map(ToString::to_string));
            }
            Err(error) if !args.skip_bad && error.kind() != ErrorKind::NotARecord => {
                if done.games == 0 && games.next().is_none() {
                    bail!("{name}: {error}");
                }
                bail!("{name}: {error} (--skip-bad converts the other games)");
            }
            Err(error) if done.skipped.len() < MOST_NAMED => done.skipped.push(error),
            Err(_) => done.not_named += 1,
        }
    }
    if let Some(error) = done.skipped.first().filter(|_| done.games == 0) {
        bail!("{name}: {error}");
    }
    output::write(&args.output, done.sgf.as_bytes())?;
    done.report(&name, args.json);
    Ok(())
}

impl Conversion {
    fn report(&self, name: &str, as_json: bool) {
        for warning in &self.warnings {
            eprintln!("warning: {name}: {warning}");
        }
        for error in &self.skipped {
            eprintln!("skipped: {name}: {error}");
        }
        if self.not_named > 0 {
            eprintln!(
                "{} more warnings and skipped games are not named",
                self.not_named
            );
        }
        if self.games > 1 || !self.skipped.is_empty() {
            eprintln!("Games written: {}", self.games);
        }
        if as_json {
            let skipped: Vec<_> = self.skipped.iter().map(ToString::to_string).collect();
            let report =
                json!({"games": self.games, "warnings": self.warnings, "skipped": skipped});
            println!("{report}");
        }
    }
}
