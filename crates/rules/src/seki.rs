//! The surrounded points that territory scoring does not count.
//!
//! Players often stop with neutral points unfilled, so touching one does not show a seki.
//! A seki is found as two opposing groups that touch while neither has two eyes.

use crate::regions::Regions;
use crate::{Board, ByColour, Colour, Point, Position};

/// An eye space this large holds two eyes whatever is in it.
const ALWAYS_TWO_EYES: usize = 7;

/// Takes false eyes that must be filled, and eyes in a seki, out of `owners`.
/// `living` is `played` without its dead stones; the false eyes are filled in it.
/// Returns the stones that live in seki.
pub(crate) fn withhold(
    played: &Position,
    living: &mut Position,
    owners: &mut [Option<Colour>],
) -> Vec<Point> {
    for colour in Colour::BOTH {
        loop {
            let mut forced = forced_connections(living, owners, colour);
            forced.retain(|&point| played.stone(point).is_none());
            if forced.is_empty() {
                break;
            }
            for point in forced {
                living.set(point, Some(colour));
                owners[point.index()] = None;
            }
        }
    }
    let board = living.board();
    // A group is all that a colour reaches through its stones, its territory and neutral points.
    let groups = ByColour::from_fn(|colour| {
        let opponent = Some(colour.other());
        Regions::of(board, |p| {
            living.stone(p) != opponent && owners[p.index()] != opponent
        })
    });
    let mut eyes = ByColour::from_fn(|colour| vec![0; groups[colour].pieces.len()]);
    for space in Regions::of(board, |point| owners[point.index()].is_some()).pieces {
        if let Some(colour) = owners[space[0].index()]
            && let Some(group) = groups[colour].index[space[0].index()]
        {
            eyes[colour][group] += eyes_in(played, &space);
        }
    }
    let is_short_of_eyes = |colour: Colour, point: Point| {
        groups[colour].index[point.index()].is_some_and(|group| eyes[colour][group] < 2)
    };
    let mut stones = Vec::new();
    for colour in Colour::BOTH {
        for group in &groups[colour].pieces {
            let mut around = group.iter().flat_map(|&point| board.neighbours(point));
            if is_short_of_eyes(colour, group[0])
                && around.any(|&near| is_short_of_eyes(colour.other(), near))
            {
                group.iter().for_each(|point| owners[point.index()] = None);
                stones.extend(group.iter().filter(|&&p| played.stone(p) == Some(colour)));
            }
        }
    }
    stones.sort_unstable();
    stones
}

/// The points of territory where `colour` must connect once the neutral points are filled: each
/// is the last liberty of some stones, and joins them to others.
fn forced_connections(living: &Position, owners: &[Option<Colour>], colour: Colour) -> Vec<Point> {
    let board = living.board();
    let is_own = |point: Point| living.stone(point) == Some(colour);
    // Stones that can join up on a neutral point, at no cost, are taken to have done so.
    let is_link = |point: Point| {
        let touching = board.neighbours(point).iter().filter(|&&near| is_own(near));
        living.stone(point).is_none() && owners[point.index()].is_none() && touching.count() >= 2
    };
    let units = Regions::of(board, |point| is_own(point) || is_link(point));
    let forced = |(unit, points): (usize, &Vec<Point>)| {
        let around = points.iter().flat_map(|&point| board.neighbours(point));
        let mut inside = around.filter(|near| owners[near.index()] == Some(colour));
        let &only = inside.next()?;
        let is_other = |&near: &Point| is_own(near) && units.index[near.index()] != Some(unit);
        let joins = board.neighbours(only).iter().any(is_other);
        (joins && inside.all(|&near| near == only)).then_some(only)
    };
    units.pieces.iter().enumerate().filter_map(forced).collect()
}

/// Whether an eye space is worth one eye or two to a defender who moves first.
fn eyes_in(played: &Position, space: &[Point]) -> usize {
    let is_empty = |point: &Point| played.stone(*point).is_none();
    if space.len() >= ALWAYS_TWO_EYES || (space.len() >= 5 && space.iter().all(is_empty)) {
        return 2;
    }
    let dividers: Vec<_> = space
        .iter()
        .filter(|&&p| divides(played.board(), space, p))
        .collect();
    if dividers.len() >= 2 || dividers.into_iter().any(is_empty) {
        2
    } else {
        1
    }
}

fn divides(board: &Board, space: &[Point], point: Point) -> bool {
    Regions::of(board, |other| other != point && space.contains(&other))
        .pieces
        .len()
        > 1
}
