//! A closed surface around the input, as if it were dipped in wax that then shrank. It joins what
//! touches, stops up narrow holes, buries what is inside and thickens what is thin, whatever the
//! triangles are like.

use std::collections::BTreeMap;

use super::skin::Skin;
use super::soup::Soup;
use super::vector::{Vector, area, least, square};

/// The wax's thickness before it shrinks, in cells.
const THICKNESS: f64 = 2.6;
/// Distances are worked out this many cells around each sample.
const REACH: usize = 4;
/// The least thickness, in a model of size one.
const THINNEST: f64 = 0.004;
/// The radius that a wire is given, in steps of the board.
const WIRE_RADIUS: f64 = 0.9;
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

    /// Places on the input, in cells, at most one to a node.
    fn samples(&self, soup: &Soup) -> Vec<Vector> {
        let (mut is_sampled, mut samples) = (vec![false; self.size.iter().product()], Vec::new());
        let mut mark_line = |from: Vector, to: Vector| {
            for sample in steps(from.distance(to)).map(|share| from.mix(to, share)) {
                if !std::mem::replace(&mut is_sampled[self.index(node_near(sample))], true) {
                    samples.push(sample);
                }
            }
        };
        let positions: Vec<_> = soup
            .positions
            .iter()
            .map(|&point| (point - self.origin) / self.cell)
            .collect();
        let at = |vertex: u32| positions[vertex as usize];
        let wires = soup.wires.iter().map(|&[a, b]| [a, b, b]);
        let triangles = soup
            .triangles
            .iter()
            .copied()
            .chain(wires)
            .map(|[a, b, c]| [at(a), at(b), at(c)]);
        let cost = |t: [Vector; 3]| 4. * area(t) + 4. * (t[0].distance(t[1]) + t[0].distance(t[2]));
        // So many samples can only be of triangles heaped on each other, and some stand for all.
        let stride = 1 + (triangles.clone().map(cost).sum::<f64>() / MOST_SAMPLES) as usize;
        // Edges go first, so that the sharp ones keep their samples.
        for [a, b, c] in triangles.clone().step_by(stride) {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                mark_line(from, to);
            }
        }
        for [a, b, c] in triangles.step_by(stride).filter(|&t| area(t) > 0.2) {
            let turns = [[a, b, c], [b, c, a], [c, a, b]];
            let [tip, left, right] = least(turns, |t| t[1].distance(t[2])).unwrap_or(turns[0]);
            for share in steps(tip.distance(left).max(tip.distance(right))) {
                mark_line(tip.mix(left, share), tip.mix(right, share));
            }
        }
        samples
    }

    /// Each node's distance in cells from the nearest sample, up to `REACH`, and that sample.
    fn distances(&self, samples: &[Vector]) -> (Vec<f32>, Vec<u32>) {
        let nodes = self.size.iter().product();
        let (mut squares, mut nearest) = (vec![(REACH * REACH) as f32; nodes], vec![0; nodes]);
        for (number, &sample) in (0..).zip(samples) {
            let node = node_near(sample);
            let span = |axis: usize| node[axis] - REACH..node[axis] + REACH + 1;
            let gap = |axis: usize, step: usize| square(step as f64 - sample.0[axis]) as f32;
            for (y, z) in span(2).flat_map(|z| span(1).map(move |y| (y, z))) {
                let (row, off_row) = (self.index([0, y, z]), gap(1, y) + gap(2, z));
                for x in span(0) {
                    if off_row + gap(0, x) < squares[row + x] {
                        (squares[row + x], nearest[row + x]) = (off_row + gap(0, x), number);
                    }
                }
            }
        }
        (squares.into_iter().map(f32::sqrt).collect(), nearest)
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

fn node_near(Vector([x, y, z]): Vector) -> [usize; 3] {
    [(x + 0.5) as usize, (y + 0.5) as usize, (z + 0.5) as usize]
}

/// Shares from 0 to 1 that divide a length into steps of less than a cell.
fn steps(length: f64) -> impl Iterator<Item = f64> {
    let count = (length / 0.7) as usize + 1;
    (0..=count).map(move |step| step as f64 / count as f64)
}

pub struct Wrapping {
    pub skin: Skin,
    /// How thick the wax was before it shrank.
    pub thickness: f64,
    /// How far the skin is from the input.
    pub clearance: f64,
}

/// A wrapping at least this thick, of which the share `left` remains when it has shrunk. A model
/// made of wire is instead left thick enough for `points` points to go round it in rings.
pub fn wrap(soup: &Soup, mut thickness: f64, left: f64, points: usize) -> Wrapping {
    loop {
        let (wet, beneath, used) = dip(soup, thickness.max(THINNEST));
        let shrunk = |left: f64| {
            let mut skin = wet.clone();
            for (position, below) in skin.positions.iter_mut().zip(&beneath) {
                *position = below.mix(*position, left);
            }
            // Smooths away the grain of the grid.
            for vertex in (0..3).flat_map(|_| 0..beneath.len()) {
                let ends = skin
                    .wedges(vertex)
                    .map(|w| skin.positions[w.ends[0]] + skin.positions[w.ends[1]]);
                skin.positions[vertex] = Vector::mean(ends) / 2.;
            }
            Wrapping {
                skin,
                thickness: used,
                clearance: used * left,
            }
        };
        // A sheet keeps its area as the wax shrinks, and a wire loses it.
        let (wrapping, area) = (shrunk(left), wet.area());
        if wrapping.skin.area() >= area * (0.25 + 0.7 * left) {
            return wrapping;
        }
        let wanted = WIRE_RADIUS * (area / points as f64).sqrt();
        if used > 0.85 * wanted || used > 0.1 {
            return shrunk(1.);
        }
        thickness = used * square(wanted / used).min(3.);
    }
}

/// The wax's surface, the place on the input beneath each of its vertices, and its thickness, which
/// is as little more than `thickness` as memory allows.
fn dip(soup: &Soup, thickness: f64) -> (Skin, Vec<Vector>, f64) {
    let grid = Grid::around(soup, thickness / THICKNESS);
    let samples = grid.samples(soup);
    let (distances, nearest) = grid.distances(&samples);
    let outside = grid.outside(&distances);
    let (mut skin, mut crossings) = (Skin::new(Vec::new(), []), BTreeMap::new());
    let mut beneath = Vec::new();
    let mut crossing = |skin: &mut Skin, inner: usize, outer: usize| {
        *crossings.entry((inner, outer)).or_insert_with(|| {
            let (near, far) = (f64::from(distances[inner]), f64::from(distances[outer]));
            let share = ((THICKNESS - near) / (far - near).max(1e-6)).clamp(0.02, 0.98);
            let wet = grid.place(inner).mix(grid.place(outer), share);
            let below = samples
                .get(nearest[inner] as usize)
                .filter(|_| near <= THICKNESS);
            beneath.push(grid.origin + *below.unwrap_or(&wet) * grid.cell);
            skin.add_vertex(grid.origin + wet * grid.cell)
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
    (skin, beneath, grid.cell * THICKNESS)
}
