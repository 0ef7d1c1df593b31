/// A vertex of a [`Board`](crate::Board). On a grid, points run row by row from the top left.
///
/// Methods that take a point panic when it is not on their board, so take points from
/// [`Board::point`](crate::Board::point) or [`Board::parse_move`](crate::Board::parse_move)
/// when they come from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// The point with this index.
    ///
    /// # Panics
    /// When the index does not fit 16 bits; no board is that large.
    #[inline]
    pub const fn new(index: usize) -> Point {
        assert!(index <= u16::MAX as usize, "no board has so many points");
        Point(index as u16)
    }

    /// Where this point's value is in any list that has one value a point.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone on the point.
    Place(Point),
    /// Leaves the board as it is.
    Pass,
}

impl Move {
    /// The point played, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

/// The text names no point of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a point of this board")]
pub struct ParseMoveError {
    text: String,
}

impl ParseMoveError {
    pub(crate) fn new(text: &str) -> Self {
        ParseMoveError {
            text: text.chars().take(40).collect(),
        }
    }
}
