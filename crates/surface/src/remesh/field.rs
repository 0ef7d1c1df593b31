//! Chooses the direction of the board's rows at every vertex of the guide. Each vertex holds a cross
//! in its tangent plane and turns it to match its neighbours', from coarse to fine, as in Jakob,
//! Tarini, Panozzo and Sorkine-Hornung, "Instant Field-Aligned Meshes" (2015).

use super::guide::{Feature, Guide};
use super::vector::{Vector, scattered_direction};

const TURNING_SWEEPS: usize = 14;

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

    /// The two directions of the rows at each vertex.
    pub fn crosses(&self, seed: u64) -> Vec<[Vector; 2]> {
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
                let ([along, across], mut sum) = (cross(rows[index], node), rows[index] * 0.5);
                for &other in node
                    .neighbours
                    .iter()
                    .filter(|&&n| !nodes[n].feature.is_corner())
                {
                    // The neighbour's arm that is most like one of ours, turned to be our row.
                    let [first, second] = cross(rows[other], &nodes[other]);
                    let (a, b) = (first.dot(along), first.dot(across));
                    let (c, d) = (second.dot(along), second.dot(across));
                    let (x, y) = if a.abs().max(b.abs()) >= c.abs().max(d.abs()) {
                        (a, b)
                    } else {
                        (c, d)
                    };
                    let (x, y) = if x.abs() >= y.abs() { (x, y) } else { (y, -x) };
                    sum += (along * x + across * y) * x.signum();
                }
                rows[index] = node.normal.tangent(sum);
            }
            levels.push(rows);
        }
        let rows = levels.pop().unwrap_or_default();
        rows.into_iter()
            .zip(&self.0[0])
            .map(|(row, node)| cross(row, node))
            .collect()
    }
}

fn cross(row: Vector, node: &Node) -> [Vector; 2] {
    [row, node.normal.cross(row)]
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
