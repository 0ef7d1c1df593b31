//! What a board must be, and how to choose among those that are.

use std::ops::RangeInclusive;

use super::layout::Layout;
use super::vector::{Vector, least, normal, scattered_direction, square};

const MOST_MEAN_DEGREE: f64 = 4.5;
/// No two points are nearer than this many mean edges.
const LEAST_ROOM: f64 = 0.3;
/// A point is hidden if it cannot be seen from any of this many directions.
const VIEWS: u64 = 40;

/// Whether a board keeps the promises that the way it was made does not already keep.
pub fn is_playable(layout: &Layout, counts: &RangeInclusive<usize>) -> bool {
    let (points, room) = (&layout.positions, square(LEAST_ROOM * layout.mean_edge()));
    let mut faces_at = vec![0; points.len()];
    layout
        .faces
        .iter()
        .flat_map(|face| face.iter())
        .for_each(|&point| faces_at[point] += 1);
    // A point with more neighbours than faces is on a border.
    let has_neighbours = |(near, &faces): (&Vec<usize>, &usize)| near.len() > faces.min(2);
    counts.contains(&points.len())
        && 2. * layout.edge_lengths().count() as f64 <= MOST_MEAN_DEGREE * points.len() as f64
        && layout.neighbours.iter().zip(&faces_at).all(has_neighbours)
        && (0..points.len()).all(|a| (0..a).all(|b| (points[a] - points[b]).squared() > room))
}

/// How much of the input lies away from every point: 0 if none, 1 if a tenth is a step too far.
/// A wrapping, which has some `clearance`, is meant to bury what is inside it.
pub fn neglect(layout: &Layout, samples: &[Vector], clearance: f64) -> f64 {
    let (step, normals) = (layout.mean_edge(), layout.normals());
    let excess = |&sample: &Vector| {
        let offsets = layout
            .positions
            .iter()
            .map(|&point| sample - point)
            .zip(&normals);
        let (offset, &up) = least(offsets, |(offset, _)| offset.squared())?;
        let is_buried = clearance > 0. && offset.dot(up) < -0.7 * offset.length();
        (!is_buried).then(|| ((offset.length() - clearance) / step - 0.75).clamp(0., 2.))
    };
    10. * samples.iter().filter_map(excess).sum::<f64>() / samples.len() as f64
}

/// The share of the points that the board itself hides from every side.
pub fn hidden(layout: &Layout) -> f64 {
    let (normals, step) = (layout.normals(), layout.mean_edge());
    let triangles: Vec<_> = layout.triangles().map(|t| (t, layout.place(t))).collect();
    let is_hidden = |&point: &usize| {
        let upright = [normals[point], -normals[point]].into_iter();
        upright
            .chain((0..VIEWS).map(scattered_direction))
            .all(|way| {
                let start = layout.positions[point] + way * (step * 0.01);
                triangles
                    .iter()
                    .any(|(t, corners)| !t.contains(&point) && is_hit(start, way, *corners))
            })
    };
    (0..normals.len()).filter(is_hidden).count() as f64 / normals.len() as f64
}

fn is_hit(start: Vector, way: Vector, corners: [Vector; 3]) -> bool {
    let (a, b, c) = (corners[0] - start, corners[1] - start, corners[2] - start);
    let side = normal([a, b, c]).dot(a);
    let passes = |from: Vector, to: Vector| from.cross(to).dot(way) * side > 0.;
    passes(a, b) && passes(b, c) && passes(c, a)
}
