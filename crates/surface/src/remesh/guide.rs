//! The even mesh that the board is laid on: its normals, borders and creases, and the way back
//! on to it for a point that has moved.

use super::skin::{Groups, Skin};
use super::vector::{Vector, area, least, normal};

/// The cosine of the angle between two triangles' normals, below which their edge is a crease.
const CREASE: f64 = 0.7;
/// Creases shorter than this many spacings are roughness.
const SHORTEST_CREASE: f64 = 2.5;
/// The cosine of a line's turn, below which it has a corner.
const CORNER: f64 = 0.65;

/// What a vertex lies on. Where two meet, the later kind stays put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Smooth,
    Crease,
    CreaseCorner,
    Border,
    BorderCorner,
}

impl Feature {
    pub fn is_corner(self) -> bool {
        matches!(self, Feature::CreaseCorner | Feature::BorderCorner)
    }
}

/// A place on the guide, and the vertex next to it.
#[derive(Clone, Copy)]
pub struct Spot {
    pub position: Vector,
    pub anchor: usize,
    pub feature: Feature,
}

pub struct Guide {
    pub skin: Skin,
    pub neighbours: Vec<Vec<usize>>,
    /// Each may point in or out.
    pub normals: Vec<Vector>,
    pub features: Vec<Feature>,
    /// The way that a crease or border runs at each vertex on one.
    pub directions: Vec<Vector>,
    /// The side of a square with one point's share of the area.
    pub spacing: f64,
    /// Each vertex's neighbours along creases or the border.
    lines: Vec<Vec<usize>>,
}

impl Guide {
    pub fn new(skin: Skin, points: usize) -> Guide {
        let vertices = 0..skin.positions.len();
        let spacing = (skin.area() / points as f64).sqrt();
        let neighbours: Vec<_> = vertices.clone().map(|v| skin.neighbours(v)).collect();
        let normals = vertices
            .clone()
            .map(|v| normal_at(&skin, v, &neighbours[v]))
            .collect();
        let lines = lines(&skin, &neighbours, spacing);
        let (features, directions) = vertices.map(|v| feature_at(&skin, &lines, v)).unzip();
        Guide {
            skin,
            neighbours,
            normals,
            features,
            directions,
            spacing,
            lines,
        }
    }

    pub fn area_at(&self, vertex: usize) -> f64 {
        let triangles = self
            .skin
            .wedges(vertex)
            .map(|w| [vertex, w.ends[0], w.ends[1]]);
        triangles.map(|t| area(self.skin.place(t))).sum::<f64>() / 3.
    }

    /// Slides a spot as near to `goal` as its feature lets it. It walks over the surface, and so
    /// never jumps to the other side of a thin plate.
    pub fn slide(&self, spot: Spot, goal: Vector) -> Spot {
        let (positions, mut anchor) = (&self.skin.positions, spot.anchor);
        if spot.feature.is_corner() {
            return Spot {
                position: positions[anchor],
                ..spot
            };
        }
        let is_free = spot.feature == Feature::Smooth;
        let ways = if is_free {
            &self.neighbours
        } else {
            &self.lines
        };
        let away = |vertex: &usize| (positions[*vertex] - goal).squared();
        while let Some(next) =
            least(ways[anchor].iter().copied(), away).filter(|v| away(v) < away(&anchor))
        {
            anchor = next;
        }
        let gap = |point: &Vector| (*point - goal).squared();
        let nearest = if is_free {
            let triangles = self
                .skin
                .wedges(anchor)
                .map(|w| [anchor, w.ends[0], w.ends[1]]);
            least(
                triangles.map(|t| goal.nearest_on_triangle(self.skin.place(t))),
                gap,
            )
        } else {
            let ends = ways[anchor].iter().map(|&end| positions[end]);
            least(
                ends.map(|end| goal.nearest_on_segment(positions[anchor], end)),
                gap,
            )
        };
        Spot {
            position: nearest.unwrap_or(positions[anchor]),
            anchor,
            ..spot
        }
    }
}

/// Walks around the vertex, since the triangles' own windings need not agree.
fn normal_at(skin: &Skin, vertex: usize, neighbours: &[usize]) -> Vector {
    let on_border = neighbours
        .iter()
        .find(|&&end| skin.wings(vertex, end).count() == 1);
    let mut at = *on_border.or(neighbours.first()).unwrap_or(&vertex);
    let (mut before, mut sum) = (vertex, Vector::ZERO);
    for _ in skin.wedges(vertex) {
        let Some(next) = skin.wings(vertex, at).find(|&wing| wing != before) else {
            break;
        };
        let [centre, from, to] = skin.place([vertex, at, next]);
        // The distance between two unit vectors stands in for the angle between them.
        sum += normal([centre, from, to]).unit()
            * (from - centre).unit().distance((to - centre).unit());
        (before, at) = (at, next);
    }
    // On a knife's edge the two sides cancel, and the way out is away from the neighbours.
    if sum.length() < 0.5 && on_border.is_none() {
        sum = neighbours
            .iter()
            .map(|&end| (skin.positions[vertex] - skin.positions[end]).unit())
            .sum();
    }
    if sum.squared() > 1e-20 {
        sum.unit()
    } else {
        Vector([0., 0., 1.])
    }
}

fn lines(skin: &Skin, neighbours: &[Vec<usize>], spacing: f64) -> Vec<Vec<usize>> {
    let count = neighbours.len();
    let (mut lines, mut creases, mut groups) =
        (vec![Vec::new(); count], Vec::new(), Groups::new(count));
    for (a, near) in neighbours.iter().enumerate() {
        for &b in near {
            let mut wings = skin.wings(a, b);
            let Some((c, d)) = wings.next().zip(wings.next()) else {
                lines[a].push(b);
                continue;
            };
            if a < b && skin.flatness([a, b], [c, d]) < CREASE {
                creases.push((a, b));
                groups.join(a, b);
            }
        }
    }
    let mut lengths = vec![0.; count];
    for &(a, b) in &creases {
        lengths[groups.find(a)] += skin.length(a, b);
    }
    for (a, b) in creases {
        if lengths[groups.find(a)] > SHORTEST_CREASE * spacing {
            for (from, to) in [(a, b), (b, a)]
                .into_iter()
                .filter(|edge| !skin.is_border(edge.0))
            {
                lines[from].push(to);
            }
        }
    }
    lines
}

fn feature_at(skin: &Skin, lines: &[Vec<usize>], vertex: usize) -> (Feature, Vector) {
    // Looking a few edges ahead tells a corner from a jagged line, and a branch from a stub.
    let ahead = |first: usize| {
        let (mut before, mut at) = (vertex, first);
        for _ in 0..2 {
            let heading = (skin.positions[at] - skin.positions[before]).unit();
            let turn = |next: &usize| {
                -(skin.positions[*next] - skin.positions[at])
                    .unit()
                    .dot(heading)
            };
            let onward = lines[at].iter().copied().filter(|&next| next != before);
            (before, at) = (at, least(onward, turn)?);
        }
        Some(at)
    };
    let heading = |end: usize| (skin.positions[end] - skin.positions[vertex]).unit();
    let arms = lines[vertex]
        .iter()
        .filter_map(|&end| Some((heading(end), heading(ahead(end)?))));
    let (direction, is_corner) = match arms.collect::<Vec<_>>()[..] {
        [] if !skin.is_border(vertex) => return (Feature::Smooth, Vector::ZERO),
        [] => (Vector::ZERO, false),
        [(near, _)] => (near, false),
        [(near, far), (other_near, other_far)] => {
            let is_corner = -near.dot(other_near) < CORNER && -far.dot(other_far) < CORNER;
            let is_straight = -near.dot(other_near) > 0.99;
            (
                if is_corner || is_straight {
                    near
                } else {
                    (far - other_far).unit()
                },
                is_corner,
            )
        }
        [(near, _), ..] => (near, true),
    };
    let feature = match (skin.is_border(vertex), is_corner) {
        (false, false) => Feature::Crease,
        (false, true) => Feature::CreaseCorner,
        (true, false) => Feature::Border,
        (true, true) => Feature::BorderCorner,
    };
    (feature, direction)
}
