//! Finds the connected pieces of a mesh, and keeps the largest.

use crate::{Mesh, placing};

pub struct Pieces {
    /// The piece with the most points among those that have a face, in a ball of radius one.
    pub largest: Mesh,
    pub count: usize,
    /// The points of every piece.
    pub points: usize,
}

/// `None` if no polygon has three corners. Of equal pieces, the one that starts first is kept.
pub fn find(points: &[[f64; 3]], polygons: &Mesh) -> Option<Pieces> {
    let piece_of = first_points(points.len(), polygons);
    let piece = |point: u32| piece_of[point as usize] as usize;
    let mut sizes = vec![0_usize; points.len()];
    for &first in &piece_of {
        sizes[first as usize] += 1;
    }
    let faces = polygons.polygons().filter(|polygon| polygon.len() > 2);
    let chosen = faces
        .map(|face| piece(face[0]))
        .max_by_key(|&first| (sizes[first], std::cmp::Reverse(first)))?;
    let (mut kept, mut number) = (Vec::new(), vec![0; points.len()]);
    for point in (0..points.len()).filter(|&point| piece(point as u32) == chosen) {
        number[point] = kept.len() as u32;
        kept.push(points[point]);
    }
    let mut largest = Mesh::default();
    let in_ball = placing::towards_unit_ball(&kept, placing::middle(&kept));
    largest.positions = in_ball
        .map(|position| position.map(|value| value as f32))
        .collect();
    for polygon in polygons
        .polygons()
        .filter(|polygon| piece(polygon[0]) == chosen)
    {
        largest.add_polygon(polygon.iter().map(|&point| number[point as usize]));
    }
    // A point alone is what is left of a face with no size.
    sizes.retain(|&size| size > 1);
    Some(Pieces {
        largest,
        count: sizes.len(),
        points: sizes.iter().sum(),
    })
}

/// For each point, the first point of its piece.
fn first_points(points: usize, polygons: &Mesh) -> Vec<u32> {
    fn follow(links: &mut [u32], mut point: u32) -> u32 {
        while links[point as usize] != point {
            links[point as usize] = links[links[point as usize] as usize];
            point = links[point as usize];
        }
        point
    }
    let mut links: Vec<u32> = (0..points as u32).collect();
    for pair in polygons.polygons().flat_map(|polygon| polygon.windows(2)) {
        let (a, b) = (follow(&mut links, pair[0]), follow(&mut links, pair[1]));
        links[a.max(b) as usize] = a.min(b);
    }
    (0..points as u32)
        .map(|point| follow(&mut links, point))
        .collect()
}
