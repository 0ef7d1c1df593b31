use std::sync::Arc;

use crate::{Board, BoardError, Point};

/// Where the points of a board that is no grid lie in space. The rules never ask.
#[derive(Debug, PartialEq)]
pub struct Surface {
    name: String,
    positions: Vec<[f32; 3]>,
    polygons: Vec<Vec<Point>>,
}

// Every position is finite.
impl Eq for Surface {}

impl Surface {
    /// The most corners that one polygon may have.
    pub const MAX_POLYGON_CORNERS: usize = 600;
    /// The most corners that the polygons may have in all.
    pub const MAX_CORNERS: usize = 65_536;
    /// The most that the squares of the polygons' numbers of corners may add up to.
    pub const MAX_CORNER_PAIRS: usize = 4_000_000;
    /// The most characters in a name.
    pub const MAX_NAME_CHARACTERS: usize = 200;

    /// What the board is called: `cube:9`, or the name of a model.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each point's place in space, by index.
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.positions
    }

    /// The polygons that [`Board::surface`] was given.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = &[Point]> {
        self.polygons.iter().map(Vec::as_slice)
    }
}

impl Board {
    /// A board in one piece, played on the corners of polygons and along their sides.
    ///
    /// A polygon lists distinct points in order around it. One of two points is a line that
    /// borders no face. Each point's neighbours come in the order of their indexes.
    ///
    /// ```
    /// let corners = vec![[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];
    /// let sides = [vec![0, 2, 1], vec![0, 1, 3], vec![1, 2, 3], vec![2, 0, 3]];
    /// let board = ranka_rules::Board::surface("tetrahedron", corners, &sides)?;
    /// assert!(board.points().all(|point| board.neighbours(point).len() == 3));
    /// # Ok::<(), ranka_rules::BoardError>(())
    /// ```
    pub fn surface(
        name: &str,
        positions: Vec<[f32; 3]>,
        polygons: &[Vec<usize>],
    ) -> Result<Arc<Board>, BoardError> {
        if name.chars().count() > Surface::MAX_NAME_CHARACTERS || name.contains(char::is_control) {
            return Err(BoardError::Name);
        }
        if !(2..=Board::MAX_POINTS).contains(&positions.len()) {
            return Err(BoardError::Points(positions.len()));
        }
        let is_lost = |position: &[f32; 3]| !position.iter().all(|value| value.is_finite());
        if let Some(point) = positions.iter().position(is_lost) {
            return Err(BoardError::Position(point));
        }
        let neighbours = neighbours_along(polygons, positions.len())?;
        if let Some(point) = first_unreached(&neighbours) {
            return Err(BoardError::Apart(point));
        }
        let faces: Vec<_> = polygons.iter().filter(|p| p.len() > 2).cloned().collect();
        let as_points = |polygon: &Vec<usize>| polygon.iter().map(|&i| Point::new(i)).collect();
        let surface = Surface {
            name: name.to_owned(),
            positions,
            polygons: polygons.iter().map(as_points).collect(),
        };
        Ok(Board::assemble(&neighbours, &faces, None, Some(surface)))
    }
}

fn neighbours_along(polygons: &[Vec<usize>], points: usize) -> Result<Vec<Vec<usize>>, BoardError> {
    let too_large = |polygon: &Vec<usize>| polygon.len() > Surface::MAX_POLYGON_CORNERS;
    let corners: usize = polygons.iter().map(Vec::len).sum();
    // A board lists, for each corner of a face, the corners across from it.
    let pairs = || polygons.iter().map(|p| p.len().pow(2)).sum::<usize>();
    if corners > Surface::MAX_CORNERS
        || polygons.iter().any(too_large)
        || pairs() > Surface::MAX_CORNER_PAIRS
    {
        return Err(BoardError::Corners);
    }
    let (mut neighbours, mut last_polygon) = (vec![Vec::new(); points], vec![None; points]);
    for (index, polygon) in polygons.iter().enumerate() {
        let mut is_new =
            |&point: &usize| point < points && last_polygon[point].replace(index) != Some(index);
        if polygon.len() < 2 || !polygon.iter().all(&mut is_new) {
            return Err(BoardError::Polygon(index));
        }
        for (corner, &point) in polygon.iter().enumerate() {
            let next = polygon[(corner + 1) % polygon.len()];
            neighbours[point].push(next);
            neighbours[next].push(point);
        }
    }
    for near in &mut neighbours {
        near.sort_unstable();
        near.dedup();
    }
    Ok(neighbours)
}

fn first_unreached(neighbours: &[Vec<usize>]) -> Option<usize> {
    let (mut reached, mut waiting) = (vec![false; neighbours.len()], vec![0]);
    while let Some(point) = waiting.pop() {
        if !std::mem::replace(&mut reached[point], true) {
            waiting.extend(&neighbours[point]);
        }
    }
    reached.iter().position(|&reached| !reached)
}
