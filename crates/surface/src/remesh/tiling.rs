//! The board as quads and triangles on the guide, with a measure of how far from a grid it is.

use std::ops::Deref;

use super::gather::Gathering;
use super::guide::{Feature, Guide, Spot};
use super::vector::{Vector, normal, square};

/// The costs of a point with one neighbour too many or too few, and of a triangle, beside those of
/// a side one step too long and of a corner with no angle, which are 1.
const ODD_POINT: f64 = 0.9;
const TRIANGLE: f64 = 0.6;
const TWIST: f64 = 2.;

/// Three or four points in order, either way round.
#[derive(Clone, Copy, PartialEq)]
pub struct Face {
    points: [usize; 4],
    count: usize,
}

impl Face {
    /// None unless there are three or four points, all different.
    pub fn new(points: impl IntoIterator<Item = usize>) -> Option<Face> {
        let mut face = Face {
            points: [0; 4],
            count: 0,
        };
        for point in points {
            if face.count == 4 || face.contains(&point) {
                return None;
            }
            face.points[face.count] = point;
            face.count += 1;
        }
        (face.count > 2).then_some(face)
    }

    /// The point at an index that may have gone round once.
    #[inline]
    fn at(&self, index: usize) -> usize {
        self.points[if index < self.count {
            index
        } else {
            index - self.count
        }]
    }

    /// The points in order, starting at `first`.
    pub fn from(self, first: usize) -> impl DoubleEndedIterator<Item = usize> {
        let start = self.iter().position(|&point| point == first).unwrap_or(0);
        (start..start + self.count).map(move |index| self.at(index))
    }

    /// The points before and after one.
    #[inline]
    pub fn beside(&self, point: usize) -> [usize; 2] {
        let index = self.iter().position(|&other| other == point).unwrap_or(0);
        [self.at(index + self.count - 1), self.at(index + 1)]
    }

    pub fn sides(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.count).map(move |index| (self[index], self.at(index + 1)))
    }

    pub fn reverse(&mut self) {
        self.points[..self.count].reverse();
    }
}

impl Deref for Face {
    type Target = [usize];
    #[inline]
    fn deref(&self) -> &[usize] {
        &self.points[..self.count]
    }
}

pub struct Tiling<'a> {
    pub guide: &'a Guide,
    pub spots: Vec<Spot>,
    /// The faces at each point. A point with none is no longer on the board.
    pub faces_at: Vec<Vec<Face>>,
    pub step: f64,
}

impl<'a> Tiling<'a> {
    pub fn new(guide: &'a Guide, gathering: &Gathering) -> Tiling<'a> {
        let skin = &gathering.skin;
        let (mut numbers, mut spots) = (vec![0; skin.positions.len()], Vec::new());
        for vertex in skin.vertices() {
            numbers[vertex] = spots.len();
            spots.push(gathering.spot(vertex));
        }
        let step = (skin.area() / skin.triangles().count() as f64 * 2.).sqrt();
        let mut tiling = Tiling {
            guide,
            faces_at: vec![Vec::new(); spots.len()],
            spots,
            step,
        };
        let faces = skin
            .triangles()
            .filter_map(|t| Face::new(t.map(|vertex| numbers[vertex])));
        tiling.replace(&[], &faces.collect::<Vec<_>>());
        tiling
    }

    pub fn replace(&mut self, old: &[Face], new: &[Face]) {
        for face in old {
            face.iter()
                .for_each(|&point| self.faces_at[point].retain(|other| other != face));
        }
        for face in new {
            face.iter()
                .for_each(|&point| self.faces_at[point].push(*face));
        }
    }

    pub fn points(&self) -> impl Iterator<Item = usize> {
        (0..self.spots.len()).filter(|&point| !self.faces_at[point].is_empty())
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        let first_at = |point: usize| {
            self.faces_at[point]
                .iter()
                .filter(move |face| face[0] == point)
        };
        self.points().flat_map(first_at).copied()
    }

    pub fn faces_on(&self, a: usize, b: usize) -> impl Iterator<Item = Face> {
        self.faces_at[a]
            .iter()
            .copied()
            .filter(move |face| face.beside(a).contains(&b))
    }

    pub fn position(&self, point: usize) -> Vector {
        self.spots[point].position
    }

    pub fn is_border(&self, point: usize) -> bool {
        self.spots[point].feature >= Feature::Border
    }

    pub fn degree(&self, point: usize) -> usize {
        self.faces_at[point].len() + usize::from(self.is_border(point))
    }

    /// Each neighbour, once for each face that it shares a side with.
    pub fn spokes(&self, point: usize) -> impl Iterator<Item = usize> + Clone {
        self.faces_at[point]
            .iter()
            .flat_map(move |face| face.beside(point))
    }

    /// Whether the faces at a point still join as a surface's do, with enough of them.
    pub fn is_sound(&self, point: usize) -> bool {
        let mut ends = 0;
        for spoke in self.spokes(point) {
            match self.spokes(point).filter(|&other| other == spoke).count() {
                1 => ends += 1,
                2 => {}
                _ => return false,
            }
        }
        if self.is_border(point) {
            ends == 2
        } else {
            ends == 0 && self.degree(point) > 2
        }
    }

    pub fn normal(&self, face: Face) -> Vector {
        let at = |index: usize| self.position(face.at(index));
        (at(2) - at(0)).cross(at(3) - at(1)).unit()
    }

    pub fn point_cost(&self, point: usize) -> f64 {
        let degree = self.degree(point) as f64;
        match self.spots[point].feature {
            _ if self.faces_at[point].is_empty() => 0.,
            Feature::Smooth | Feature::Crease => ODD_POINT * square(degree - 4.),
            Feature::Border => ODD_POINT * square(degree - 3.),
            Feature::CreaseCorner => ODD_POINT * (square(degree - 4.) - 1.).max(0.),
            Feature::BorderCorner => ODD_POINT * (square(degree - 3.) - 1.).max(0.),
        }
    }

    pub fn face_cost(&self, face: Face) -> f64 {
        let (count, up) = (face.len(), self.normal(face));
        let (mut cost, best_cosine) = if count == 3 {
            (TRIANGLE, 0.5)
        } else {
            (0., 0.)
        };
        let mut before = (self.position(face[0]) - self.position(face[count - 1])).unit();
        for (from, to) in face.sides() {
            let side = self.position(to) - self.position(from);
            let length = side.length().max(1e-100);
            let (length, side) = (length / self.step, side / length);
            cost += square(length - 1.) / length.clamp(0.1, 1.);
            cost += square(-before.dot(side) - best_cosine);
            cost += TWIST * square(side.dot(up));
            if before.cross(side).dot(up) < 0.1 {
                cost += 2.;
            }
            // A face that stands across the surface cuts a corner off it.
            let spot = self.spots[from];
            if spot.feature == Feature::Smooth {
                cost += square(1. - square(self.guide.normals[spot.anchor].dot(up))) / 2.;
            }
            before = side;
        }
        cost
    }

    /// The cosine of the bend between two faces on an edge: 1 if flat, -1 if folded shut.
    pub fn flatness(&self, a: usize, b: usize, faces: [Face; 2]) -> f64 {
        let [one, other] = faces.map(|face| {
            let centre = Vector::mean(face.iter().map(|&point| self.position(point)));
            normal([self.position(a), self.position(b), centre]).unit()
        });
        -one.dot(other)
    }

    /// Moves a point over the surface towards the middle of its neighbours.
    pub fn relax(&mut self, point: usize) {
        let (spot, mut pull, mut weight) = (self.spots[point], Vector::ZERO, 1e-100);
        let is_free = spot.feature == Feature::Smooth;
        for other in self.spokes(point) {
            let offset = self.position(other) - spot.position;
            // Long edges pull harder, which evens them out.
            let is_on_line = self.spots[other].feature != Feature::Smooth;
            let share = offset.length() * if is_free || is_on_line { 1. } else { 0.3 };
            pull += offset * share;
            weight += share;
        }
        let pull = pull / weight;
        // At the tip of a limb the pull is inwards, and following it would wear the limb away.
        let along = if is_free {
            pull.across(self.guide.normals[spot.anchor])
        } else {
            pull
        };
        let ease = if is_free {
            0.8 / (1. + square((pull - along).length() / self.step * 4.))
        } else {
            0.8
        };
        self.spots[point] = self.guide.slide(spot, spot.position + along * ease);
    }
}
