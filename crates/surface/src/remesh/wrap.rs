//! A closed surface at a small distance around the input, as if it were dipped in wax. It joins
//! what touches, buries what is inside and thickens what is thin, whatever the triangles are like.

use std::collections::BTreeMap;

use super::skin::Skin;
use super::soup::Soup;
use super::vector::{Vector, area, least};

/// The wax's thickness, in cells. Less would leave gaps between the samples.
const THICKNESS: f64 = 1.5;
/// Distances are worked out this many cells around each sample.
const REACH: usize = 3;
const MOST_NODES: f64 = 3e6;
const MOST_SAMPLES: f64 = 2e7;
/// A cube as six tetrahedra. A corner's bits say along which axes it lies from the first.
const TETRAHEDRA: [[usize; 4]; 6] = [
    [0, 1, 3, 7],
    [0, 1, 5, 7],
    [0, 2, 3, 7],
    [0, 2, 6, 7],
    [0, 4, 5, 7],
    [0, 4, 6, 7],
];

struct Grid {
    origin: Vector,
    cell: f64,
    size: [usize; 3],
}

impl Grid {
    fn around(soup: &Soup, mut cell: f64) -> Grid {
        let (low, high) = Vector::bounds(soup.positions.iter().copied());
        let margin = REACH as f64 + 1.;
        loop {
            let size = (high - low)
                .0
                .map(|extent| extent / cell + 2. * margin + 2.);
            if size.iter().product::<f64>() <= MOST_NODES {
                let origin = low - Vector([margin * cell; 3]);
                return Grid {
                    origin,
                    cell,
                    size: size.map(|nodes| nodes as usize),
                };
            }
            cell *= 1.1;
        }
    }

    fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        x + self.size[0] * (y + self.size[1] * z)
    }

    fn node(&self, index: usize) -> [usize; 3] {
        let [width, height, _] = self.size;
        [
            index % width,
            index / width % height,
            index / width / height,
        ]
    }

    fn place(&self, index: usize) -> Vector {
        Vector(self.node(index).map(|step| step as f64))
    }

    /// Each node's distance from the input in cells, up to `REACH`.
    fn distances(&self, soup: &Soup) -> Vec<f32> {
        let nodes = self.size.iter().product();
        let (mut is_sampled, mut squares) =
            (vec![false; nodes], vec![(REACH * REACH) as f32; nodes]);
        let mut mark = |sample: Vector| {
            let node = sample.0.map(|value| (value + 0.5) as usize);
            if std::mem::replace(&mut is_sampled[self.index(node)], true) {
                return;
            }
            let span = |axis: usize| node[axis] - REACH..=node[axis] + REACH;
            for (y, z) in span(2).flat_map(|z| span(1).map(move |y| (y, z))) {
                for x in span(0) {
                    let offset = Vector([x as f64, y as f64, z as f64]) - sample;
                    let known = &mut squares[self.index([x, y, z])];
                    *known = known.min(offset.squared() as f32);
                }
            }
        };
        let in_cells = |t: [u32; 3]| {
            soup.corners(t)
                .map(|point| (point - self.origin) / self.cell)
        };
        let wires = soup.wires.iter().map(|&[a, b]| [a, b, b]);
        let triangles = soup.triangles.iter().copied().chain(wires).map(in_cells);
        let cost = |t: [Vector; 3]| 4. * area(t) + 2. * (t[0].distance(t[1]) + t[0].distance(t[2]));
        // So many samples can only be of triangles heaped on each other, and some stand for all.
        let stride = 1 + (triangles.clone().map(cost).sum::<f64>() / MOST_SAMPLES) as usize;
        for [a, b, c] in triangles.step_by(stride) {
            let turns = [[a, b, c], [b, c, a], [c, a, b]];
            let [tip, left, right] = least(turns, |t| t[1].distance(t[2])).unwrap_or(turns[0]);
            for share in steps(tip.distance(left).max(tip.distance(right))) {
                let (from, to) = (tip.mix(left, share), tip.mix(right, share));
                steps(from.distance(to)).for_each(|share| mark(from.mix(to, share)));
            }
        }
        squares.into_iter().map(f32::sqrt).collect()
    }

    /// Which nodes can be reached from afar without touching the wax.
    fn outside(&self, distances: &[f32]) -> Vec<bool> {
        let (mut outside, mut waiting) = (vec![false; distances.len()], vec![0_u32]);
        let strides = [1, self.size[0], self.size[0] * self.size[1]];
        outside[0] = true;
        while let Some(node) = waiting.pop() {
            // A step off one side lands on the other, and both are outside.
            let node = node as usize;
            for next in strides
                .into_iter()
                .flat_map(|s| [node + s, node.wrapping_sub(s)])
            {
                if distances
                    .get(next)
                    .is_some_and(|&d| f64::from(d) > THICKNESS)
                    && !outside[next]
                {
                    outside[next] = true;
                    waiting.push(next as u32);
                }
            }
        }
        outside
    }
}

/// Shares from 0 to 1 that divide a length into steps of less than a cell.
fn steps(length: f64) -> impl Iterator<Item = f64> {
    let count = (length / 0.7) as usize + 1;
    (0..=count).map(move |step| step as f64 / count as f64)
}

/// The wrapping, and its distance from the input, which is `thickness` or as little more as
/// memory allows.
pub fn wrap(soup: &Soup, thickness: f64) -> (Skin, f64) {
    let grid = Grid::around(soup, thickness / THICKNESS);
    let distances = grid.distances(soup);
    let outside = grid.outside(&distances);
    let (mut skin, mut crossings) = (Skin::new(Vec::new(), []), BTreeMap::new());
    let mut crossing = |skin: &mut Skin, inner: usize, outer: usize| {
        *crossings.entry((inner, outer)).or_insert_with(|| {
            let (near, far) = (f64::from(distances[inner]), f64::from(distances[outer]));
            let share = ((THICKNESS - near) / (far - near).max(1e-6)).clamp(0.02, 0.98);
            skin.add_vertex(
                grid.origin + grid.place(inner).mix(grid.place(outer), share) * grid.cell,
            )
        })
    };
    let offsets: [usize; 8] =
        std::array::from_fn(|bits| grid.index([bits & 1, bits >> 1 & 1, bits >> 2]));
    for cube in 0..outside.len() - offsets[7] {
        if offsets
            .iter()
            .all(|offset| outside[cube + offset] == outside[cube])
        {
            continue;
        }
        for tetrahedron in TETRAHEDRA {
            let mut nodes = tetrahedron.map(|corner| cube + offsets[corner]);
            nodes.sort_by_key(|&node| outside[node]);
            let cuts: &[[(usize, usize); 3]] = match nodes.iter().filter(|&&n| !outside[n]).count()
            {
                1 => &[[(0, 1), (0, 2), (0, 3)]],
                2 => &[[(0, 2), (0, 3), (1, 3)], [(0, 2), (1, 3), (1, 2)]],
                3 => &[[(0, 3), (1, 3), (2, 3)]],
                _ => &[],
            };
            for cut in cuts {
                let triangle =
                    cut.map(|(inner, outer)| crossing(&mut skin, nodes[inner], nodes[outer]));
                skin.add(triangle);
            }
        }
    }
    // Smooths away the grain of the grid.
    for vertex in (0..4).flat_map(|_| 0..crossings.len()) {
        let around = skin.wedges(vertex).flat_map(|wedge| wedge.ends);
        skin.positions[vertex] = Vector::mean(around.map(|end| skin.positions[end]));
    }
    (skin, grid.cell * THICKNESS)
}
