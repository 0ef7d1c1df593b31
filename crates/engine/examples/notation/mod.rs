//! How `training/` writes boards, moves and labels.
#![allow(dead_code, reason = "each example uses a part")]

use std::error::Error;
use std::io::{self, Write};
use std::sync::Arc;

use ranka_rules::{Board, Colour, Game, Move, Turn};

/// `19x13` is a flat board, and `0,1,2;2,1,3` a surface with these faces.
pub fn board(text: &str) -> Result<Arc<Board>, Box<dyn Error>> {
    if !text.contains(',') {
        return Ok(Board::from_grid(text.parse()?));
    }
    let faces: Vec<Vec<usize>> = text
        .split(';')
        .map(|face| face.split(',').map(str::parse).collect())
        .collect::<Result<_, _>>()?;
    let points = faces.iter().flatten().max().map_or(0, |last| last + 1);
    Ok(Board::surface("", vec![[0.0; 3]; points], &faces)?)
}

/// `B60` is a black stone on the point with that index, and `W-` White's pass.
pub fn turn(board: &Board, word: &str) -> Result<Turn, Box<dyn Error>> {
    let (colour, place) = match word.split_at_checked(1) {
        Some(("B", place)) => (Colour::Black, place),
        Some(("W", place)) => (Colour::White, place),
        _ => return Err(format!("{word:?} is not a move").into()),
    };
    let played = match place {
        "-" => Move::Pass,
        index => Move::Place(
            board
                .point(index.parse()?)
                .ok_or("a move is off the board")?,
        ),
    };
    Ok(Turn { colour, played })
}

fn word(turn: Turn) -> String {
    match turn.played {
        Move::Place(point) => format!("{}{}", turn.colour.letter(), point.index()),
        Move::Pass => format!("{}-", turn.colour.letter()),
    }
}

/// What a position should teach. Values are Black's.
pub struct Label {
    /// The moves played before it.
    pub turn: usize,
    pub area: f32,
    pub win: f32,
    pub komi: f32,
    /// The pass is last.
    pub policy: Vec<f32>,
    pub ownership: Vec<f32>,
}

/// Writes a line of moves with `?` at each labelled position, and a line with the number of bytes
/// that follow. Those are little-endian floats: each label's lead, win, komi, policy and ownership.
pub fn write_game(game: &Game, labels: &[Label]) -> io::Result<()> {
    let mut words: Vec<_> = game.turns().map(word).collect();
    labels
        .iter()
        .rev()
        .for_each(|label| words.insert(label.turn, "?".into()));
    let floats = labels.iter().flat_map(|label| {
        let values = [label.area - label.komi, label.win, label.komi];
        values
            .into_iter()
            .chain(label.policy.iter().chain(&label.ownership).copied())
    });
    let (bytes, mut out): (Vec<u8>, _) = (
        floats.flat_map(f32::to_le_bytes).collect(),
        io::stdout().lock(),
    );
    writeln!(out, "{}\n{}", words.join(" "), bytes.len())?;
    out.write_all(&bytes)?;
    out.flush()
}
