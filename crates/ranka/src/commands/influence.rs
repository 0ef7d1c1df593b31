//! `ranka influence`: who controls each point of a record's position.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ranka_game::stones_along;
use ranka_rules::{Colour, Grid, Influence, Point};
use serde_json::json;

use crate::input;

const SURFACE_COLUMNS: usize = 10;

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
    let stones = stones_along(&record, record.main_line(), args.number);
    let values = Influence::recount(record.board(), stones.iter().copied());
    let output = if args.json {
        let (width, height) = grid.map_or((values.len(), 1), |grid| (grid.width(), grid.height()));
        json!({ "width": width, "height": height, "move": number, "values": values }).to_string()
    } else {
        table(grid, &values, &stones)
    };
    Ok(writeln!(std::io::stdout(), "{output}")?)
}

/// The values under their coordinates, with `X` or `O` after those that lie under a stone. On a
/// surface, a point's index is the sum of its row's number and its column's.
fn table(grid: Option<Grid>, values: &[i16], stones: &[(Point, Colour)]) -> String {
    let mut marks = vec![' '; values.len()];
    for &(point, colour) in stones {
        marks[point.index()] = if colour == Colour::Black { 'X' } else { 'O' };
    }
    let (width, margin) = grid.map_or((SURFACE_COLUMNS, 4), |grid| (grid.width(), 2));
    let line = |label: String, cells: Vec<String>| {
        format!("{label:>margin$}{}", cells.concat())
            .trim_end()
            .to_owned()
    };
    let column_name = |x: usize| grid.map_or(format!("+{x}"), |_| Grid::column_name(x));
    let columns = (0..width).map(|x| format!("{:>5} ", column_name(x)));
    let mut lines = vec![line(String::new(), columns.collect())];
    for (y, (row, marks)) in values.chunks(width).zip(marks.chunks(width)).enumerate() {
        let cells = row
            .iter()
            .zip(marks)
            .map(|(value, mark)| format!("{value:>5}{mark}"));
        let label = grid.map_or(y * width, |grid| grid.height() - y);
        lines.push(line(label.to_string(), cells.collect()));
    }
    lines.join("\n")
}
