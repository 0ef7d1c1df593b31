use std::fmt;

use super::MOST_MOVES;

/// Why a diagram cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The board is a surface that does not lie flat.
    NotFlat,
    /// The line of play has no move of this number.
    NoSuchMove {
        /// The number asked for.
        number: usize,
        /// How many moves the line has.
        moves: usize,
    },
    /// A range ends before it starts, or figures were to hold no moves.
    NoMoves,
    /// A range has more than [`MOST_MOVES`].
    TooManyMoves,
    /// A printout would have more than this many figures.
    TooManyFigures(usize),
    /// This names no part of the board.
    BadCrop(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::NotFlat => f.write_str(
                "this board does not lie flat: diagrams show flat boards, a torus or a cylinder",
            ),
            Error::NoSuchMove { number, moves } => {
                write!(f, "there is no move {number}: this line has {moves}")
            }
            Error::NoMoves => {
                f.write_str("a figure must hold a move: its first cannot come after its last")
            }
            Error::TooManyMoves => write!(f, "one diagram numbers at most {MOST_MOVES} moves"),
            Error::TooManyFigures(most) => write!(
                f,
                "this board is printed in at most {most} figures: put more moves in each, or leave out the comments"
            ),
            Error::BadCrop(text) => write!(
                f,
                "{text:?} is no part of this board: give auto, moves, a corner such as top-left, \
                 a side such as top, or two of its points such as A1:E5"
            ),
        }
    }
}

impl std::error::Error for Error {}
