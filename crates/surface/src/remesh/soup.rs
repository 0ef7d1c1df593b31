//! The input as loose triangles in a box of size one, with nothing assumed of how they join.

use super::vector::{Vector, area, normal, scatter};
use crate::Mesh;

/// The most tests of a corner against an ear, for a whole mesh. Past it, polygons become fans.
const EAR_TESTS: usize = 50_000_000;

pub struct Soup {
    pub positions: Vec<Vector>,
    pub triangles: Vec<[u32; 3]>,
    /// The polygons of two points.
    pub wires: Vec<[u32; 2]>,
    pub area: f64,
    centre: Vector,
    size: f64,
}

impl Soup {
    /// None if the mesh has no area.
    pub fn new(mesh: &Mesh) -> Option<Soup> {
        let given = mesh.positions.iter().map(|p| Vector(p.map(f64::from)));
        let (low, high) = Vector::bounds(given.clone());
        let (centre, size) = (low.mix(high, 0.5), low.distance(high));
        let positions: Vec<_> = given.map(|point| (point - centre) / size).collect();
        let (mut triangles, mut wires, mut tests) = (Vec::new(), Vec::new(), EAR_TESTS);
        for polygon in mesh.polygons() {
            match *polygon {
                [] | [_] => {}
                [a, b] => wires.push([a, b]),
                [a, b, c] => triangles.push([a, b, c]),
                _ => triangulate(polygon, &positions, &mut tests, &mut triangles),
            }
        }
        triangles.retain(|[a, b, c]| a != b && b != c && c != a);
        let mut soup = Soup {
            positions,
            triangles,
            wires,
            area: 0.,
            centre,
            size,
        };
        soup.area = soup.triangles.iter().map(|&t| area(soup.corners(t))).sum();
        (soup.area > 0.).then_some(soup)
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [Vector; 3] {
        triangle.map(|vertex| self.positions[vertex as usize])
    }

    /// A position in the input's own coordinates.
    pub fn restore(&self, position: Vector) -> [f32; 3] {
        let most = f64::from(f32::MAX);
        (position * self.size + self.centre)
            .0
            .map(|value| value.clamp(-most, most) as f32)
    }

    /// About `count` places on the surface. Half are spread by area and half by triangle, so
    /// that thin limbs have their say.
    pub fn samples(&self, count: usize) -> Vec<Vector> {
        let (mut samples, mut due) = (Vec::new(), 0.);
        for &triangle in &self.triangles {
            let [a, b, c] = self.corners(triangle);
            let share = area([a, b, c]) / self.area + 1. / self.triangles.len() as f64;
            due += share * count as f64 / 2.;
            while (samples.len() as f64) < due {
                let seed = samples.len() as u64 * 2;
                samples.push(a.mix(b.mix(c, scatter(seed)), scatter(seed + 1).sqrt()));
            }
        }
        samples
    }
}

/// Cuts ears off a polygon until it is convex, and makes a fan of the rest.
fn triangulate(polygon: &[u32], positions: &[Vector], tests: &mut usize, out: &mut Vec<[u32; 3]>) {
    let place = |triangle: [u32; 3]| triangle.map(|vertex| positions[vertex as usize]);
    let fan = |ring: &[u32], index: usize| [ring[0], ring[index - 1], ring[index]];
    let up: Vector = (2..polygon.len())
        .map(|i| normal(place(fan(polygon, i))))
        .sum();
    let turn = |triangle: [u32; 3]| normal(place(triangle)).dot(up);
    let mut ring = polygon.to_vec();
    if (2..ring.len()).any(|index| turn(fan(&ring, index)) < 0.) {
        let (mut at, mut misses) = (0, 0);
        while ring.len() > 3 && misses < ring.len() && *tests >= ring.len() {
            let ear @ [a, b, c] = [0, 1, 2].map(|step| ring[(at + step) % ring.len()]);
            let is_inside = |&other: &u32| {
                let sides = [[a, b, other], [b, c, other], [c, a, other]];
                !ear.contains(&other) && sides.into_iter().all(|side| turn(side) >= 0.)
            };
            *tests -= ring.len();
            if turn(ear) > 0. && !ring.iter().any(is_inside) {
                out.push(ear);
                ring.remove((at + 1) % ring.len());
                misses = 0;
            } else {
                misses += 1;
            }
            at = (at + 1) % ring.len();
        }
    }
    out.extend((2..ring.len()).map(|index| fan(&ring, index)));
}
