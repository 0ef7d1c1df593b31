//! The built-in boards: their names and sizes.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use ranka_rules::{Board, BoardError, Grid, RuleSet};

use crate::{geometry, placing};

/// A family of built-in boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeKind {
    /// The size is the points along an edge.
    Cube,
    /// The cube of the same size, blown up into a ball.
    Sphere,
    /// The size is the points round the hole, and also round the tube.
    Torus,
    /// The size is the points round it, and also along it. Its ends are open.
    Cylinder,
    /// The size is the points across the band, which is six times as long.
    Mobius,
}

impl ShapeKind {
    /// The name before the colon, such as `cube`.
    pub const fn name(self) -> &'static str {
        match self {
            ShapeKind::Cube => "cube",
            ShapeKind::Sphere => "sphere",
            ShapeKind::Torus => "torus",
            ShapeKind::Cylinder => "cylinder",
            ShapeKind::Mobius => "mobius",
        }
    }

    /// The sizes that it comes in.
    pub const fn sizes(self) -> RangeInclusive<usize> {
        match self {
            ShapeKind::Cube | ShapeKind::Sphere => 3..=27,
            ShapeKind::Torus | ShapeKind::Cylinder => 3..=Grid::MAX_LINES,
            ShapeKind::Mobius => 3..=26,
        }
    }

    /// The size nearest to 361 points.
    pub const fn default_size(self) -> usize {
        match self {
            ShapeKind::Cube | ShapeKind::Sphere => 9,
            ShapeKind::Torus | ShapeKind::Cylinder => 19,
            ShapeKind::Mobius => 8,
        }
    }

    /// The size for a quick game, of under 100 points.
    pub const fn small_size(self) -> usize {
        match self {
            ShapeKind::Cube | ShapeKind::Sphere => 5,
            ShapeKind::Torus | ShapeKind::Cylinder => 9,
            ShapeKind::Mobius => 4,
        }
    }

    /// What the size counts, in words.
    pub const fn size_meaning(self) -> &'static str {
        match self {
            ShapeKind::Cube => "points along an edge",
            ShapeKind::Sphere => "points along a quarter turn",
            ShapeKind::Torus | ShapeKind::Cylinder => "points each way",
            ShapeKind::Mobius => "points across the band",
        }
    }

    fn named(text: &str) -> Option<ShapeKind> {
        let name = text.trim().to_lowercase().replace('ö', "o");
        Shape::KINDS.into_iter().find(|kind| kind.name() == name)
    }
}

/// Why text names no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseBoardError {
    /// Neither a flat size nor a shape.
    #[error(
        "{0:?} is not a board: write a size such as 19 or 9x13, or a shape: \
         cube:N, sphere:N, torus:N, cylinder:N or mobius:N"
    )]
    Unknown(String),
    /// A shape in a size that it does not come in.
    #[error(
        "{name}:N takes {} to {} {}, not {size:?}",
        .kind.sizes().start(), .kind.sizes().end(), .kind.size_meaning(), name = .kind.name()
    )]
    Size { kind: ShapeKind, size: String },
    /// A flat board with too few or too many lines.
    #[error(transparent)]
    Flat(BoardError),
}

/// A built-in board, such as `cube:9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    kind: ShapeKind,
    size: usize,
}

/// A shape cut open and laid flat. Its points are numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unrolled {
    pub width: usize,
    pub height: usize,
    /// Whether the last column is next to the first.
    pub wraps_across: bool,
    /// Whether the last row is next to the first.
    pub wraps_down: bool,
}

impl Shape {
    /// Every kind, in the order of the gallery.
    pub const KINDS: [ShapeKind; 5] = [
        ShapeKind::Cube,
        ShapeKind::Sphere,
        ShapeKind::Torus,
        ShapeKind::Cylinder,
        ShapeKind::Mobius,
    ];

    pub fn new(kind: ShapeKind, size: usize) -> Result<Shape, ParseBoardError> {
        if !kind.sizes().contains(&size) {
            let size = size.to_string();
            return Err(ParseBoardError::Size { kind, size });
        }
        Ok(Shape { kind, size })
    }

    /// The shape that a board is, whose name alone is not enough.
    pub fn of(board: &Board) -> Option<Shape> {
        let surface = board.as_surface()?;
        let shape: Shape = surface.name().parse().ok()?;
        if shape.to_string() != surface.name() || shape.point_count() != board.point_count() {
            return None;
        }
        let (positions, polygons) = shape.geometry();
        // Sines may differ in their last digit from one system to the next.
        let is_near = |(a, b): (&f32, &f32)| (a - b).abs() < 1e-3;
        let given = surface.positions().iter().flatten();
        let lies_there = given.zip(positions.iter().flatten()).all(is_near);
        let corners = surface
            .polygons()
            .map(|polygon| polygon.iter().map(|p| p.index()).collect::<Vec<_>>());
        (lies_there && corners.eq(polygons)).then_some(shape)
    }

    pub const fn kind(self) -> ShapeKind {
        self.kind
    }

    pub const fn size(self) -> usize {
        self.size
    }

    pub const fn point_count(self) -> usize {
        let size = self.size;
        match self.kind {
            ShapeKind::Cube | ShapeKind::Sphere => 6 * (size - 1) * (size - 1) + 2,
            ShapeKind::Torus | ShapeKind::Cylinder => size * size,
            ShapeKind::Mobius => geometry::MOBIUS_LENGTH * size * size,
        }
    }

    /// The board, which is named as the shape is written.
    pub fn board(self) -> Arc<Board> {
        let (positions, polygons) = self.geometry();
        Board::surface(&self.to_string(), positions, &polygons)
            .expect("every size in a kind's range is a board")
    }

    /// The flat board that a torus or a cylinder unrolls onto.
    pub fn unrolled(self) -> Option<Unrolled> {
        matches!(self.kind, ShapeKind::Torus | ShapeKind::Cylinder).then_some(Unrolled {
            width: self.size,
            height: self.size,
            wraps_across: true,
            wraps_down: self.kind == ShapeKind::Torus,
        })
    }

    /// The komi of an even game.
    pub fn komi(self, rules: RuleSet) -> f64 {
        crate::komi::of_shape(self, rules)
    }

    fn geometry(self) -> (Vec<[f32; 3]>, Vec<Vec<usize>>) {
        let (positions, polygons) = match self.kind {
            ShapeKind::Cube => geometry::cube(self.size),
            ShapeKind::Sphere => geometry::sphere(self.size),
            ShapeKind::Torus => geometry::torus(self.size),
            ShapeKind::Cylinder => geometry::cylinder(self.size),
            ShapeKind::Mobius => geometry::mobius(self.size),
        };
        (placing::in_unit_ball(&positions, [0.0; 3]), polygons)
    }
}

/// Reads `cube:9`, or `cube` for the default size, in any case.
impl FromStr for Shape {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Shape, ParseBoardError> {
        let excerpt = |text: &str| text.chars().take(40).collect();
        let (name, size) = text
            .split_once(':')
            .map_or((text, None), |(name, size)| (name, Some(size.trim())));
        let kind = ShapeKind::named(name).ok_or_else(|| ParseBoardError::Unknown(excerpt(text)))?;
        let Some(size) = size else {
            return Shape::new(kind, kind.default_size());
        };
        let number = size.parse().map_err(|_| ParseBoardError::Size {
            kind,
            size: excerpt(size),
        })?;
        Shape::new(kind, number)
    }
}

/// Writes `cube:9`, always with the size.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.kind.name(), self.size)
    }
}

/// The flat board (`19`, `9x13`) or built-in shape (`cube:9`, `sphere`) that the text names.
pub fn parse_board(text: &str) -> Result<Arc<Board>, ParseBoardError> {
    match text.parse::<Grid>() {
        Ok(grid) => Ok(Board::from_grid(grid)),
        Err(BoardError::Notation(_)) => text.parse().map(Shape::board),
        Err(error) => Err(ParseBoardError::Flat(error)),
    }
}
