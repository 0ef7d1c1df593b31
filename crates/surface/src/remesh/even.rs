//! Brings a manifold of any fineness to triangles of one size, a few to each step of the board.
//!
//! Lengths here are in spacings: the side of a square with one point's share of the area.

use super::mend::fill_holes;
use super::skin::{Obstacle, Skin};
use super::vector::{Vector, least, normal, square};

const SHORTEST_EDGE: f64 = 0.2;
const LONGEST_EDGE: f64 = 0.48;
/// A narrower hole would be lost between the points.
const HOLE_WIDTH: f64 = 1.9;
/// A handle or limb that is shorter around than this cannot carry points.
const NECK_GIRTH: f64 = 0.8;
/// How far flipping an edge may move the surface.
const FLIP_DEPTH: f64 = 0.012;
/// Two triangles less flat than this are folded shut.
const FOLDED: f64 = -0.8;
/// A surface is rough if half of its edges are less flat than this.
const ROUGH: f64 = 0.96;
/// More triangles than this for each point mean that the surface is too tangled to follow.
const MOST_TRIANGLES: usize = 150;

/// The largest piece of a skin in even triangles, or None if it cannot be brought to that.
pub fn even(mut skin: Skin, points: usize, progress: &dyn Fn(f32)) -> Option<Skin> {
    let spacing_of = |skin: &Skin| (skin.area() / points as f64).sqrt();
    let (given, most) = (skin.slots(), points * MOST_TRIANGLES);
    let (mut spacing, mut left) = (spacing_of(&skin), given);
    // The finest detail goes first, so that no vertex travels far in one step.
    for share in [0.03, 0.06, 0.12, 0.2, 0.3, 0.5, 0.75, 1., 1.] {
        let report = |gone: usize| {
            progress(0.9 * (given.saturating_sub(left) + gone).min(given) as f32 / given as f32)
        };
        collapse_short(
            &mut skin,
            SHORTEST_EDGE * share * spacing,
            spacing,
            left <= most,
            &report,
        );
        left = skin.triangles().count();
        if left * 3 < skin.slots() {
            skin = skin.largest_piece();
        }
        // Roughness has area too, and loses it on the way.
        spacing = spacing_of(&skin);
    }
    skin = skin.largest_piece();
    fill_holes(&mut skin, HOLE_WIDTH * spacing);
    let mut settled = 0;
    for _ in 0..24 {
        let edges = (0..skin.slots() * 3).filter_map(|corner| skin.edge(corner));
        let longest = edges.map(|(a, b)| skin.length(a, b)).fold(0., f64::max);
        spacing = spacing_of(&skin);
        if skin.slots() > most || spacing < 1e-6 {
            return None;
        }
        split_long(&mut skin, (longest * 0.55).max(LONGEST_EDGE * spacing));
        flip_thin(&mut skin, FLIP_DEPTH * spacing);
        collapse_short(&mut skin, SHORTEST_EDGE * spacing, spacing, true, &|_| {});
        flip_thin(&mut skin, FLIP_DEPTH * spacing);
        skin = skin.largest_piece();
        settled += usize::from(longest < 2. * LONGEST_EDGE * spacing);
        if settled == 3 {
            break;
        }
    }
    fill_holes(&mut skin, HOLE_WIDTH * spacing);
    smooth_if_rough(&mut skin);
    (points * 2..most).contains(&skin.slots()).then_some(skin)
}

/// Takes the noise out of a scan, where it would pass for creases.
fn smooth_if_rough(skin: &mut Skin) {
    let is_bent = |&(a, b): &(usize, usize)| {
        let mut wings = skin.wings(a, b);
        wings
            .next()
            .zip(wings.next())
            .is_some_and(|(c, d)| skin.flatness([a, b], [c, d]) < ROUGH)
    };
    let edges = (0..skin.slots() * 3).filter_map(|corner| skin.edge(corner));
    if edges.filter(is_bent).count() * 2 < skin.slots() * 3 {
        return;
    }
    // Each step in is followed by one out, so that limbs keep their girth.
    for share in [0.6, -0.63].repeat(8) {
        let moved = |(vertex, &position): (usize, &Vector)| {
            let around = skin.wedges(vertex).flat_map(|wedge| wedge.ends);
            let middle = Vector::mean(around.map(|end| skin.positions[end]));
            if skin.is_border(vertex) {
                position
            } else {
                position.mix(middle, share)
            }
        };
        skin.positions = skin.positions.iter().enumerate().map(moved).collect();
    }
}

/// Collapses the edges shorter than `limit`, telling `report` how many triangles have gone.
fn collapse_short(
    skin: &mut Skin,
    limit: f64,
    spacing: f64,
    is_careful: bool,
    report: &dyn Fn(usize),
) {
    let mut gone = 0;
    for corner in 0..skin.slots() * 3 {
        if corner % (1 << 16) == 0 {
            report(gone);
        }
        let Some((a, b)) = skin.edge(corner) else {
            continue;
        };
        let squared = (skin.positions[a] - skin.positions[b]).squared();
        if squared >= square(limit) {
            continue;
        }
        match skin.obstacle(a, b) {
            None => {
                let place = meeting_place(skin, a, b, is_careful);
                let is_tiny = squared < square(SHORTEST_EDGE * spacing / 4.);
                let is_checked = is_careful && !is_tiny;
                if !is_checked || !(folds(skin, a, b, place) || folds(skin, b, a, place)) {
                    skin.collapse(a, b);
                    skin.positions[a] = place;
                    gone += 2;
                }
            }
            Some(Obstacle::Neck(c)) => {
                let girth = skin.length(a, b) + skin.length(b, c) + skin.length(c, a);
                if girth < (NECK_GIRTH * spacing).min(limit * 4.) {
                    skin.cut([a, b, c]);
                }
            }
            Some(Obstacle::Other) => {}
        }
    }
}

/// The place on an edge that is nearest to the planes and borders around both ends, so that
/// creases and corners stay where they are.
fn meeting_place(skin: &Skin, a: usize, b: usize, is_careful: bool) -> Vector {
    let (from, to) = (skin.positions[a], skin.positions[b]);
    let along = (to - from).unit();
    let off_planes = |vertex: usize| {
        let normals = skin
            .wedges(vertex)
            .map(|w| normal(skin.place([vertex, w.ends[0], w.ends[1]])));
        normals
            .map(|n| square(n.dot(along)) / n.squared().max(1e-60))
            .sum::<f64>()
    };
    // The rim of a plate with no thickness is in one plane with both sides, and so counts too.
    let off_border = |vertex: usize| {
        let is_rim = |&end: &usize| {
            let mut wings = skin.wings(vertex, end);
            wings
                .next()
                .zip(wings.next())
                .is_none_or(|(c, d)| skin.flatness([vertex, end], [c, d]) < FOLDED)
        };
        let sides = skin.neighbours(vertex).into_iter().filter(is_rim);
        let directions = sides.map(|end| (skin.positions[end] - skin.positions[vertex]).unit());
        directions
            .map(|side| side.cross(along).squared())
            .sum::<f64>()
    };
    let (hold_a, hold_b) = match (skin.is_border(a), skin.is_border(b)) {
        (true, false) => return from,
        (false, true) => return to,
        (true, true) => (off_border(a), off_border(b)),
        (false, false) if is_careful => {
            (off_planes(a) + off_border(a), off_planes(b) + off_border(b))
        }
        (false, false) => (off_planes(a), off_planes(b)),
    };
    // Squaring lets the sharper end win outright, and the constant centres a flat edge.
    let (hold_a, hold_b) = (square(hold_a) + 1e-4, square(hold_b) + 1e-4);
    from.mix(to, hold_b / (hold_a + hold_b))
}

/// Whether moving `vertex` to `place` turns over a triangle that outlives its edge to `other`.
fn folds(skin: &Skin, vertex: usize, other: usize, place: Vector) -> bool {
    skin.wedges(vertex)
        .filter(|w| !w.ends.contains(&other))
        .any(|wedge| {
            let [old, b, c] = skin.place([vertex, wedge.ends[0], wedge.ends[1]]);
            let before = normal([old, b, c]);
            let is_sliver = before.squared() < 1e-6 * square((b - c).squared());
            !is_sliver && before.dot(normal([place, b, c])) < 0.
        })
}

fn split_long(skin: &mut Skin, limit: f64) {
    for slot in 0..skin.slots() {
        let edges = (0..3).filter_map(|side| skin.edge(slot * 3 + side));
        let longest = least(edges, |&(a, b)| -skin.length(a, b));
        if let Some((a, b)) = longest.filter(|&(a, b)| skin.length(a, b) > limit) {
            skin.split(a, b);
        }
    }
}

/// Flips edges towards a Delaunay mesh, where that moves the surface by less than `depth`.
pub fn flip_thin(skin: &mut Skin, depth: f64) {
    for _ in 0..3 {
        let mut flips = 0;
        for corner in 0..skin.slots() * 3 {
            let Some((a, b)) = skin.edge(corner) else {
                continue;
            };
            let Some((_, c)) = skin.edge(corner / 3 * 3 + (corner + 1) % 3) else {
                continue;
            };
            let [from, to, left] = skin.place([a, b, c]);
            // Of two angles that add up to more than a straight one, one is obtuse.
            if (from - left).dot(to - left) >= 0. {
                continue;
            }
            let Some(d) = skin.wings(a, b).find(|&wing| wing != c) else {
                continue;
            };
            let right = skin.positions[d];
            let cosine = |at: Vector| (from - at).unit().dot((to - at).unit());
            let gap = (to - from)
                .cross(right - left)
                .unit()
                .dot(left - from)
                .abs();
            let is_flat = normal([from, left, right]).dot(normal([to, right, left])) > 0.;
            let is_sliver = left.nearest_on_segment(from, to).distance(left) < depth;
            let is_rim = || !is_sliver && skin.flatness([a, b], [c, d]) < FOLDED;
            if cosine(left) + cosine(right) < -0.02 && gap < depth && is_flat && !is_rim() {
                flips += usize::from(skin.flip([a, b], [c, d]));
            }
        }
        if flips == 0 {
            break;
        }
    }
}
