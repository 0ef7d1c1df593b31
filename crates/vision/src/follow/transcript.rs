//! The record that a follower keeps, and what a person may say about it.

use ranka_rules::{Board, Colour, Move, Point, Turn};

/// A game as far as it has been seen. Any part may change with the next frame, though mostly a
/// move is added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    /// The stones that were there before the first move, in point order.
    pub setup: Vec<(Point, Colour)>,
    /// The colours alternate, with a pass between two stones of one colour. Either may start.
    /// A move that the rules forbid has a question, so replay them unchecked, as SGF does.
    pub moves: Vec<Turn>,
    /// What is still open, in the order of the moves.
    pub questions: Vec<Question>,
}

impl Transcript {
    /// The number of handicap stones: a setup of two to nine black ones, with White to start.
    pub fn handicap(&self) -> usize {
        let is_black = self.setup.iter().all(|stone| stone.1 == Colour::Black);
        let white_starts = self.moves.first().is_none_or(|m| m.colour == Colour::White);
        match self.setup.len() {
            stones @ 2..=9 if is_black && white_starts => stones,
            _ => 0,
        }
    }
}

/// Something that the frames left open. The record holds the likeliest answer meanwhile.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The same for as long as the question stands.
    pub id: u32,
    pub doubt: Doubt,
    /// The move that it is about or that it follows, from 1. The setup is 0.
    pub number: usize,
    /// Whose stone or turn it is about.
    pub colour: Colour,
    /// The points to look at, as each [`Doubt`] says.
    pub points: Vec<Point>,
    /// The first is always [`Correction::Keep`].
    pub answers: Vec<Correction>,
}

/// What a question asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doubt {
    /// The other side played twice running, at the two points. Was this a pass?
    Pass,
    /// The stones at the two points came unseen. Is their order right?
    Order,
    /// The stone went from the first point to the second after play had gone on. Which is right?
    Shifted,
    /// The stone at the point left the board without being captured. Was it played?
    Missing,
    /// The stone at the point fits nowhere in the game, and is left out. Is it a move?
    Stray,
    /// The rules forbid the move at the point. Was it played?
    Illegal,
    /// Many stones changed after this move, as in counting or clearing, and none is recorded.
    /// There are no points.
    Disturbed,
}

/// A person's word on the record. Moves are numbered from 1, passes included. Passes come and
/// go by themselves to keep the colours alternating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Correction {
    /// The record is right as it is.
    Keep,
    /// This stone was never played.
    Remove { number: usize },
    /// This move, be it a stone or a pass, was played at this point.
    Place { number: usize, point: Point },
    /// This stone was played before the move with this number, or after the last for one more.
    Insert {
        number: usize,
        colour: Colour,
        point: Point,
    },
    /// Each of these two stones was played when the record has the other.
    Swap { first: usize, second: usize },
    /// This is what the point held before the first move.
    SetUp { point: Point, stone: Option<Colour> },
}

/// Why a correction changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CorrectionError {
    #[error("that question is no longer open")]
    NoSuchQuestion,
    #[error("that is not one of the question's answers")]
    NoSuchAnswer,
    #[error("the record has no move {0}")]
    NoSuchMove(usize),
    #[error("move {0} is a pass, which stays while the other side has two moves in a row")]
    IsAPass(usize),
    #[error("that point is not on the board")]
    NoSuchPoint,
    #[error("that would put a stone on top of another")]
    Occupied,
}

impl Question {
    /// One sentence in English, for a warning or a comment.
    pub fn describe(&self, board: &Board) -> String {
        let name = |index: usize| {
            let point = self.points.get(index);
            board.move_name(point.map_or(Move::Pass, |&point| Move::Place(point)))
        };
        let (colour, first, second) = (self.colour, name(0), name(1));
        match self.doubt {
            Doubt::Pass => format!(
                "{} played {first} and then {second}: {colour} passed, or a move was not seen",
                colour.other()
            ),
            Doubt::Order => format!("{colour} may have played {second} before {first}"),
            Doubt::Shifted => format!("{colour}'s stone was at {first} before it went to {second}"),
            Doubt::Missing => format!("{colour}'s stone at {first} left the board uncaptured"),
            Doubt::Stray => format!("{colour}'s stone at {first} fits no move, and is left out"),
            Doubt::Illegal => format!("the rules forbid {colour}'s move at {first}"),
            Doubt::Disturbed => {
                "many stones changed after this, as in counting or clearing, and are left out"
                    .into()
            }
        }
    }
}
