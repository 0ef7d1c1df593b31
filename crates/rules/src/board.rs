use std::str::FromStr;
use std::sync::Arc;

use crate::{Grid, Move, ParseMoveError, Point, Surface};

/// Why a board cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A grid with too few or too many lines.
    #[error("a flat board has 2 to 52 lines each way, not {width}x{height}")]
    Lines {
        /// The columns asked for.
        width: usize,
        /// The rows asked for.
        height: usize,
    },
    /// Text that is no board's size.
    #[error("{0:?} is not a board size: write it as 19 or 9x13")]
    Notation(String),
    /// A graph with too few or too many points.
    #[error("a board has 2 to {max} points, not {0}", max = Board::MAX_POINTS)]
    Points(usize),
    /// A point with no neighbour, or with one that is itself, repeated, missing or not mutual.
    #[error("the neighbours of point {0} are not distinct other points that name it in return")]
    Neighbours(usize),
    /// A face that is not a ring of neighbouring points.
    #[error("face {0} is not a ring of three or more neighbouring points")]
    Face(usize),
    /// A polygon of a surface that is too short, or whose corners are repeated or missing.
    #[error("polygon {0} is not a list of two or more distinct points of the board")]
    Polygon(usize),
    /// A surface with more corners than allowed.
    #[error(
        "a surface's polygons have at most {} corners each and {} in all, and only a few may have hundreds of corners",
        Surface::MAX_POLYGON_CORNERS,
        Surface::MAX_CORNERS
    )]
    Corners,
    /// A point of a surface with a coordinate that is infinite or not a number.
    #[error("the position of point {0} is not finite")]
    Position(usize),
    /// A surface in several pieces.
    #[error("the board is in pieces: no lines lead from point 0 to point {0}")]
    Apart(usize),
    /// A surface's name that is too long or not one line.
    #[error(
        "a board's name is one line of at most {} characters",
        Surface::MAX_NAME_CHARACTERS
    )]
    Name,
}

/// Many short lists in one allocation.
#[derive(Debug, PartialEq, Eq)]
struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    fn new<S: Copy>(lists: &[Vec<S>], item: impl Fn(S) -> T) -> Self {
        let (mut starts, mut items) = (vec![0], Vec::new());
        for list in lists {
            items.extend(list.iter().map(|&index| item(index)));
            starts.push(items.len() as u32);
        }
        Lists { starts, items }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn get(&self, index: usize) -> &[T] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// Where a game is played: points, their neighbours, and the faces between them.
///
/// A board never changes, so it is made behind an [`Arc`] and shared.
///
/// ```
/// let board = ranka_rules::Board::grid(9, 13)?;
/// let corner = board.parse_point("j13")?;
/// let names: Vec<_> = board.neighbours(corner).iter().map(|&p| board.name(p)).collect();
/// assert_eq!(names, ["H13", "J12"]);
/// assert_eq!(board.as_grid().unwrap().coordinates(corner), (8, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    neighbours: Lists<Point>,
    faces: Lists<Point>,
    faces_at: Lists<usize>,
    across: Lists<(u16, Point)>,
    grid: Option<Grid>,
    surface: Option<Surface>,
}

impl Board {
    /// The most points that a board may have.
    pub const MAX_POINTS: usize = 4096;

    /// A flat board of `width` columns and `height` rows.
    pub fn grid(width: usize, height: usize) -> Result<Arc<Board>, BoardError> {
        Ok(Board::from_grid(Grid::new(width, height)?))
    }

    /// The flat board of this shape.
    pub fn from_grid(grid: Grid) -> Arc<Board> {
        let width = grid.width();
        let (mut neighbours, mut faces) = (Vec::new(), Vec::new());
        for index in 0..width * grid.height() {
            let (x, y) = grid.coordinates(Point::new(index));
            let around = [
                (x, y.wrapping_sub(1)),
                (x.wrapping_sub(1), y),
                (x + 1, y),
                (x, y + 1),
            ];
            let on_board = around.into_iter().filter_map(|(x, y)| grid.point(x, y));
            neighbours.push(on_board.map(Point::index).collect());
            if grid.point(x + 1, y + 1).is_some() {
                faces.push(vec![index, index + 1, index + width + 1, index + width]);
            }
        }
        Board::assemble(&neighbours, &faces, Some(grid), None)
    }

    /// A board from each point's neighbours and each face's points in order around it.
    ///
    /// Faces play no part in legality. They tell real eyes from false ones, and where the
    /// board's edge is.
    ///
    /// ```
    /// use ranka_rules::{Board, Colour, Game, RuleSet};
    ///
    /// let ring = Board::graph(&[vec![1, 3], vec![0, 2], vec![1, 3], vec![2, 0]], &[])?;
    /// let mut game = Game::new(ring.clone(), RuleSet::TrompTaylor.rules());
    /// for name in ["0", "1", "2"] {
    ///     game.play(ring.parse_move(name)?)?;
    /// }
    /// assert_eq!(game.prisoners()[Colour::Black], 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn graph(
        neighbours: &[Vec<usize>],
        faces: &[Vec<usize>],
    ) -> Result<Arc<Board>, BoardError> {
        if !(2..=Board::MAX_POINTS).contains(&neighbours.len()) {
            return Err(BoardError::Points(neighbours.len()));
        }
        let joined = |a: usize, b: usize| neighbours.get(a).is_some_and(|near| near.contains(&b));
        let distinct = |list: &[usize]| (0..list.len()).all(|i| !list[..i].contains(&list[i]));
        for (point, near) in neighbours.iter().enumerate() {
            let mutual = near
                .iter()
                .all(|&other| other != point && joined(other, point));
            if near.is_empty() || !mutual || !distinct(near) {
                return Err(BoardError::Neighbours(point));
            }
        }
        for (index, face) in faces.iter().enumerate() {
            let ring = (0..face.len()).all(|i| joined(face[i], face[(i + 1) % face.len()]));
            if face.len() < 3 || !ring || !distinct(face) {
                return Err(BoardError::Face(index));
            }
        }
        Ok(Board::assemble(neighbours, faces, None, None))
    }

    pub(crate) fn assemble(
        neighbours: &[Vec<usize>],
        faces: &[Vec<usize>],
        grid: Option<Grid>,
        surface: Option<Surface>,
    ) -> Arc<Board> {
        let mut faces_at = vec![Vec::new(); neighbours.len()];
        let mut across = vec![Vec::new(); neighbours.len()];
        for (index, face) in faces.iter().enumerate() {
            for (corner, &point) in face.iter().enumerate() {
                let far = (2..face.len() - 1).map(|step| face[(corner + step) % face.len()]);
                across[point]
                    .extend(far.map(|far| (faces_at[point].len() as u16, Point::new(far))));
                faces_at[point].push(index);
            }
        }
        Arc::new(Board {
            neighbours: Lists::new(neighbours, Point::new),
            faces: Lists::new(faces, Point::new),
            faces_at: Lists::new(&faces_at, |face| face),
            across: Lists::new(&across, |corner| corner),
            grid,
            surface,
        })
    }

    /// The number of points.
    #[inline]
    pub fn point_count(&self) -> usize {
        self.neighbours.len()
    }

    /// Every point, in order.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + Clone + use<> {
        (0..self.point_count()).map(Point::new)
    }

    /// The point with this index, if the board has it.
    pub fn point(&self, index: usize) -> Option<Point> {
        (index < self.point_count()).then(|| Point::new(index))
    }

    /// The points joined to this one by a line.
    #[inline]
    pub fn neighbours(&self, point: Point) -> &[Point] {
        self.neighbours.get(point.index())
    }

    /// Every face, as its points in order around it.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = &[Point]> {
        (0..self.faces.len()).map(|face| self.faces.get(face))
    }

    /// The faces that meet at this point.
    pub fn faces_at(&self, point: Point) -> impl ExactSizeIterator<Item = &[Point]> {
        self.faces_at
            .get(point.index())
            .iter()
            .map(|&face| self.faces.get(face))
    }

    /// The points that share a face with this one but are not next to it there (on a grid, its
    /// diagonals), each after its face's place in [`faces_at`](Board::faces_at).
    #[inline]
    pub(crate) fn across(&self, point: Point) -> &[(u16, Point)] {
        self.across.get(point.index())
    }

    /// Whether the point is on the board's edge: faces do not go all the way round it.
    #[inline]
    pub fn is_on_edge(&self, point: Point) -> bool {
        self.faces_at.get(point.index()).len() < self.neighbours(point).len()
    }

    /// The rows and columns, when this is a flat board.
    pub fn as_grid(&self) -> Option<Grid> {
        self.grid
    }

    /// The name and the places in space, when this board is a [`surface`](Board::surface).
    pub fn as_surface(&self) -> Option<&Surface> {
        self.surface.as_ref()
    }

    /// A point's name: `Q16` on a flat board, and its index on any other.
    pub fn name(&self, point: Point) -> String {
        self.grid
            .map_or_else(|| point.index().to_string(), |grid| grid.name(point))
    }

    /// A point's [`name`](Board::name), or `pass`.
    pub fn move_name(&self, played: Move) -> String {
        played
            .point()
            .map_or_else(|| "pass".to_owned(), |point| self.name(point))
    }

    /// The point with this [`name`](Board::name), in any case.
    pub fn parse_point(&self, text: &str) -> Result<Point, ParseMoveError> {
        let point = match self.grid {
            Some(grid) => grid.parse(text),
            None => text.parse().ok().and_then(|index| self.point(index)),
        };
        point.ok_or_else(|| ParseMoveError::new(text))
    }

    /// The move with this [`move_name`](Board::move_name), in any case.
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::Pass);
        }
        self.parse_point(text).map(Move::Place)
    }
}

/// Reads `19` or `9x13` (columns, then rows).
impl FromStr for Grid {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Grid, BoardError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Grid::new(width, height),
            _ => Err(BoardError::Notation(text.chars().take(40).collect())),
        }
    }
}

/// Writes `19` or `9x13`.
impl std::fmt::Display for Grid {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.width() == self.height() {
            write!(f, "{}", self.width())
        } else {
            write!(f, "{}x{}", self.width(), self.height())
        }
    }
}
