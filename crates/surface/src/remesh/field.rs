//! Lays a square lattice over the guide. Each vertex holds a lattice in its own tangent plane, and
//! agrees with its neighbours first on the direction of the rows and then on where they lie, from
//! coarse to fine. This is the method of Jakob, Tarini, Panozzo and Sorkine-Hornung, "Instant
//! Field-Aligned Meshes" (2015).

use super::guide::{Feature, Guide};
use super::vector::{Vector, least, scattered_direction};

const TURNING_SWEEPS: usize = 10;
const SHIFTING_SWEEPS: usize = 8;

#[derive(Clone)]
struct Node {
    position: Vector,
    normal: Vector,
    area: f64,
    feature: Feature,
    /// The way that the feature runs.
    direction: Vector,
    neighbours: Vec<usize>,
    /// The node that this is part of, one level up.
    parent: usize,
}

/// The guide's vertices, then pairs of them, then pairs of pairs, and so on.
pub struct Levels(Vec<Vec<Node>>);

/// The direction of the rows at each node of each level.
pub struct Rows(Vec<Vec<Vector>>);

impl Levels {
    pub fn new(guide: &Guide) -> Levels {
        let node = |vertex: usize| Node {
            position: guide.skin.positions[vertex],
            normal: guide.normals[vertex],
            area: guide.area_at(vertex).max(1e-30),
            feature: guide.features[vertex],
            direction: guide.directions[vertex],
            neighbours: guide.neighbours[vertex].clone(),
            parent: 0,
        };
        let (mut levels, mut level) = (
            Vec::new(),
            (0..guide.normals.len()).map(node).collect::<Vec<_>>(),
        );
        while level.len() > 1 && levels.len() < 40 {
            let coarser = pair_up(&mut level);
            levels.push(std::mem::replace(&mut level, coarser));
        }
        levels.push(level);
        Levels(levels)
    }

    pub fn rows(&self, seed: u64) -> Rows {
        let mut levels: Vec<Vec<Vector>> = Vec::new();
        for (depth, nodes) in self.0.iter().rev().enumerate() {
            // Chance enters where the nodes first tell the shape's sides apart.
            let coarser = levels.last().filter(|_| depth > 3);
            let start = |(index, node): (usize, &Node)| {
                let inherited = coarser.map(|rows| rows[node.parent]);
                node.normal.tangent(match node.feature {
                    Feature::Smooth => {
                        inherited.unwrap_or(scattered_direction(seed << 20 | index as u64))
                    }
                    _ => node.direction,
                })
            };
            let mut rows: Vec<_> = nodes.iter().enumerate().map(start).collect();
            for (index, node) in (0..TURNING_SWEEPS).flat_map(|_| nodes.iter().enumerate()) {
                if node.feature != Feature::Smooth {
                    continue;
                }
                let (mut row, mut weight) = (rows[index], 0.);
                for &other in node
                    .neighbours
                    .iter()
                    .filter(|&&n| !nodes[n].feature.is_corner())
                {
                    let (ours, theirs) =
                        closest_rows(cross(row, node), cross(rows[other], &nodes[other]));
                    row = node.normal.tangent(ours * weight + theirs);
                    weight += 1.;
                }
                rows[index] = row;
            }
            levels.push(rows);
        }
        levels.reverse();
        Rows(levels)
    }

    /// For each vertex of the guide, the nearest point of a lattice with this step.
    pub fn sites(&self, rows: &Rows, step: f64) -> Vec<Vector> {
        let mut sites = Vec::new();
        for (nodes, rows) in self.0.iter().zip(&rows.0).rev() {
            let lattice = |index: usize, site: Vector| Lattice {
                site,
                axes: cross(rows[index], &nodes[index]),
                step,
            };
            let settle = |index: usize, site: Vector| {
                let Node {
                    position,
                    normal,
                    feature,
                    ..
                } = nodes[index];
                let offset = match feature {
                    Feature::Smooth => (site - position).across(normal),
                    _ if feature.is_corner() => Vector::ZERO,
                    _ => rows[index] * (site - position).dot(rows[index]),
                };
                lattice(index, position + offset).nearest(position)
            };
            let inherited = |node: &Node| sites.get(node.parent).copied().unwrap_or(node.position);
            sites = nodes
                .iter()
                .enumerate()
                .map(|(i, node)| settle(i, inherited(node)))
                .collect();
            for (index, node) in (0..SHIFTING_SWEEPS).flat_map(|_| nodes.iter().enumerate()) {
                let (mut site, mut weight) = (sites[index], 0.);
                for &other in &node.neighbours {
                    let between = meeting_of_planes(node, &nodes[other]);
                    let theirs = lattice(other, sites[other]).cell(between);
                    let our_lattice = lattice(index, site);
                    let pairs = theirs.map(|point| (our_lattice.nearest(point), point));
                    if let Some((ours, theirs)) = least(pairs, |pair| (pair.0 - pair.1).squared()) {
                        weight += 1.;
                        site = ours + (theirs - ours).across(node.normal) / weight;
                    }
                }
                sites[index] = settle(index, site);
            }
        }
        sites
    }
}

struct Lattice {
    site: Vector,
    axes: [Vector; 2],
    step: f64,
}

impl Lattice {
    /// The lattice point at or below a place that is moved `shift` steps along both axes.
    fn below(&self, place: Vector, shift: f64) -> Vector {
        // A cast rounds towards zero, so the count is made positive first.
        const FAR: f64 = 65_536.;
        let along = |axis: Vector| {
            let steps = (place - self.site).dot(axis) / self.step + shift;
            axis * ((f64::from((steps + FAR) as i32) - FAR) * self.step)
        };
        self.site + along(self.axes[0]) + along(self.axes[1])
    }

    fn nearest(&self, place: Vector) -> Vector {
        self.below(place, 0.5)
    }

    /// The four lattice points around a place.
    fn cell(&self, place: Vector) -> [Vector; 4] {
        let (first, x, y) = (
            self.below(place, 0.),
            self.axes[0] * self.step,
            self.axes[1] * self.step,
        );
        [first, first + x, first + y, first + x + y]
    }
}

fn cross(row: Vector, node: &Node) -> [Vector; 2] {
    [row, node.normal.cross(row)]
}

/// The arms of two crosses that point most nearly the same way.
fn closest_rows([a, b]: [Vector; 2], [c, d]: [Vector; 2]) -> (Vector, Vector) {
    let pairs = [(a, c), (a, d), (b, c), (b, d)];
    let (ours, theirs) = least(pairs, |pair| -pair.0.dot(pair.1).abs()).unwrap_or((a, c));
    (ours, theirs.towards(ours))
}

/// The place nearest to two nodes that lies in, or close to, both of their tangent planes.
fn meeting_of_planes(a: &Node, b: &Node) -> Vector {
    let (half, cosine) = ((b.position - a.position) * 0.5, a.normal.dot(b.normal));
    let (off_a, off_b) = (-half.dot(a.normal), half.dot(b.normal));
    let shift = a.normal * (off_a - cosine * off_b) + b.normal * (off_b - cosine * off_a);
    a.position + half + shift / (1.01 - cosine * cosine)
}

/// The next level up, in which neighbours that are small and face alike are one node.
fn pair_up(nodes: &mut [Node]) -> Vec<Node> {
    let mut pairs = Vec::new();
    for (a, node) in nodes.iter().enumerate() {
        for &b in node.neighbours.iter().filter(|&&b| a < b) {
            let likeness = node.normal.dot(nodes[b].normal).abs() + 0.01;
            pairs.push(((node.area + nodes[b].area) / (likeness * likeness), a, b));
        }
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut partners: Vec<_> = (0..nodes.len()).collect();
    for (_, a, b) in pairs {
        if partners[a] == a && partners[b] == b {
            partners.swap(a, b);
        }
    }
    let mut coarser = Vec::new();
    for (a, b) in partners.into_iter().enumerate().filter(|(a, b)| a <= b) {
        (nodes[a].parent, nodes[b].parent) = (coarser.len(), coarser.len());
        let (main, other) = if nodes[a].feature >= nodes[b].feature {
            (&nodes[a], &nodes[b])
        } else {
            (&nodes[b], &nodes[a])
        };
        let mut node = main.clone();
        if a != b {
            node.area += other.area;
            node.neighbours.extend(&other.neighbours);
        }
        if node.feature == Feature::Smooth {
            let share = other.area / (main.area + other.area);
            node.position = main.position.mix(other.position, share);
            node.normal = main
                .normal
                .mix(other.normal.towards(main.normal), share)
                .unit();
        }
        coarser.push(node);
    }
    for (index, node) in coarser.iter_mut().enumerate() {
        node.neighbours
            .iter_mut()
            .for_each(|near| *near = nodes[*near].parent);
        node.neighbours.retain(|&near| near != index);
        node.neighbours.sort_unstable();
        node.neighbours.dedup();
    }
    coarser
}
