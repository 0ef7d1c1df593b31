//! How `training/` writes boards and moves.
#![allow(dead_code, reason = "each example uses a part")]

use std::error::Error;
use std::sync::Arc;

use ranka_rules::{Board, Colour, Move, Turn};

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

pub fn word(turn: Turn) -> String {
    match turn.played {
        Move::Place(point) => format!("{}{}", turn.colour.letter(), point.index()),
        Move::Pass => format!("{}-", turn.colour.letter()),
    }
}
