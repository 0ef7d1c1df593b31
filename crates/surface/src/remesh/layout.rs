//! A finished board: numbered, wound, and with room for a stone at every point.

use super::soup::Soup;
use super::tiling::{Face, Tiling};
use super::vector::{Vector, least, normal, scattered_direction, square};
use crate::Mesh;

/// Points are moved until they are this many mean edges apart.
const ROOM: f64 = 0.45;

pub struct Layout {
    pub positions: Vec<Vector>,
    pub faces: Vec<Face>,
    pub neighbours: Vec<Vec<usize>>,
    /// Each point's number in the tiling.
    pub origins: Vec<usize>,
}

impl Layout {
    /// Numbers the points in rings that spread from the topmost. None if they are not one piece.
    pub fn new(tiling: &Tiling) -> Option<Layout> {
        let top = least(tiling.points(), |&point| -tiling.position(point).0[1])?;
        let (mut order, mut numbers) = (vec![top], vec![None; tiling.spots.len()]);
        numbers[top] = Some(0);
        for index in 0..tiling.points().count() {
            for next in tiling.spokes(*order.get(index)?) {
                if numbers[next].is_none() {
                    numbers[next] = Some(order.len());
                    order.push(next);
                }
            }
        }
        let renumber = |face: Face| Face::new(face.iter().filter_map(|&point| numbers[point]));
        let mut faces: Vec<_> = tiling.faces().filter_map(renumber).collect();
        faces.sort_by_key(|face| face.iter().copied().min());
        let mut neighbours = vec![Vec::new(); order.len()];
        for (a, b) in faces.iter().flat_map(|face| face.sides()) {
            if !neighbours[a].contains(&b) {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
        let positions = order.iter().map(|&point| tiling.position(point)).collect();
        let mut layout = Layout {
            positions,
            faces,
            neighbours,
            origins: order,
        };
        layout.wind();
        layout.thicken();
        layout.spread();
        Some(layout)
    }

    pub fn edge_lengths(&self) -> impl Iterator<Item = f64> {
        self.neighbours
            .iter()
            .enumerate()
            .flat_map(move |(a, near)| {
                near.iter()
                    .filter(move |&&b| a < b)
                    .map(move |&b| self.positions[a].distance(self.positions[b]))
            })
    }

    pub fn mean_edge(&self) -> f64 {
        self.edge_lengths().sum::<f64>() / self.edge_lengths().count() as f64
    }

    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        self.faces
            .iter()
            .flat_map(|face| (2..face.len()).map(|i| [face[0], face[i - 1], face[i]]))
    }

    pub fn place(&self, triangle: [usize; 3]) -> [Vector; 3] {
        triangle.map(|point| self.positions[point])
    }

    pub fn normals(&self) -> Vec<Vector> {
        let mut sums = vec![Vector::ZERO; self.positions.len()];
        for face in &self.faces {
            for &point in face.iter() {
                let [before, after] = face.beside(point);
                sums[point] += normal(self.place([before, point, after])).unit();
            }
        }
        sums.into_iter().map(Vector::unit).collect()
    }

    /// Winds the faces alike, as far as the surface allows, and anticlockwise from outside.
    fn wind(&mut self) {
        let mut faces_at = vec![Vec::new(); self.positions.len()];
        for (index, face) in self.faces.iter().enumerate() {
            face.iter().for_each(|&point| faces_at[point].push(index));
        }
        let (mut order, mut is_wound) = (vec![0], vec![false; self.faces.len()]);
        is_wound[0] = true;
        for turn in 0..self.faces.len() {
            let Some(&index) = order.get(turn) else { break };
            for (a, b) in self.faces[index].sides() {
                for &other in &faces_at[a] {
                    let [before, after] = self.faces[other].beside(a);
                    if (before == b || after == b) && !std::mem::replace(&mut is_wound[other], true)
                    {
                        if after == b {
                            self.faces[other].reverse();
                        }
                        order.push(other);
                    }
                }
            }
        }
        let centre = Vector::mean(self.positions.iter().copied());
        let volume = |t: [usize; 3]| normal(self.place(t)).dot(self.positions[t[0]] - centre);
        if self.triangles().map(volume).sum::<f64>() < 0. {
            self.faces.iter_mut().for_each(Face::reverse);
        }
    }

    /// Parts the two sides of a thin plate along their normals, which keeps both sides' rows.
    fn thicken(&mut self) {
        let (step, normals) = (self.mean_edge(), self.normals());
        let lift = |(&position, &up): (&Vector, &Vector)| {
            let mut lift = 0_f64;
            for (&other, &other_up) in self.positions.iter().zip(&normals) {
                if (position - other).squared() < square(0.9 * step) && up.dot(other_up) < -0.7 {
                    let depth = (position - other).dot((up - other_up).unit()) / step;
                    // Sides that face each other across a gap are not a plate.
                    if depth > -0.03 {
                        lift = lift.max((ROOM - depth) / 2.);
                    }
                }
            }
            position + up * (lift * step)
        };
        self.positions = self.positions.iter().zip(&normals).map(lift).collect();
    }

    /// Pushes apart the points that are still too near.
    fn spread(&mut self) {
        let room = ROOM * self.mean_edge();
        for _ in 0..20 {
            let mut is_done = true;
            for a in 0..self.positions.len() {
                for b in 0..a {
                    let offset = self.positions[a] - self.positions[b];
                    if offset.squared() < square(room * 0.95) {
                        let way = (offset + scattered_direction(a as u64) * (room * 1e-3)).unit();
                        let push = way * ((room - offset.length()) / 2.);
                        self.positions[a] += push;
                        self.positions[b] += -push;
                        is_done = false;
                    }
                }
            }
            if is_done {
                break;
            }
        }
    }

    pub fn to_mesh(&self, soup: &Soup) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.positions = self
            .positions
            .iter()
            .map(|&position| soup.restore(position))
            .collect();
        for face in &self.faces {
            mesh.add_polygon(face.iter().map(|&point| point as u32));
        }
        mesh
    }
}
