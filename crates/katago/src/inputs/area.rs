//! Whose each point would be if the game ended now, with no stones taken off by agreement but
//! those that are dead for certain.
//!
//! `Position::unconditional_owners` is close kin. The networks need its variant for rules with
//! suicide, and large eyes as well.

use ranka_rules::{Colour, Point, Position};

pub(super) type Owners = Vec<Option<Colour>>;

/// The connected pieces of the points that `belongs` accepts.
fn pieces(position: &Position, belongs: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    let board = position.board();
    let mut open: Vec<bool> = board.points().map(belongs).collect();
    let mut pieces = Vec::new();
    for start in board.points() {
        if !std::mem::take(&mut open[start.index()]) {
            continue;
        }
        let (mut piece, mut done) = (vec![start], 0);
        while let Some(&point) = piece.get(done) {
            piece.extend(
                board
                    .neighbours(point)
                    .iter()
                    .filter(|near| std::mem::take(&mut open[near.index()])),
            );
            done += 1;
        }
        pieces.push(piece);
    }
    pieces
}

/// A piece of the board that one colour's stones cut off.
struct Region {
    points: Vec<Point>,
    walls: Vec<Point>,
    /// The chains that can never be denied a liberty here.
    vital_to: Vec<Point>,
    inner_points: usize,
    is_walled_by_the_living: bool,
}

impl Region {
    fn new(position: &Position, colour: Colour, suicide: bool, points: Vec<Point>) -> Region {
        let (mut walls, mut vital_to, mut inner_points) = (Vec::new(), None::<Vec<Point>>, 0);
        for &point in &points {
            let around = position.board().neighbours(point).iter();
            let heads = around
                .filter(|&&near| position.stone(near) == Some(colour))
                .map(|&near| position.chain_head(near));
            let known = walls.len();
            walls.extend(heads);
            let here = &walls[known..];
            inner_points += usize::from(here.is_empty());
            if suicide || position.stone(point).is_none() {
                vital_to
                    .get_or_insert_with(|| here.to_vec())
                    .retain(|head| here.contains(head));
            }
        }
        let mut vital_to = vital_to.unwrap_or_default();
        vital_to.sort_unstable();
        vital_to.dedup();
        Region {
            points,
            is_walled_by_the_living: !walls.is_empty(),
            walls,
            vital_to,
            inner_points,
        }
    }
}

pub(super) fn owners(position: &Position, suicide: bool) -> Owners {
    let mut owners: Owners = position
        .board()
        .points()
        .map(|point| position.stone(point))
        .collect();
    let mut certain = Vec::new();
    for colour in Colour::BOTH {
        let regions = pieces(position, |point| position.stone(point) != Some(colour)).into_iter();
        let mut regions: Vec<_> = regions
            .map(|points| Region::new(position, colour, suicide, points))
            .collect();
        strike_out_the_mortal(&mut regions, owners.len());
        for region in regions.iter().filter(|region| !region.walls.is_empty()) {
            let is_empty = region
                .points
                .iter()
                .all(|&point| position.stone(point).is_none());
            if region.is_walled_by_the_living && (is_empty || region.inner_points < 2) {
                certain.extend(region.points.iter().map(|&point| (point, colour)));
            } else if is_empty {
                region
                    .points
                    .iter()
                    .for_each(|point| owners[point.index()] = Some(colour));
            }
        }
    }
    certain
        .into_iter()
        .for_each(|(point, colour)| owners[point.index()] = Some(colour));
    owners
}

/// Benson's algorithm.
fn strike_out_the_mortal(regions: &mut [Region], points: usize) {
    loop {
        let mut eyes = vec![0_u16; points];
        for region in regions
            .iter()
            .filter(|region| region.is_walled_by_the_living)
        {
            region
                .vital_to
                .iter()
                .for_each(|head| eyes[head.index()] += 1);
        }
        let mut is_settled = true;
        for region in regions
            .iter_mut()
            .filter(|region| region.is_walled_by_the_living)
        {
            region.is_walled_by_the_living =
                region.walls.iter().all(|head| eyes[head.index()] >= 2);
            is_settled &= region.is_walled_by_the_living;
        }
        if is_settled {
            return;
        }
    }
}

/// Leaves only their stones to the groups that touch a neutral point or are in atari.
pub(super) fn tax_seki(position: &Position, owners: &mut Owners) {
    let before = owners.clone();
    for colour in Colour::BOTH {
        let is_unsettled = |&point: &Point| {
            position.stone(point) == Some(colour) && position.atari(point).is_some()
                || position
                    .board()
                    .neighbours(point)
                    .iter()
                    .any(|near| before[near.index()].is_none())
        };
        for group in pieces(position, |point| before[point.index()] == Some(colour)) {
            if group.iter().any(is_unsettled) {
                for point in group {
                    owners[point.index()] = position.stone(point).filter(|&stone| stone == colour);
                }
            }
        }
    }
}
