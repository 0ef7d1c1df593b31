//! A review for the terminal, and as JSON.

use ranka_game::wire::{Colour, PlayerSummary, Review, ReviewedMove, Tally, Variation};
use ranka_record::Record;
use ranka_review::words;
use ranka_rules::{Board, Move};
use serde_json::{Value, json};

const GRAPH_WIDTH: usize = 60;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const VARIATION_MOVES: usize = 6;

fn name(board: &Board, point: Option<u32>) -> String {
    let point = point.and_then(|index| board.point(index as usize));
    board.move_name(point.map_or(Move::Pass, Move::Place))
}

fn names(board: &Board, variation: &Variation) -> Vec<String> {
    let moves = variation.moves.iter();
    moves.map(|made| name(board, made.point)).collect()
}

/// Widening alone would print 0.1 as 0.10000000149.
fn number(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}

pub fn json(record: &Record, review: &Review, first_pass_seconds: f64) -> Value {
    let board = record.board();
    let of_move = |made: &ReviewedMove| {
        json!({
            "number": made.number,
            "colour": made.colour,
            "at": name(board, made.point),
            "win_rate": made.outlook.map(|outlook| number(outlook.win_rate)),
            "lead": made.outlook.and_then(|outlook| outlook.lead).map(number),
            "points_lost": made.loss.and_then(|loss| loss.points).map(number),
            "win_rate_lost": made.loss.map(|loss| number(loss.win_rate)),
            "grade": made.loss.map(|loss| loss.grade),
            "better": made.better.as_ref().map(|better| names(board, better)),
        })
    };
    let of_tally = |tally: Tally| {
        json!({
            "moves": tally.moves,
            "best": tally.best,
            "mistakes": tally.mistakes,
            "mean_points_lost": tally.points.map(number),
            "mean_win_rate_lost": number(tally.win_rate),
        })
    };
    let of_player = |summary: PlayerSummary| {
        json!({
            "opening": of_tally(summary.opening),
            "middle": of_tally(summary.middle),
            "end": of_tally(summary.end),
            "whole": of_tally(summary.whole),
        })
    };
    json!({
        "engine": review.engine,
        "first_pass_seconds": number(first_pass_seconds as f32),
        "moves": Vec::from_iter(review.moves.iter().map(of_move)),
        "omitted": review.omitted,
        "mistakes": Vec::from_iter(review.mistakes.iter().map(|index| index + 1)),
        "summary": {
            "black": of_player(review.summary.black),
            "white": of_player(review.summary.white),
        },
    })
}

fn graph(review: &Review) -> String {
    let stride = review.moves.len().div_ceil(GRAPH_WIDTH).max(1);
    let outlooks = review
        .moves
        .chunks(stride)
        .filter_map(|moves| moves.last()?.outlook);
    let height = |win_rate: f32| ((win_rate * BARS.len() as f32) as usize).min(BARS.len() - 1);
    outlooks
        .map(|outlook| BARS[height(outlook.win_rate)])
        .collect()
}

fn summary(record: &Record, colour: Colour, summary: PlayerSummary) -> String {
    let player = record.player(colour.into()).unwrap_or_default();
    let player = player.replace(char::is_control, " ");
    let mut text = match player.trim() {
        "" => format!("\n{}\n", words::colour(colour)),
        player => format!("\n{}: {player}\n", words::colour(colour)),
    };
    text += "               Moves   Lost a move   Best move   Mistakes\n";
    let parts = [
        ("Opening", summary.opening),
        ("Middle game", summary.middle),
        ("Endgame", summary.end),
        ("Whole game", summary.whole),
    ];
    for (part, tally) in parts.into_iter().filter(|(_, tally)| tally.moves > 0) {
        let lost = match tally.points {
            Some(points) => format!("{points:.1} points"),
            None => format!("{:.1}%", 100.0 * tally.win_rate),
        };
        let (moves, best, mistakes) = (tally.moves, 100 * tally.best / tally.moves, tally.mistakes);
        text += &format!("  {part:<12} {moves:>5} {lost:>13} {best:>10}% {mistakes:>10}\n");
    }
    text
}

pub fn text(record: &Record, review: &Review) -> String {
    let (board, last) = (record.board(), review.moves.len());
    let mut text = format!(
        "Black's win rate, from move 1 to {last}\n  {}\n",
        graph(review)
    );
    text += &summary(record, Colour::Black, review.summary.black);
    text += &summary(record, Colour::White, review.summary.white);
    text += match review.mistakes.is_empty() {
        true => "\nNo mistakes were found.\n",
        false => "\nBiggest mistakes\n",
    };
    for made in review
        .mistakes
        .iter()
        .map(|&index| &review.moves[index as usize])
    {
        let (Some(loss), Some(better)) = (made.loss, &made.better) else {
            continue;
        };
        let mut line = names(board, better);
        line.truncate(VARIATION_MOVES);
        let then = match &line[1..] {
            [] => String::new(),
            rest => format!(", then {}", rest.join(" ")),
        };
        text += &format!(
            "  Move {:<4} {} {:<4} loses {:>11}. Better: {}{then}\n",
            made.number,
            words::colour(made.colour),
            name(board, made.point),
            words::loss(loss),
            line[0],
        );
    }
    text
}
