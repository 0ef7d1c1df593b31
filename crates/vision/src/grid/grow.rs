//! Growing lattices over the marks, from places where nine of them make a regular patch.

use std::collections::{BTreeSet, HashSet};

use glam::{IVec2, Mat2, Vec2};

use super::lattice::{Lattice, Sighting};
use super::marks::Marks;

/// How far a mark may be from a point, in cells.
const TOLERANCE: f32 = 0.33;
const FEWEST_POINTS: usize = 14;
const MOST_SEEDS: usize = 60;
const MOST_ROUNDS: usize = 40;

/// Sets of marks with their columns and rows, the largest first.
pub(super) fn grow(marks: &Marks, picture: Vec2) -> Vec<Vec<Sighting>> {
    let mut taken = vec![false; marks.all.len()];
    let (mut grown, mut seeds) = (Vec::<Members>::new(), 0);
    for start in 0..marks.all.len() {
        if taken[start] || seeds == MOST_SEEDS {
            continue;
        }
        if let Some(patch) = seed(marks, start) {
            seeds += 1;
            let members = spread(marks, patch, picture);
            members.iter().for_each(|&(_, mark)| taken[mark] = true);
            if members.len() >= FEWEST_POINTS {
                grown.push(members);
            }
        }
    }
    grown.sort_by_key(|members| std::cmp::Reverse(members.len()));
    // Many seeds grow into the same lattice, which would crowd out the others.
    taken.fill(false);
    grown.retain(|members| {
        let is_new =
            members.iter().filter(|&&(_, mark)| taken[mark]).count() * 10 < members.len() * 8;
        members.iter().for_each(|&(_, mark)| taken[mark] |= is_new);
        is_new
    });
    grown
        .iter()
        .map(|members| sightings(marks, members))
        .collect()
}

/// Points, and the marks at them.
type Members = Vec<(IVec2, usize)>;

fn sightings(marks: &Marks, members: &Members) -> Vec<Sighting> {
    let seen = |&(point, index): &(IVec2, usize)| {
        let mark = marks.all[index];
        Sighting {
            point,
            pixel: mark.pixel,
            stone: mark.stone,
            weight: mark.strength,
        }
    };
    members.iter().map(seen).collect()
}

fn seed(marks: &Marks, start: usize) -> Option<Members> {
    let middle = marks.all[start].pixel;
    let others = marks
        .near(middle, marks.largest_cell)
        .filter(|&other| other != start);
    let mut ways: Vec<Vec2> = others
        .map(|other| marks.all[other].pixel - middle)
        .collect();
    ways.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    ways.truncate(10);
    // Half the way between two opposite neighbours is a better step than the way to one.
    let mut steps = ways.iter().filter_map(|&way| {
        let opposite = ways
            .iter()
            .find(|&&other| (way + other).length() < way.length() * 0.3)?;
        Some((way - opposite) / 2.0)
    });
    let across = steps.next()?;
    let down = steps.find(|step| step.normalize().perp_dot(across.normalize()).abs() > 0.5)?;
    let axes = Mat2::from_cols(across, down * across.perp_dot(down).signum());
    let members: Members = around(IVec2::ZERO, 1)
        .filter_map(|point| {
            let expected = middle + axes * point.as_vec2();
            let mut near = marks.near(expected, down.length());
            let fits = |&mark: &usize| {
                (axes.inverse() * (marks.all[mark].pixel - expected)).length() < TOLERANCE
            };
            Some((point, near.find(fits)?))
        })
        .collect();
    (members.len() >= 8).then_some(members)
}

fn around(middle: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| middle + IVec2::new(x, y)))
}

fn spread(marks: &Marks, mut members: Members, picture: Vec2) -> Members {
    for _ in 0..MOST_ROUNDS {
        let Some(lattice) = Lattice::fit(&sightings(marks, &members), picture) else {
            break;
        };
        // A lattice that is well fixed can be followed across a gap.
        let reach = if members.len() < 30 { 1 } else { 2 };
        let frontier: BTreeSet<[i32; 2]> = members
            .iter()
            .flat_map(|&(point, _)| around(point, reach))
            .map(Into::into)
            .collect();
        let mut used = HashSet::new();
        let found = frontier.into_iter().filter_map(|point| {
            let mark = mark_at(marks, &lattice, point.into())?;
            used.insert(mark).then_some((point.into(), mark))
        });
        let found: Members = found.collect();
        if found.len() <= members.len() {
            break;
        }
        members = found;
    }
    members
}

fn mark_at(marks: &Marks, lattice: &Lattice, point: IVec2) -> Option<usize> {
    let place = point.as_vec2();
    let expected = lattice.pixel(place, lattice.stone_height / 2.0);
    let misses = marks
        .near(expected, marks.largest_cell * 0.45)
        .map(|index| {
            let mark = marks.all[index];
            (
                lattice
                    .offset(place, mark.stone * lattice.stone_height, mark.pixel)
                    .length(),
                index,
            )
        });
    let (miss, index) = misses.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (miss < TOLERANCE).then_some(index)
}

/// Seen from a corner, a cell's diagonal is shorter than its sides, and a lattice grows along it.
/// The board's own axes are those in which its points spread least.
pub(super) fn unsheared(sightings: &[Sighting]) -> Vec<Sighting> {
    let mut sightings = sightings.to_vec();
    for (axis, other) in [(0, 1), (1, 0), (0, 1), (1, 0)] {
        let places = || sightings.iter().map(|seen| seen.point.as_vec2());
        let middle = places().sum::<Vec2>() / sightings.len() as f32;
        let moments: Vec2 = places()
            .map(|at| (at - middle) * (at - middle)[other])
            .sum();
        let shear = (moments[axis] / moments[other]).round() as i32;
        for seen in &mut sightings {
            seen.point[axis] -= shear * seen.point[other];
        }
    }
    sightings
}
