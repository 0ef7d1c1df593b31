//! From what a client asks for to a board, and from a board to what a client is shown.

use std::{
    collections::HashSet,
    fmt::Display,
    sync::{Arc, OnceLock},
};

use ranka_rules::{Board, BoardError, Grid, Point, Surface};
use ranka_surface::{Shape, ShapeKind};

use crate::{
    Refusal,
    wire::{
        BoardChoice, BoardInfo, CustomSurface, ErrorCode, ShapeInfo, ShapeSize, Shapes,
        SurfaceInfo, Unrolled, index,
    },
};

/// Leaves room in a title for what is said of the game.
const MAX_TITLED_NAME_CHARACTERS: usize = 100;
pub(crate) const UNNAMED: &str = "Model";

fn refuse(cause: impl Display) -> Refusal {
    let message = format!("That board cannot be used: {cause}.");
    Refusal::new(ErrorCode::BadSettings, message)
}

pub(crate) fn named(name: &str) -> Result<Arc<Board>, Refusal> {
    ranka_surface::parse_board(name).map_err(refuse)
}

impl BoardChoice {
    /// Whether it can only be a flat board's size, which costs little to build or to refuse.
    pub fn is_flat(&self) -> bool {
        matches!(self, BoardChoice::Named(name) if name.starts_with(|first: char| first.is_ascii_digit()))
    }
}

/// A board, and what clients are shown of it once one has asked.
#[derive(Clone, Debug)]
pub(crate) struct Furnished {
    pub board: Arc<Board>,
    pub info: Arc<OnceLock<BoardInfo>>,
}

impl Furnished {
    pub fn new(board: Arc<Board>) -> Furnished {
        Furnished {
            board,
            info: Arc::default(),
        }
    }

    /// All games share one of each usual size, which would else be most of what a game takes.
    pub fn flat(grid: Grid) -> Furnished {
        static SQUARES: [OnceLock<Furnished>; 20] = [const { OnceLock::new() }; 20];
        let build = || Furnished::new(Board::from_grid(grid));
        let shared = SQUARES
            .get(grid.width())
            .filter(|_| grid.width() == grid.height());
        shared.map_or_else(build, |shared| shared.get_or_init(build).clone())
    }
}

pub(crate) fn chosen(choice: &BoardChoice) -> Result<Arc<Board>, Refusal> {
    match choice {
        BoardChoice::Named(name) => named(name),
        BoardChoice::Custom(surface) => custom(surface),
    }
}

fn custom(surface: &CustomSurface) -> Result<Arc<Board>, Refusal> {
    let widen = |list: &Vec<u32>| list.iter().map(|&point| point as usize).collect();
    let mut polygons: Vec<Vec<usize>> = surface.faces.iter().map(widen).collect();
    let neighbours: Vec<Vec<usize>> = surface.neighbours.iter().flatten().map(widen).collect();
    polygons.extend(lines_without_faces(&polygons, &neighbours));
    let name = surface.name.as_deref().unwrap_or(UNNAMED);
    let board = Board::surface(name, surface.positions.clone(), &polygons).map_err(refuse)?;
    if surface.neighbours.is_some() {
        check_neighbours(&board, neighbours)?;
    }
    Ok(board)
}

fn lines_without_faces(faces: &[Vec<usize>], neighbours: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut sides = HashSet::new();
    for face in faces {
        let ends = face.iter().zip(face.iter().cycle().skip(1));
        sides.extend(ends.map(|(&a, &b)| [a.min(b), a.max(b)]));
    }
    let lists = neighbours.iter().enumerate();
    let lines = lists.flat_map(|(point, near)| near.iter().map(move |&other| [point, other]));
    let is_new = |line: &[usize; 2]| {
        line[0] < line[1] && line[1] < neighbours.len() && !sides.contains(line)
    };
    lines.filter(is_new).map(Vec::from).collect()
}

fn check_neighbours(board: &Board, given: Vec<Vec<usize>>) -> Result<(), Refusal> {
    if given.len() != board.point_count() {
        return Err(refuse("it needs one list of neighbours for each position"));
    }
    for (point, mut near) in board.points().zip(given) {
        near.sort_unstable();
        if !board.neighbours(point).iter().map(|p| p.index()).eq(near) {
            return Err(refuse(BoardError::Neighbours(point.index())));
        }
    }
    Ok(())
}

/// What lists call a board. A model's own name might pass for a size or a shape.
pub(crate) fn short_name(board: &Board) -> String {
    let flat = board.as_grid().map(|grid| grid.to_string());
    flat.or_else(|| Shape::of(board).map(|shape| shape.to_string()))
        .unwrap_or_else(|| "model".to_owned())
}

/// How a game's title begins: `9×9`, or `Cube, 386 points,`.
pub(crate) fn title_opening(board: &Board) -> String {
    if let Some(grid) = board.as_grid() {
        return format!("{}×{}", grid.width(), grid.height());
    }
    let name = match Shape::of(board).map(Shape::kind) {
        Some(ShapeKind::Cube) => "Cube",
        Some(ShapeKind::Sphere) => "Globe",
        Some(ShapeKind::Torus) => "Torus",
        Some(ShapeKind::Cylinder) => "Cylinder",
        Some(ShapeKind::Mobius) => "Möbius band",
        None => board.as_surface().map_or("", Surface::name).trim(),
    };
    let name = if name.is_empty() { UNNAMED } else { name };
    let points = board.point_count();
    format!("{name:.MAX_TITLED_NAME_CHARACTERS$}, {points} points,")
}

/// The flat board or built-in shape of this name.
pub fn board_info(name: &str) -> Result<BoardInfo, Refusal> {
    named(name).map(|board| BoardInfo::new(&board))
}

/// Every built-in shape, in every size.
pub fn shapes() -> Shapes {
    let size = |shape: Shape| ShapeSize {
        board: shape.to_string(),
        size: shape.size() as u32,
        points: shape.point_count() as u32,
    };
    let info = |kind: ShapeKind| ShapeInfo {
        kind: kind.name().to_owned(),
        sizes: kind
            .sizes()
            .flat_map(|n| Shape::new(kind, n))
            .map(size)
            .collect(),
        default_size: kind.default_size() as u32,
        small_size: kind.small_size() as u32,
    };
    Shapes {
        shapes: Shape::KINDS.map(info).into(),
    }
}

impl BoardInfo {
    pub(crate) fn new(board: &Board) -> BoardInfo {
        let grid = board.as_grid();
        let star_points = grid.map(|grid| grid.star_points()).unwrap_or_default();
        BoardInfo {
            name: short_name(board),
            width: grid.map_or(0, |grid| grid.width() as u32),
            height: grid.map_or(0, |grid| grid.height() as u32),
            star_points: indexes(&star_points),
            point_names: board.points().map(|point| board.name(point)).collect(),
            surface: board
                .as_surface()
                .map(|surface| surface_info(board, surface)),
        }
    }
}

fn surface_info(board: &Board, surface: &Surface) -> SurfaceInfo {
    let unrolled = Shape::of(board).and_then(Shape::unrolled);
    SurfaceInfo {
        name: surface.name().to_owned(),
        positions: surface.positions().to_vec(),
        faces: board.faces().map(indexes).collect(),
        neighbours: board
            .points()
            .map(|p| indexes(board.neighbours(p)))
            .collect(),
        unrolled: unrolled.map(|flat| Unrolled {
            width: flat.width as u32,
            height: flat.height as u32,
            wraps_across: flat.wraps_across,
            wraps_down: flat.wraps_down,
        }),
    }
}

fn indexes(points: &[Point]) -> Vec<u32> {
    points.iter().copied().map(index).collect()
}
