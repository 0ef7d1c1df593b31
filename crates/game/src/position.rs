//! A game that starts from given stones. A real board may hold stones without liberties.

use std::sync::Arc;

use ranka_rules::{Board, ByColour, Colour, Point, Position};

use crate::{
    Damaged, Refusal,
    event::{Side, StoredPosition},
    refusal::require,
    wire::{ErrorCode, Purpose, StartingPosition},
};

const MAX_PRISONERS: u32 = 10_000;

pub(crate) fn store(
    board: &Arc<Board>,
    given: &StartingPosition,
) -> Result<StoredPosition, Refusal> {
    let mut position = from_rows(board, &given.rows)?;
    let to_move = given.to_move.map_or(Colour::Black, Colour::from);
    let taken = given.prisoners.unwrap_or_default();
    let mut prisoners = ByColour {
        black: taken.black,
        white: taken.white,
    };
    let message = format!("A side can have up to {MAX_PRISONERS} prisoners.");
    require(
        taken.black.max(taken.white) <= MAX_PRISONERS,
        ErrorCode::BadSettings,
        &message,
    )?;

    let purpose = given.purpose.unwrap_or_default();
    let mut cleared = position.clone();
    let smothered = lift_smothered(&mut cleared, to_move);
    let mut warnings = Vec::new();
    if !smothered.is_empty() {
        let names: Vec<_> = smothered.iter().map(|&(at, _)| board.name(at)).collect();
        let fate = match purpose {
            Purpose::Study => "left on the board",
            Purpose::Count => "proposed as dead",
            Purpose::Play => "taken as prisoners",
        };
        warnings.push(format!(
            "Stones without liberties were {fate}: {}.",
            names.join(", ")
        ));
    }
    if purpose == Purpose::Play {
        position = cleared;
        for (_, colour) in smothered {
            prisoners[colour.other()] += 1;
        }
    }
    Ok(StoredPosition {
        stones: name_stones(board, position.stones()),
        to_move: to_move.into(),
        prisoners: [prisoners.black, prisoners.white],
        counting: purpose == Purpose::Count,
        warnings,
    })
}

fn from_rows(board: &Arc<Board>, rows: &[String]) -> Result<Position, Refusal> {
    let refuse = |message: String| Refusal::new(ErrorCode::BadSettings, message);
    let grid = board.as_grid();
    let grid = grid.ok_or_else(|| refuse("Only a flat board can start from a position.".into()))?;
    let (width, height) = (grid.width(), grid.height());
    if rows.len() != height || rows.iter().any(|row| row.chars().count() != width) {
        return Err(refuse(format!(
            "A position on this board is {height} rows of {width} points."
        )));
    }
    let mut position = Position::new(board.clone());
    for (point, letter) in board.points().zip(rows.iter().flat_map(|row| row.chars())) {
        match letter {
            '.' => {}
            'X' => position.set(point, Some(Colour::Black)),
            'O' => position.set(point, Some(Colour::White)),
            _ => {
                let name = board.name(point);
                return Err(refuse(format!(
                    "A point is '.', 'X' or 'O', but {name} is {letter:?}."
                )));
            }
        }
    }
    Ok(position)
}

/// Takes off the chains without liberties. Those of the side to move go first: the other side's
/// last stone took them, and has its liberties once they are gone.
pub fn lift_smothered(position: &mut Position, to_move: Colour) -> Vec<(Point, Colour)> {
    let mut lifted = Vec::new();
    for side in [to_move, to_move.other()] {
        let heads = position.stones().filter(|&(at, colour)| {
            colour == side && position.chain_head(at) == at && position.liberties(at).is_empty()
        });
        let stones: Vec<_> = heads.flat_map(|(head, _)| position.chain(head)).collect();
        for point in stones {
            position.set(point, None);
            lifted.push((point, side));
        }
    }
    lifted.sort_unstable_by_key(|&(point, _)| point);
    lifted
}

pub(crate) fn name_stones(
    board: &Board,
    stones: impl Iterator<Item = (Point, Colour)>,
) -> Vec<(Side, String)> {
    stones
        .map(|(point, colour)| (colour.into(), board.name(point)))
        .collect()
}

pub(crate) fn parse_stones(
    board: &Board,
    stones: &[(Side, String)],
) -> Result<Vec<(Point, Colour)>, Damaged> {
    let parse = |(side, at): &(Side, String)| {
        Ok((board.parse_point(at).map_err(Damaged::by)?, (*side).into()))
    };
    stones.iter().map(parse).collect()
}
