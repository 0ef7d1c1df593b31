//! Joins the vertices that lie at one place.

use foldhash::{HashMap, HashMapExt};

use crate::{Mesh, placing};

/// Vertices this near, as a share of the diagonal of the box round the model, are one point.
const TOLERANCE: f64 = 1e-6;
/// The side of a cell, in tolerances. A wider cell has fewer vertices near its walls, but can
/// be more crowded.
const CELL: f64 = 8.0;
const NONE: u32 = u32::MAX;

/// Points in the order of their first vertices, and each vertex's point.
pub struct Welding {
    /// Moved and scaled so that the model's box starts at the origin, with a diagonal of one.
    pub points: Vec<[f64; 3]>,
    /// Not to be asked about a vertex that no polygon uses.
    pub point_of: Vec<u32>,
}

/// Each vertex that a polygon uses joins an earlier point within the tolerance, or starts one.
pub fn weld(vertices: &[[f64; 3]], polygons: &Mesh, progress: &dyn Fn(f32)) -> Welding {
    let mut is_used = vec![false; vertices.len()];
    for &corner in polygons.polygons().flatten() {
        is_used[corner as usize] = true;
    }
    let used = || (0..vertices.len()).filter(|&vertex| is_used[vertex]);
    let [low, high] = placing::bounds(used().map(|vertex| vertices[vertex]));
    // Working in quarters and in shares of the longest side keeps huge numbers finite.
    let from_low =
        |position: [f64; 3]| [0, 1, 2].map(|axis| position[axis] / 4.0 - low[axis] / 4.0);
    let sides = from_low(high);
    let longest = sides.into_iter().fold(f64::MIN_POSITIVE, f64::max);
    let squares = sides.map(|side| (side / longest) * (side / longest));
    let diagonal = longest * squares.into_iter().sum::<f64>().sqrt().max(1.0);
    let mut cells = Cells {
        newest: HashMap::new(),
        earlier: Vec::new(),
        points: Vec::new(),
    };
    let mut point_of = vec![NONE; vertices.len()];
    for vertex in used() {
        if vertex % 65_536 == 0 {
            progress(vertex as f32 / vertices.len() as f32);
        }
        let position = from_low(vertices[vertex]).map(|value| value / diagonal);
        point_of[vertex] = cells.find(position).unwrap_or_else(|| cells.add(position));
    }
    let points = cells.points;
    Welding { points, point_of }
}

/// Points by the cell of space that they lie in.
struct Cells {
    newest: HashMap<[u32; 3], u32>,
    /// For each point, the one that was added to its cell before it.
    earlier: Vec<u32>,
    points: Vec<[f64; 3]>,
}

impl Cells {
    fn add(&mut self, position: [f64; 3]) -> u32 {
        let point = self.points.len() as u32;
        self.points.push(position);
        self.earlier.push(
            self.newest
                .insert(position.map(cell), point)
                .unwrap_or(NONE),
        );
        point
    }

    fn find(&self, position: [f64; 3]) -> Option<u32> {
        let own = position.map(cell);
        self.find_in(own, position).or_else(|| {
            let reach = |axis: usize| {
                cell(position[axis] - TOLERANCE)..cell(position[axis] + TOLERANCE) + 1
            };
            let near =
                reach(0).flat_map(|x| reach(1).flat_map(move |y| reach(2).map(move |z| [x, y, z])));
            near.filter(|&other| other != own)
                .find_map(|other| self.find_in(other, position))
        })
    }

    fn find_in(&self, cell: [u32; 3], position: [f64; 3]) -> Option<u32> {
        let mut point = *self.newest.get(&cell)?;
        while point != NONE {
            let other = self.points[point as usize];
            let [x, y, z] = [0, 1, 2].map(|axis| other[axis] - position[axis]);
            if x * x + y * y + z * z <= TOLERANCE * TOLERANCE {
                return Some(point);
            }
            point = self.earlier[point as usize];
        }
        None
    }
}

fn cell(coordinate: f64) -> u32 {
    (coordinate / (CELL * TOLERANCE)) as u32
}
