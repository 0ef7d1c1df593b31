//! The part of a board that a diagram shows.

use std::ops::RangeInclusive;

use ranka_rules::{Board, Point};

use super::Error;
use super::plane::{Place, Plane};

/// The empty lines kept round the stones.
const MARGIN: usize = 2;
/// An edge no more than this many lines further off is taken in, since it bears on the play.
const EDGE_REACH: usize = 2;

/// The part of the board that a diagram shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crop {
    /// All of it.
    #[default]
    Whole,
    /// Every stone and mark, with a margin and any edge that is near.
    Auto,
    /// As [`Crop::Auto`], for the numbered moves and the marks alone if there are any.
    Moves,
    /// The rectangle with these two points at opposite corners.
    Region(Point, Point),
}

impl Crop {
    /// Reads `whole`, `auto`, `moves`, two points such as `A1:K10`, or a half or a quarter of the
    /// board with its middle lines: `top`, `bottom`, `left`, `right`, `top-left` and so on.
    ///
    /// ```
    /// use ranka_record::diagram::Crop;
    ///
    /// let board = ranka_rules::Board::grid(19, 19)?;
    /// assert_eq!(Crop::parse("top-right", &board)?, Crop::parse("K19:T10", &board)?);
    /// assert!(Crop::parse("A1:Z30", &board).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str, board: &Board) -> Result<Crop, Error> {
        let plane = Plane::of(board)?;
        let bad = || Error::BadCrop(text.chars().take(40).collect());
        if let Some((from, to)) = text.split_once(':') {
            let point = |name: &str| board.parse_point(name.trim()).map_err(|_| bad());
            return Ok(Crop::Region(point(from)?, point(to)?));
        }
        let (right, bottom) = (plane.width - 1, plane.height - 1);
        let (across, down) = ((0, right), (0, bottom));
        let (west, east) = ((0, plane.width / 2), (right / 2, right));
        let (north, south) = ((0, plane.height / 2), (bottom / 2, bottom));
        let (columns, rows) = match text.trim().to_ascii_lowercase().as_str() {
            "whole" => return Ok(Crop::Whole),
            "auto" => return Ok(Crop::Auto),
            "moves" => return Ok(Crop::Moves),
            "top" => (across, north),
            "bottom" => (across, south),
            "left" => (west, down),
            "right" => (east, down),
            "top-left" => (west, north),
            "top-right" => (east, north),
            "bottom-left" => (west, south),
            "bottom-right" => (east, south),
            _ => return Err(bad()),
        };
        let corners = [(columns.0, rows.0), (columns.1, rows.1)].map(|place| plane.point(place));
        Ok(Crop::Region(corners[0], corners[1]))
    }

    /// `stones` and `moves` each include the marked points.
    pub(super) fn window(
        self,
        plane: Plane,
        stones: &[Point],
        moves: &[Point],
    ) -> Result<Window, Error> {
        let (points, is_exact) = match self {
            Crop::Whole => (&[][..], false),
            Crop::Moves if !moves.is_empty() => (moves, false),
            Crop::Auto | Crop::Moves => (stones, false),
            Crop::Region(a, b) if a.max(b).index() >= plane.width * plane.height => {
                return Err(Error::BadCrop(format!("{}:{}", a.index(), b.index())));
            }
            Crop::Region(a, b) => (&[a, b][..], true),
        };
        let span = |along: fn(Place) -> usize, lines: usize| {
            let places = || points.iter().map(|&point| along(plane.place(point)));
            let (first, last) = (
                places().min().unwrap_or(0),
                places().max().unwrap_or(lines - 1),
            );
            let widened = |gap: usize| match gap {
                _ if is_exact => gap,
                _ if gap <= MARGIN + EDGE_REACH => 0,
                _ => gap - MARGIN,
            };
            widened(first)..=lines - 1 - widened(lines - 1 - last)
        };
        Ok(Window {
            columns: span(|place| place.0, plane.width),
            rows: span(|place| place.1, plane.height),
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Window {
    pub columns: RangeInclusive<usize>,
    pub rows: RangeInclusive<usize>,
}

/// Which sides of a window are the board's own edges.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    pub left: bool,
    pub right: bool,
    pub top: bool,
    pub bottom: bool,
}

impl Window {
    pub fn holds(&self, (column, row): Place) -> bool {
        self.columns.contains(&column) && self.rows.contains(&row)
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let row = |row| self.columns.clone().map(move |column| (column, row));
        self.rows.clone().flat_map(row)
    }

    pub fn edges(&self, plane: Plane) -> Edges {
        Edges {
            left: !plane.wraps_across && *self.columns.start() == 0,
            right: !plane.wraps_across && *self.columns.end() == plane.width - 1,
            top: !plane.wraps_down && *self.rows.start() == 0,
            bottom: !plane.wraps_down && *self.rows.end() == plane.height - 1,
        }
    }
}
