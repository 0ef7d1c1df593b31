//! Turns welded polygons into those that a board can have, with exactly the same edges.

use foldhash::{HashSet, HashSetExt};

use crate::Mesh;

/// Polygons of distinct points, each once, and the number of their edges.
///
/// A polygon that passes a point twice is split there. An edge that is then the side of no
/// face is kept as a polygon of two points.
pub fn simple_rings(polygons: &Mesh, point_of: &[u32], points: usize) -> (Mesh, usize) {
    let (mut faces, mut lines) = (Mesh::default(), Vec::new());
    let (mut path, mut is_on_path) = (Vec::new(), vec![false; points]);
    let mut keep = |ring: &[u32]| match *ring {
        [] | [_] => {}
        [a, b] => lines.push(edge(a, b)),
        _ => faces.add_polygon(ring.iter().copied()),
    };
    for polygon in polygons.polygons() {
        // Coming back to the first corner closes the last ring like any other.
        for &vertex in polygon.iter().chain(polygon.first()) {
            let point = point_of[vertex as usize];
            if std::mem::replace(&mut is_on_path[point as usize], true) {
                let start = path.iter().rposition(|&other| other == point).unwrap_or(0);
                keep(&path[start..]);
                for left in path.drain(start + 1..) {
                    is_on_path[left as usize] = false;
                }
            } else {
                path.push(point);
            }
        }
        for left in path.drain(..) {
            is_on_path[left as usize] = false;
        }
    }
    let mut rings = without_repeats(&faces);
    drop(faces);
    let mut edges = Vec::new();
    for ring in rings.polygons() {
        let next = ring.iter().skip(1).chain(ring.first());
        edges.extend(ring.iter().zip(next).map(|(&a, &b)| edge(a, b)));
    }
    for list in [&mut edges, &mut lines] {
        list.sort_unstable();
        list.dedup();
    }
    lines.retain(|line| edges.binary_search(line).is_err());
    for &line in &lines {
        rings.add_polygon([(line >> 32) as u32, line as u32]);
    }
    (rings, edges.len() + lines.len())
}

fn edge(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

/// Drops each face that has been given before, from any corner and either way round.
fn without_repeats(faces: &Mesh) -> Mesh {
    let mut standard = Mesh::default();
    for face in faces.polygons() {
        let length = face.len();
        let start = (0..length).min_by_key(|&corner| face[corner]).unwrap_or(0);
        let is_forwards = face[(start + 1) % length] < face[(start + length - 1) % length];
        let step = |count| if is_forwards { count } else { length - count };
        standard.add_polygon((0..length).map(|count| face[(start + step(count)) % length]));
    }
    let (mut seen, mut kept) = (
        HashSet::with_capacity(faces.polygons().len()),
        Mesh::default(),
    );
    for (face, standard) in faces.polygons().zip(standard.polygons()) {
        if seen.insert(standard) {
            kept.add_polygon(face.iter().copied());
        }
    }
    kept
}
