//! Makes a manifold of loose triangles, and closes its small holes.

use super::skin::{Groups, Skin};
use super::soup::Soup;
use super::vector::Vector;

/// The triangles without their repeats, parted wherever more than two share an edge or two fans
/// share a vertex; and the length of the edges that were torn so.
pub fn manifold(soup: &Soup) -> (Skin, f64) {
    let triangles = soup
        .triangles
        .iter()
        .map(|t| t.map(|vertex| vertex as usize));
    let mut skin = Skin::new(soup.positions.clone(), triangles);
    let (mut wedges, mut spokes, mut torn) = (Vec::new(), Vec::new(), 0.);
    for vertex in 0..soup.positions.len() {
        wedges.clear();
        wedges.extend(skin.wedges(vertex).filter_map(|wedge| {
            let [a, b] = wedge.ends;
            (vertex < a.min(b)).then_some(([a.min(b), a.max(b)], wedge.corner))
        }));
        wedges.sort_unstable();
        for pair in wedges.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            skin.remove(pair[1].1 / 3);
        }
    }
    // Edges are judged by the vertices that they first had, so that both ends decide alike.
    let first_ends =
        |corner: usize| [1, 2].map(|step| soup.triangles[corner / 3][(corner + step) % 3]);
    let (mut corners, mut owners) = (Vec::new(), Vec::new());
    for vertex in 0..soup.positions.len() {
        corners.clear();
        corners.extend(skin.wedges(vertex).map(|wedge| wedge.corner));
        spokes.clear();
        for (index, &corner) in corners.iter().enumerate() {
            spokes.extend(first_ends(corner).map(|end| (end, index)));
        }
        spokes.sort_unstable();
        let mut fans = Groups::new(corners.len());
        for edge in spokes.chunk_by(|a, b| a.0 == b.0) {
            match *edge {
                [_] => {}
                [(_, one), (_, other)] => fans.join(one, other),
                _ => torn += skin.length(vertex, edge[0].0 as usize) / 2.,
            }
        }
        owners.clear();
        for (index, &corner) in corners.iter().enumerate() {
            let owner = match fans.find(index) {
                0 => vertex,
                fan if fan == index => skin.add_vertex(skin.positions[vertex]),
                fan => owners[fan],
            };
            owners.push(owner);
            if owner != vertex {
                skin.move_corner(corner, owner);
            }
        }
    }
    (skin, torn)
}

/// Fills every hole that fits in a box with a diagonal of `width`.
pub fn fill_holes(skin: &mut Skin, width: f64) {
    let mut along = vec![Vec::new(); skin.positions.len()];
    for vertex in skin.vertices().filter(|&vertex| skin.is_border(vertex)) {
        let mut ends: Vec<_> = skin.wedges(vertex).flat_map(|wedge| wedge.ends).collect();
        ends.sort_unstable();
        let single = ends.chunk_by(|a, b| a == b).filter(|same| same.len() == 1);
        along[vertex] = single.map(|same| same[0]).collect();
    }
    for start in 0..along.len() {
        let (mut rim, mut next) = (Vec::new(), Some(start));
        while let Some(vertex) = next {
            rim.push(vertex);
            let ends = std::mem::take(&mut along[vertex]);
            next = ends.into_iter().find(|&end| !along[end].is_empty());
        }
        let sides = || (0..rim.len()).map(|index| (rim[index], rim[(index + 1) % rim.len()]));
        let (low, high) = Vector::bounds(rim.iter().map(|&vertex| skin.positions[vertex]));
        if rim.len() > 2 && low.distance(high) < width {
            let centre = skin.add_vertex(Vector::mean(rim.iter().map(|&v| skin.positions[v])));
            sides().for_each(|(a, b)| skin.add([a, b, centre]));
        }
    }
}
