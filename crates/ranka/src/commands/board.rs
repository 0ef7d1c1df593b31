//! `ranka board`: the points, lines and faces of a board.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use ranka_rules::{Board, Point};
use ranka_surface::Model;
use serde_json::{Value, json};

use crate::board_argument::{self, Loaded};

#[derive(clap::Args)]
pub struct Args {
    /// A size (19, 9x13), a shape (cube:N, sphere:N, torus:N, cylinder:N, mobius:N), or a PLY,
    /// OBJ, STL, glTF or GLB file (- for standard input)
    board: PathBuf,
    /// Remesh the file to about N points [default: as drawn up to 600 points, else 361]
    #[arg(long, value_name = "N", value_parser = points_parser())]
    points: Option<usize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn points_parser() -> RangedU64ValueParser<usize> {
    (*Model::POINTS.start() as u64..=*Model::POINTS.end() as u64).into()
}

pub fn run(args: Args) -> Result<()> {
    let loaded = board_argument::load(&args.board, args.points)?;
    let output = if args.json {
        as_json(&loaded).to_string()
    } else {
        summary(&loaded)
    };
    Ok(writeln!(std::io::stdout(), "{output}")?)
}

fn as_json(Loaded { board, source }: &Loaded) -> Value {
    let indexes = |points: &[Point]| points.iter().map(|point| point.index()).collect();
    let neighbours: Vec<Vec<_>> = board
        .points()
        .map(|p| indexes(board.neighbours(p)))
        .collect();
    let faces: Vec<Vec<_>> = board.faces().map(indexes).collect();
    let mut object = json!({
        "name": name(board), "neighbours": neighbours, "positions": positions(board), "faces": faces,
    });
    if let Some(source) = source {
        object["source"] = json!({
            "points": source.points, "edges": source.edges, "components": source.components,
        });
    }
    object
}

fn summary(Loaded { board, source }: &Loaded) -> String {
    let degrees = || board.points().map(|point| board.neighbours(point).len());
    let (points, ends) = (board.point_count(), degrees().sum::<usize>());
    let on_edge = board.points().filter(|&p| board.is_on_edge(p)).count();
    let mut rows = vec![("Board", name(board))];
    if let Some(source) = source {
        let (points, edges, pieces) = (source.points, source.edges, source.components);
        let plural = if pieces == 1 { "" } else { "s" };
        let text = format!("{points} points, {edges} edges, {pieces} piece{plural}");
        rows.push(("File", text));
    }
    rows.extend([
        ("Points", format!("{points} ({on_edge} on the border)")),
        ("Edges", (ends / 2).to_string()),
        ("Faces", histogram(board.faces().map(<[_]>::len), "corners")),
        ("Degrees", histogram(degrees(), "neighbours")),
        ("Mean degree", format!("{:.2}", ends as f64 / points as f64)),
        ("Edge lengths", length_spread(board)),
    ]);
    let lines = rows.iter().map(|(label, text)| format!("{label:14}{text}"));
    lines.collect::<Vec<_>>().join("\n")
}

fn name(board: &Board) -> String {
    let flat = board.as_grid().map(|grid| grid.to_string());
    let surface = board.as_surface().map(|surface| surface.name().to_owned());
    flat.or(surface).unwrap_or_default()
}

/// A flat board lies on the ground with its top row at the back, one unit between lines.
fn positions(board: &Board) -> Vec<[f64; 3]> {
    if let Some(grid) = board.as_grid() {
        let offset = |line: usize, lines: usize| line as f64 - (lines - 1) as f64 / 2.0;
        let place = |(x, y)| [offset(x, grid.width()), 0.0, offset(y, grid.height())];
        return board.points().map(|p| place(grid.coordinates(p))).collect();
    }
    // Widening by way of text keeps 0.1 from becoming 0.10000000149011612.
    let widen = |value: f32| value.to_string().parse().unwrap_or(f64::from(value));
    let narrow = board.as_surface().map_or(&[][..], |s| s.positions());
    narrow.iter().map(|position| position.map(widen)).collect()
}

/// Such as `8 with 3 neighbours, 378 with 4`.
fn histogram(values: impl Iterator<Item = usize>, unit: &str) -> String {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    let mut parts: Vec<_> = counts
        .iter()
        .map(|(value, count)| format!("{count} with {value}"))
        .collect();
    if let Some(first) = parts.first_mut() {
        *first += &format!(" {unit}");
    }
    parts.join(", ")
}

fn length_spread(board: &Board) -> String {
    let positions = positions(board);
    let mut lengths = Vec::new();
    for point in board.points() {
        for other in board.neighbours(point) {
            let (a, b) = (positions[point.index()], positions[other.index()]);
            lengths.push((a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2]));
        }
    }
    lengths.sort_by(f64::total_cmp);
    let count = lengths.len() as f64;
    let mean = lengths.iter().sum::<f64>() / count;
    let variance = lengths.iter().map(|l| (l - mean).powi(2)).sum::<f64>() / count;
    let percentile = |percent: usize| lengths[lengths.len() * percent / 100];
    format!(
        "variation {:.2}; 5th percentile {:.2} and 95th {:.2} of the median",
        variance.sqrt() / mean,
        percentile(5) / percentile(50),
        percentile(95) / percentile(50),
    )
}
