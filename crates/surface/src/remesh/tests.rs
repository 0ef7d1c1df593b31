use std::cell::RefCell;
use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use super::vector::{Vector, area, scatter};
use super::{RemeshError, remesh};
use crate::Mesh;

const POINTS: usize = 120;

/// A mesh of these polygons, with the corners that coincide welded.
fn welded(polygons: impl IntoIterator<Item = Vec<[f64; 3]>>) -> Mesh {
    let (mut mesh, mut numbers) = (Mesh::default(), BTreeMap::new());
    for polygon in polygons {
        let mut ring = Vec::new();
        for corner in polygon {
            let key = corner.map(|value| (value * 1e6 + 0.123).round() as i64);
            let number = *numbers.entry(key).or_insert_with(|| {
                mesh.positions.push(corner.map(|value| value as f32));
                mesh.positions.len() as u32 - 1
            });
            if !ring.contains(&number) {
                ring.push(number);
            }
        }
        mesh.add_polygon(ring);
    }
    mesh
}

/// The quads of a surface over the unit square.
fn patch(across: u32, down: u32, place: impl Fn(f64, f64) -> [f64; 3]) -> Vec<Vec<[f64; 3]>> {
    let corner = |x: u32, y: u32| {
        place(
            f64::from(x) / f64::from(across),
            f64::from(y) / f64::from(down),
        )
    };
    let quad = |(x, y)| {
        vec![
            corner(x, y),
            corner(x + 1, y),
            corner(x + 1, y + 1),
            corner(x, y + 1),
        ]
    };
    (0..across)
        .flat_map(|x| (0..down).map(move |y| (x, y)))
        .map(quad)
        .collect()
}

/// The outside of the blocks that `is_solid` picks from a box, each of them `size` large.
fn blocks(counts: [i32; 3], size: [f64; 3], is_solid: impl Fn([i32; 3]) -> bool) -> Mesh {
    let is_solid = |block: [i32; 3]| {
        (0..3).all(|axis| (0..counts[axis]).contains(&block[axis])) && is_solid(block)
    };
    let [width, height, depth] = counts;
    let all =
        (0..width * height * depth).map(|i| [i % width, i / width % height, i / width / height]);
    let mut quads = Vec::new();
    for block in all.filter(|&block| is_solid(block)) {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
            let mut next = block;
            next[axis] += 2 * side - 1;
            let corner = |u: f64, v: f64| {
                let offset = [f64::from(side), u, v];
                [0, 1, 2].map(|k| (f64::from(block[k]) + offset[(k + 3 - axis) % 3]) * size[k])
            };
            if !is_solid(next) {
                quads.extend(patch(1, 1, corner));
            }
        }
    }
    welded(quads)
}

fn cuboid(size: [f64; 3]) -> Mesh {
    blocks([1; 3], size, |_| true)
}

fn globe(u: f64, v: f64) -> [f64; 3] {
    [
        (PI * u).sin() * (TAU * v).cos(),
        (PI * u).cos(),
        (PI * u).sin() * (TAU * v).sin(),
    ]
}

/// A point of a flat section that is swept once round a circle.
fn swept(u: f64, out: f64, up: f64) -> [f64; 3] {
    [
        (1. + out) * (TAU * u).cos(),
        up,
        (1. + out) * (TAU * u).sin(),
    ]
}

fn torus(radius: f64) -> Mesh {
    welded(patch(60, 12, |u, v| {
        swept(u, radius * (TAU * v).cos(), radius * (TAU * v).sin())
    }))
}

struct Made {
    positions: Vec<Vector>,
    degrees: Vec<usize>,
    step: f64,
    border_edges: usize,
    /// The edges that both of their faces run along the same way.
    clashes: usize,
    /// Points less edges plus faces: 2 for a sphere, 0 for a torus.
    euler: i64,
    mesh: Mesh,
}

impl Made {
    fn share_of_degree_four(&self) -> f64 {
        self.degrees.iter().filter(|&&degree| degree == 4).count() as f64
            / self.degrees.len() as f64
    }

    /// The distance to the nearest point, in steps.
    fn steps_to(&self, place: [f64; 3]) -> f64 {
        let distances = self
            .positions
            .iter()
            .map(|point| point.distance(Vector(place)));
        distances.fold(f64::MAX, f64::min) / self.step
    }
}

/// Remeshes, and checks all that is promised of every board.
fn check(input: &Mesh, points: usize) -> Made {
    let heard = RefCell::new(Vec::new());
    let mesh = remesh(input, points, &|share| heard.borrow_mut().push(share)).unwrap();
    let heard = heard.into_inner();
    assert!(heard.is_sorted() && heard[0] >= 0. && heard.last() == Some(&1.));
    let count = mesh.positions.len();
    assert!(count.abs_diff(points) * 10 <= points, "{count} points");
    let rings: Vec<Vec<usize>> = mesh
        .polygons()
        .map(|p| p.iter().map(|&i| i as usize).collect())
        .collect();
    ranka_rules::Board::surface("one piece of simple rings", mesh.positions.clone(), &rings)
        .unwrap();

    let mut edges = BTreeMap::<_, Vec<bool>>::new();
    for ring in &rings {
        assert!(matches!(ring.len(), 3 | 4));
        for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            edges.entry((a.min(b), a.max(b))).or_default().push(a < b);
        }
    }
    let positions: Vec<_> = mesh
        .positions
        .iter()
        .map(|p| Vector(p.map(f64::from)))
        .collect();
    let (mut degrees, mut least_degrees, mut step) = (vec![0; count], vec![3; count], 0.);
    for (&(a, b), faces) in &edges {
        assert!(faces.len() <= 2);
        step += positions[a].distance(positions[b]) / edges.len() as f64;
        for end in [a, b] {
            degrees[end] += 1;
            least_degrees[end] = least_degrees[end].min(faces.len() + 1);
        }
    }
    assert!(edges.len() * 4 <= count * 9, "mean degree above 4.5");
    assert!(
        degrees
            .iter()
            .zip(least_degrees)
            .all(|(&degree, least)| degree >= least)
    );
    assert!((0..count).all(|a| (0..a).all(|b| positions[a].distance(positions[b]) > 0.29 * step)));
    Made {
        positions,
        degrees,
        step,
        border_edges: edges.values().filter(|faces| faces.len() == 1).count(),
        clashes: edges
            .values()
            .filter(|faces| faces.len() == 2 && faces[0] == faces[1])
            .count(),
        euler: (count + rings.len()) as i64 - edges.len() as i64,
        mesh,
    }
}

#[test]
fn cube_of_eight_vertices_becomes_a_perfect_grid() {
    let made = check(&cuboid([1.; 3]), 361);
    assert_eq!(made.degrees.len(), 386);
    assert_eq!(
        made.degrees.iter().filter(|&&degree| degree != 4).count(),
        8
    );
    assert!(made.steps_to([1.; 3]) < 0.01);
}

#[test]
fn faces_wound_at_random_come_out_alike_and_outwards() {
    let mut quads = patch(30, 40, globe);
    (0..)
        .zip(&mut quads)
        .filter(|(seed, _)| scatter(*seed) < 0.5)
        .for_each(|(_, quad)| quad.reverse());
    let made = check(&welded(quads), POINTS);
    assert_eq!((made.euler, made.clashes, made.border_edges), (2, 0, 0));
    assert!(made.share_of_degree_four() > 0.8);
    assert!(
        made.positions
            .iter()
            .all(|point| (point.length() - 1.).abs() < 0.03)
    );
    let [a, b, c] = [0, 1, 2].map(|corner| made.positions[made.mesh.polygon(0)[corner] as usize]);
    assert!(a.cross(b).dot(c) > 0.);
}

#[test]
fn fewest_and_most_points_are_met() {
    for points in [*crate::Model::POINTS.start(), *crate::Model::POINTS.end()] {
        assert_eq!(check(&torus(0.5), points).euler, 0);
    }
}

#[test]
fn mobius_band_keeps_its_twist_and_border() {
    let band = patch(40, 3, |u, v| {
        swept(u, (v - 0.5) * (PI * u).cos(), (v - 0.5) * (PI * u).sin())
    });
    let made = check(&welded(band), POINTS);
    assert!(made.euler == 0 && made.border_edges > 30 && made.clashes > 0);
}

#[test]
fn klein_bottle_passes_through_itself() {
    let bottle = patch(40, 21, |u, v| {
        let (x, y, (sine, cosine)) = (
            (TAU * v).sin() / 2.,
            (2. * TAU * v).sin() / 2.,
            (PI * u).sin_cos(),
        );
        swept(u, cosine * x - sine * y, sine * x + cosine * y)
    });
    assert_eq!(check(&welded(bottle), POINTS).border_edges, 0);
}

#[test]
fn concave_polygon_keeps_its_notch() {
    let outline = [
        (3, 3),
        (2, 3),
        (2, 1),
        (1, 1),
        (1, 3),
        (0, 3),
        (0, 0),
        (3, 0),
    ];
    let made = check(
        &welded([outline
            .map(|(x, y)| [f64::from(x), f64::from(y), 0.])
            .to_vec()]),
        POINTS,
    );
    assert!(
        made.euler == 1 && made.steps_to([1.5, 2.5, 0.]) > 1.5 && made.steps_to([0., 3., 0.]) < 0.1
    );
}

#[test]
fn thin_plate_keeps_its_outline_and_parts_its_sides() {
    let made = check(&cuboid([1., 0.001, 0.7]), POINTS);
    assert_eq!(made.euler, 2);
    for place in [
        [0., 0., 0.],
        [1., 0., 0.7],
        [0.5, 0., 0.],
        [0.5, 0., 0.7],
        [1., 0., 0.35],
    ] {
        assert!(made.steps_to(place) < 0.7, "{place:?}");
    }
}

#[test]
fn slivers_around_crowded_vertices_are_evened_out() {
    let can = patch(3, 2000, |u, v| {
        let radius = f64::from(u > 0. && u < 1.);
        [
            radius * (TAU * v).cos(),
            3. * f64::from(u > 0.5),
            radius * (TAU * v).sin(),
        ]
    });
    let made = check(&welded(can), POINTS);
    assert!(made.euler == 2 && made.share_of_degree_four() > 0.75);
}

#[test]
fn tiny_handles_take_no_points() {
    let sieve = blocks([41, 1, 41], [1., 4., 1.], |[x, _, z]| {
        x % 4 != 2 || z % 4 != 2
    });
    assert_eq!(check(&sieve, POINTS).euler, 2);
}

#[test]
fn pinholes_are_closed_and_a_wide_opening_is_kept() {
    let quads = (0..).zip(patch(40, 60, |u, v| globe(0.3 + 0.7 * u, v)));
    let made = check(
        &welded(
            quads
                .filter(|(seed, _)| scatter(*seed) > 0.03)
                .map(|pair| pair.1),
        ),
        POINTS,
    );
    assert_eq!(made.euler, 1);
}

#[test]
fn noise_is_not_taken_for_shape() {
    let mut mesh = welded(patch(60, 80, globe));
    for (seed, position) in (0..).zip(&mut mesh.positions) {
        *position = position.map(|value| value * (1. + 0.15 * scatter(seed) as f32));
    }
    assert!(check(&mesh, POINTS).share_of_degree_four() > 0.7);
}

#[test]
fn sheets_that_share_an_edge_are_all_kept() {
    let rims = [[1., 0.], [-0.5, 0.9], [-0.5, -0.9]];
    let fins = rims
        .iter()
        .flat_map(|&[x, z]| patch(2, 2, move |u, v| [u * x, v, u * z]));
    let made = check(&welded(fins), POINTS);
    assert!(rims.iter().all(|&[x, z]| made.steps_to([x, 0.5, z]) < 1.));
}

#[test]
fn parts_joined_by_a_line_are_both_kept() {
    let ball = |x: f64| {
        patch(10, 12, move |u, v| {
            (Vector(globe(u, v)) + Vector([0., x, 0.])).0
        })
    };
    let line = vec![vec![[0., 1., 0.], [0., 1.3, 0.]]];
    let made = check(&welded([ball(0.), ball(2.3), line].concat()), POINTS);
    assert!(made.steps_to([0., -1., 0.]) < 1. && made.steps_to([0., 3.3, 0.]) < 1.);
}

#[test]
fn wire_is_thickened_into_a_tube() {
    let made = check(&torus(0.002), 200);
    assert!(made.euler == 0 && made.share_of_degree_four() > 0.7);
}

#[test]
fn needle_with_almost_no_area_gives_a_board() {
    let made = check(
        &welded([vec![[0.; 3], [1., 1., 1.], [1., 1., 1.000_01]]]),
        POINTS,
    );
    assert!(made.steps_to([0.; 3]) < 2. && made.steps_to([1.; 3]) < 2.);
}

#[test]
fn heaps_of_random_triangles_give_boards() {
    for (seed, count) in [(1_u64, 3), (2, 20), (3, 400)] {
        let corner = |index: u64| [0, 1, 2].map(|axis| scatter(seed << 20 | index << 2 | axis));
        let triangle = |index: u64| {
            [
                index / 2,
                index / 2 + 1,
                (scatter(index) * count as f64) as u64,
            ]
            .map(corner)
            .to_vec()
        };
        let made = check(&welded((0..count * 2).map(triangle)), 60);
        let has_area =
            |ring: &[u32]| area([0, 1, 2].map(|k| made.positions[ring[k] as usize])) > 0.;
        assert!(made.mesh.polygons().all(has_area));
    }
}

#[test]
fn faces_with_no_area_are_refused() {
    let line = welded([vec![[0.; 3], [1., 0., 0.], [2., 0., 0.]]]);
    for mesh in [line, Mesh::default()] {
        assert_eq!(remesh(&mesh, POINTS, &|_| {}), Err(RemeshError::NoArea));
    }
}

/// The same on every platform. It changes with any change of method, and is then written anew.
#[test]
fn board_has_a_fixed_fingerprint() {
    let steps = blocks([4, 3, 3], [1., 0.9, 1.3], |[x, y, z]| x + y + z < 5);
    let mesh = check(&steps, POINTS).mesh;
    let bits = mesh.positions.iter().flatten().map(|value| value.to_bits());
    let words = bits.chain(mesh.polygons().flatten().copied());
    let fingerprint = words.fold(0_u32, |sum, word| sum.wrapping_mul(31).wrapping_add(word));
    assert_eq!(fingerprint, 2_105_962_287);
}
