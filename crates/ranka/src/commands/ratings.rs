//! `ranka ratings`: a player's rank or rating over time.

pub mod folder;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use ranka_game::ratings::{Tally, USUAL_WIDTH, WIDTHS};
use ranka_record::{
    archive::{Archive, is_archive},
    limits::COLLECTION_BYTES,
};

use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// Go records, chess PGN, collections, zip archives or folders of them, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Whose chart to draw; case, accents and the order of the words do not matter
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    player: String,
    /// Where to write the chart [default: standard output, unless --json is given]
    #[arg(short, long, value_name = "OUT.svg")]
    output: Option<PathBuf>,
    /// The chart's width in pixels
    #[arg(long, value_name = "N", default_value_t = USUAL_WIDTH,
        value_parser = clap::value_parser!(u32).range(i64::from(*WIDTHS.start())..=i64::from(*WIDTHS.end())))]
    width: u32,
    /// Print one JSON object, with every date and value
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.output {
        if args.json && output::is_standard(path) {
            let message = "--json and -o - cannot both have standard output\n";
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        args.files
            .iter()
            .try_for_each(|file| output::check(path, file))?;
    }
    let (mut tally, mut faults) = (Tally::new(&args.player), Vec::new());
    for path in &args.files {
        if !path.is_dir() {
            faults.extend(read(&mut tally, path)?);
            continue;
        }
        for (file, readable) in folder::walk(path) {
            let readable = readable.map_err(|error| anyhow::anyhow!("{}: {error}", file.display()));
            let found = readable.and_then(|()| read(&mut tally, &file));
            if folder::is_named_as_record(&file) || file.is_dir() {
                faults.extend(found.unwrap_or_else(|error| vec![error.to_string()]));
            }
        }
    }
    if let ([fault], false) = (&faults[..], tally.has_met_anyone()) {
        bail!("{fault}");
    }
    for fault in &faults {
        eprintln!("warning: {fault}");
    }
    let history = tally.finish()?;
    if history.omitted > 0 {
        let (omitted, all) = (history.omitted, history.omitted + history.games);
        eprintln!("warning: left out for want of a date or a rank: {omitted} of {all} games");
    }
    if let Some(path) = args.output.or((!args.json).then(|| "-".into())) {
        output::write(&path, history.svg(args.width).as_bytes())?;
    }
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&history)?)?;
    }
    Ok(())
}

/// Returns what could not be read of the file's content.
fn read(tally: &mut Tally, path: &Path) -> Result<Vec<String>> {
    let (name, bytes) = (
        input::name(path),
        input::read_bytes(path, COLLECTION_BYTES)?,
    );
    let most = COLLECTION_BYTES >> 20;
    ensure!(
        bytes.len() <= COLLECTION_BYTES,
        "{name}: a file may be at most {most} MiB"
    );
    let named = |name: &str, faults: Vec<ranka_record::Error>| -> Vec<String> {
        faults
            .iter()
            .map(|fault| format!("{name}: {fault}"))
            .collect()
    };
    if !is_archive(&bytes) {
        return Ok(named(&name, tally.read(&bytes)));
    }
    let entries = match Archive::open(&bytes) {
        Ok(entries) => entries,
        Err(error) => return Ok(named(&name, vec![error])),
    };
    let faults = entries.flat_map(|entry| {
        let faults = entry
            .bytes
            .map_or_else(|error| vec![error], |bytes| tally.read(&bytes));
        named(&format!("{name}/{}", entry.name), faults)
    });
    Ok(faults.collect())
}
