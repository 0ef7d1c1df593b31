//! `ranka review`: a game's mistakes, and the better moves.

mod printing;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ranka_review::{
    Analyser, BuiltIn, FIRST_VISITS, MAX_MOVES, MAX_VISITS, Pace, Reviewer, USUAL_VISITS,
};
use ranka_server::outside::{Named, Outsider};

use crate::options::EngineOptions;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// A game record, or - for standard input
    record: PathBuf,
    /// Visits for each position, after a first pass at 16
    #[arg(long, value_name = "N", default_value_t = USUAL_VISITS, value_parser = value_parser!(u32).range(2..=i64::from(MAX_VISITS)))]
    visits: u32,
    /// Review with an outside engine that speaks kata-analyze or lz-analyze
    #[arg(long, value_name = "[NAME=]COMMAND", conflicts_with_all = ["model", "threads"])]
    engine: Option<Named>,
    #[command(flatten)]
    built_in: EngineOptions,
    /// Save the record with the review in it: comments, marks and better moves
    #[arg(short, long, value_name = "OUT.sgf")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Does one pass behind a progress bar.
fn pass(name: &'static str, work: impl FnOnce(&Pace) -> Result<bool, String>) -> Result<()> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, {eta} left")?;
    let bar = ProgressBar::new(0).with_style(style).with_message(name);
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let show = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        false
    };
    let pace = Pace {
        rests: &show,
        stop: &|| false,
    };
    work(&pace).map(drop).map_err(|message| anyhow!(message))
}

pub fn run(args: Args) -> Result<()> {
    let prints_record = args.output.as_deref().is_some_and(output::is_standard);
    if prints_record && args.json {
        let message = "--json and -o - both write to standard output: name a file for -o\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    if let Some(path) = &args.output {
        output::check(path, &args.record)?;
    }
    let (record, name) = (
        input::read_record(&args.record)?.record,
        input::name(&args.record),
    );
    let moves = record.turns().count();
    ensure!(moves > 0, "{name}: the record has no moves to review");
    if moves > MAX_MOVES {
        eprintln!("warning: {name}: only the first {MAX_MOVES} of {moves} moves are reviewed");
    }
    if record.komi().is_none() && record.handicap() < 2 {
        eprintln!("warning: {name}: the record gives no komi, so none is counted");
    }
    let engine = args.engine.as_ref().map(|named| named.name.clone());
    let mut crew = match args.engine {
        Some(named) => vec![Box::new(Outsider::new(named)) as Box<dyn Analyser>],
        None => BuiltIn::crew(&args.built_in.network()?, args.built_in.threads()),
    };
    let mut reviewer = Reviewer::new(&record, engine.as_deref(), &[]);
    let began = Instant::now();
    pass("positions", |pace| {
        reviewer.first_pass(&mut crew, args.visits, pace)
    })?;
    let (seconds, visits) = (began.elapsed().as_secs_f64(), args.visits.min(FIRST_VISITS));
    eprintln!(
        "First pass: {} moves at {visits} visits in {seconds:.1} s",
        moves.min(MAX_MOVES)
    );
    pass("moves, worst first", |pace| {
        reviewer.deepen(&mut crew, args.visits, pace)
    })?;
    if let Some(path) = &args.output {
        output::write(path, reviewer.annotate(&record)?.to_sgf().as_bytes())?;
    }
    let review = reviewer.report(0, args.visits);
    let text = match args.json {
        true => format!("{}\n", printing::json(&record, &review, seconds)),
        false if prints_record => String::new(),
        false => printing::text(&record, &review),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
