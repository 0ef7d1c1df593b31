//! `ranka match`: a series of games between two GTP engines.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use ranka_record::Record;
use ranka_rules::{Board, ByColour, Colour, Game, RuleSet};
use serde_json::json;

use crate::arena::{Process, Tally, check_board, opening, play_game};
use crate::input;
use crate::options::{self, BoardOptions};

#[derive(clap::Args)]
pub struct Args {
    /// The first engine's command line, such as "ranka gtp --level 5"
    first: String,
    /// The second engine's command line, such as "gnugo --mode gtp --chinese-rules"
    second: String,
    /// How many games; each opening is played twice, with the colours swapped
    #[arg(long, default_value = "20", value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
    #[command(flatten)]
    board: BoardOptions,
    /// The rules that games are judged by; tell the engines with their own options
    #[arg(long, default_value = "chinese")]
    rules: RuleSet,
    /// White's komi [default: that of the rules and the board, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true, value_parser = options::komi)]
    komi: Option<f64>,
    /// Stones that the first engine gives on the star points. It then has White in every game
    #[arg(long, value_name = "STONES", value_parser = value_parser!(u8).range(2..=9))]
    handicap: Option<u8>,
    /// How many moves each opening has
    #[arg(long, value_name = "MOVES", default_value = "4")]
    opening: u8,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// A GTP engine that names the dead stones [default: the built-in network]
    #[arg(long, value_name = "COMMAND")]
    referee: Option<String>,
    /// A folder for the games as SGF; those already there are counted and not played again
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// How long an engine may take to answer
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = value_parser!(u64).range(1..=86_400))]
    timeout: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Engines {
    first: Process,
    second: Process,
    referee: Option<Process>,
}

pub fn run(args: Args) -> Result<()> {
    let board = args.board.load()?;
    let beginning = beginning(&args, &board)?;
    let start = |command: &str| -> Result<Process> {
        let mut engine = Process::start(command, command, Duration::from_secs(args.timeout))?;
        check_board(&mut engine, &board)?;
        Ok(engine)
    };
    let referee = args.referee.as_deref().map(start).transpose()?;
    let mut engines = Engines {
        first: start(&args.first)?,
        second: start(&args.second)?,
        referee,
    };
    if let Some(folder) = &args.records {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {msg}, {eta} left")?;
    let progress = ProgressBar::new(args.games.into()).with_style(style);
    let mut tally = Tally::default();
    for index in 0..args.games {
        progress.set_message(tally.to_string());
        let colour = if index % 2 == 0 && args.handicap.is_none() {
            Colour::Black
        } else {
            Colour::White
        };
        let path = args
            .records
            .as_ref()
            .map(|folder| folder.join(format!("{:03}.sgf", index + 1)));
        let record = match path.as_deref().filter(|path| path.exists()) {
            Some(path) => earlier_game(&args, &board, path, colour)?,
            None => {
                let record = new_game(&args, &beginning, &mut engines, index, colour)
                    .with_context(|| {
                        format!("game {} (so far the first engine {tally})", index + 1)
                    })?;
                path.map(|path| save(&record, &path)).transpose()?;
                record
            }
        };
        let outcome = record.result().context("a record has no result")?;
        tally.add(colour, record.turns().collect(), outcome);
        progress.inc(1);
        if progress.is_hidden() {
            eprintln!(
                "game {}: {outcome} with the first engine as {colour}; {tally}",
                index + 1
            );
        }
    }
    progress.finish_and_clear();
    Ok(writeln!(std::io::stdout(), "{}", report(&args, &tally))?)
}

fn beginning(args: &Args, board: &Arc<Board>) -> Result<Game> {
    let mut game = Game::new(board.clone(), args.rules.rules());
    let mut komi = ranka_surface::komi(board, args.rules);
    if let Some(stones) = args.handicap {
        let points = board
            .as_grid()
            .and_then(|grid| grid.fixed_handicap(stones.into()));
        let points = points.with_context(|| format!("this board has no {stones} star points"))?;
        game.place_handicap(&points)?;
        komi = 0.5;
    }
    game.set_komi(args.komi.unwrap_or(komi));
    Ok(game)
}

fn new_game(
    args: &Args,
    start: &Game,
    engines: &mut Engines,
    index: u32,
    first_engine: Colour,
) -> Result<Record> {
    let games_an_opening = if args.handicap.is_some() { 1 } else { 2 };
    let seed = args.seed.rotate_left(32) ^ u64::from(index / games_an_opening);
    let mut game = opening(start, args.opening.into(), seed);
    let Engines {
        first,
        second,
        referee,
    } = engines;
    let players = match first_engine {
        Colour::Black => ByColour {
            black: first,
            white: second,
        },
        Colour::White => ByColour {
            black: second,
            white: first,
        },
    };
    let outcome = play_game(&mut game, players, referee.as_mut())?;
    let mut record = Record::from_game(&game)?;
    record.set_rule_set(args.rules);
    record.set_player(first_engine, &args.first);
    record.set_player(first_engine.other(), &args.second);
    record.set_result(Some(outcome));
    Ok(record)
}

fn earlier_game(args: &Args, board: &Board, path: &Path, first_engine: Colour) -> Result<Record> {
    let record = input::read_record(path)?.record;
    let played = |colour, command: &str| record.player(colour).as_deref() == Some(command.trim());
    ensure!(
        played(first_engine, &args.first)
            && played(first_engine.other(), &args.second)
            && **record.board() == *board,
        "{}: this game is from another match, so choose another folder",
        path.display()
    );
    Ok(record)
}

fn save(record: &Record, path: &Path) -> Result<()> {
    let unfinished = path.with_extension("partial");
    std::fs::write(&unfinished, record.to_sgf())
        .and_then(|()| std::fs::rename(&unfinished, path))
        .with_context(|| path.display().to_string())
}

fn report(args: &Args, tally: &Tally) -> String {
    let (elo, distinct) = (tally.elo(), args.games - tally.repeats);
    if args.json {
        // An infinite bound is written as null.
        return json!({
            "games": args.games,
            "distinct": distinct,
            "wins": tally.wins,
            "losses": tally.losses,
            "draws": tally.draws,
            "elo": { "estimate": elo.estimate, "low": elo.low, "high": elo.high },
        })
        .to_string();
    }
    format!(
        "Of {distinct} distinct games the first engine {tally}.\nElo {:+.0} (95% interval {:+.0} to {:+.0})",
        elo.estimate, elo.low, elo.high
    )
}
