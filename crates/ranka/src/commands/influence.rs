//! `ranka influence`: who controls each point of a record's position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ranka_game::stones_along;
use ranka_rules::{Colour, Grid, Influence, Point};
use serde_json::json;

use crate::input;

#[derive(clap::Args)]
pub struct Args {
    /// An SGF file, or - for standard input
    record: PathBuf,
    /// The position straight after this move of the main line; 0 is the start [default: the end]
    #[arg(long = "move", value_name = "N")]
    number: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let record = input::read_record(&args.record)?.record;
    let (name, moves) = (input::name(&args.record), record.turns().count());
    let number = args.number.unwrap_or(moves);
    ensure!(
        number <= moves,
        "{name}: there is no move {number}: the main line has {moves}"
    );
    let grid = record.board().as_grid();
    let grid = grid.with_context(|| format!("{name}: only a flat board can be printed"))?;
    let stones = stones_along(&record, record.main_line(), args.number);
    let values = Influence::recount(record.board(), stones.iter().copied());
    let output = if args.json {
        json!({ "width": grid.width(), "height": grid.height(), "move": number, "values": values })
            .to_string()
    } else {
        table(grid, &values, &stones)
    };
    Ok(writeln!(std::io::stdout(), "{output}")?)
}

/// The values under their coordinates, with `X` or `O` after those that lie under a stone.
fn table(grid: Grid, values: &[i16], stones: &[(Point, Colour)]) -> String {
    let mut marks = vec![' '; values.len()];
    for &(point, colour) in stones {
        marks[point.index()] = if colour == Colour::Black { 'X' } else { 'O' };
    }
    let line = |label: String, cells: Vec<String>| {
        format!("{label:>2}{}", cells.concat())
            .trim_end()
            .to_owned()
    };
    let columns = (0..grid.width()).map(|x| format!("{:>5} ", Grid::column_name(x)));
    let mut lines = vec![line(String::new(), columns.collect())];
    for y in 0..grid.height() {
        let row = y * grid.width()..(y + 1) * grid.width();
        let cells = row.map(|index| format!("{:>5}{}", values[index], marks[index]));
        lines.push(line((grid.height() - y).to_string(), cells.collect()));
    }
    lines.join("\n")
}
