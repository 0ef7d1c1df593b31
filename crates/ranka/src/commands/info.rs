//! `ranka info`: what a record holds, and its last position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ranka_record::{Reading, Record};
use ranka_rules::{Board, Colour, Position};
use serde_json::json;

use crate::input;

#[derive(clap::Args)]
pub struct Args {
    /// An SGF, GIB, NGF or UGF file, a zip or gzip of those, or - for standard input
    record: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let reading = input::read_record(&args.record)?;
    let game = reading.record.game();
    let rows = game.position().rows();
    let output = if args.json {
        as_json(&reading, &rows).to_string()
    } else {
        format!("{}\n{}", facts(&reading.record), picture(game.position()))
    };
    Ok(writeln!(std::io::stdout(), "{output}")?)
}

fn as_json(reading: &Reading, rows: &[String]) -> serde_json::Value {
    let record = &reading.record;
    json!({
        "board": board_name(record.board()),
        "points": record.board().point_count(),
        "width": rows[0].len(),
        "height": rows.len(),
        "komi": record.komi(),
        "handicap": record.handicap(),
        "rules": record.rule_set().map(|rule_set| rule_set.name()),
        "black": record.player(Colour::Black).unwrap_or_default(),
        "white": record.player(Colour::White).unwrap_or_default(),
        "result": record.result().map(|outcome| outcome.to_string()),
        "moves": record.turns().count(),
        "rows": rows,
        "warnings": reading.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

fn board_name(board: &Board) -> String {
    let surface = board.as_surface().map(|surface| surface.name().to_owned());
    surface
        .or(board.as_grid().map(|grid| grid.to_string()))
        .unwrap_or_default()
}

fn describe(board: &Board) -> String {
    match board.as_grid() {
        Some(grid) => format!("{}x{}", grid.width(), grid.height()),
        None => format!("{}, {} points", board_name(board), board.point_count()),
    }
}

/// A surface cannot be drawn in text, so its stones are listed.
fn picture(position: &Position) -> String {
    if position.board().as_grid().is_some() {
        return position.to_string();
    }
    let list = |colour: Colour| {
        let stones = position.stones().filter(|&(_, stone)| stone == colour);
        let names: Vec<_> = stones
            .map(|(point, _)| position.board().name(point))
            .collect();
        let names = if names.is_empty() {
            "none".to_owned()
        } else {
            names.join(" ")
        };
        format!("{colour} stones: {names}")
    };
    Colour::BOTH.map(list).join("\n")
}

fn facts(record: &Record) -> String {
    let player = |colour| match (record.player(colour), record.rank(colour)) {
        (Some(name), Some(rank)) => Some(format!("{name} ({rank})")),
        (name, _) => name,
    };
    let handicap = record.handicap();
    let facts = [
        ("Black", player(Colour::Black)),
        ("White", player(Colour::White)),
        ("Event", record.information("EV")),
        ("Date", record.information("DT")),
        ("Board", Some(describe(record.board()))),
        ("Rules", record.information("RU")),
        ("Handicap", (handicap > 0).then(|| handicap.to_string())),
        ("Komi", record.komi().map(|komi| komi.to_string())),
        ("Moves", Some(record.turns().count().to_string())),
        ("Result", record.information("RE")),
    ];
    let line = |(label, value): (&str, Option<String>)| Some(format!("{label:<10}{}\n", value?));
    facts.into_iter().filter_map(line).collect()
}
