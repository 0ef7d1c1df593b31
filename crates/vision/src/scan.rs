//! Reading one picture.

use std::ops::RangeInclusive;

use glam::Vec2;

use crate::grid::{Found, Lattice, USUAL_SIZES, search};
use crate::pyramid::Pyramid;
use crate::stones::{doubt_dull_whites, looks, reading, settle};
use crate::{Corners, Picture, Reading};

/// What the person knows already.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hints {
    /// The lines each way.
    pub size: Option<usize>,
    /// In order round the board, either way. The first becomes the top left.
    pub corners: Option<Corners>,
}

impl Hints {
    pub const SIZES: RangeInclusive<usize> = 2..=52;
}

/// Why a picture gave no position.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScanError {
    #[error("no Go board was found in the picture")]
    NoBoard,
    #[error("the board seems to have {0} lines each way: give its size if that is right")]
    UnusualSize(usize),
    #[error("a board has 2 to 52 lines each way, not {0}")]
    BadSize(usize),
    #[error("the four corners must go in order round a board in the picture")]
    BadCorners,
}

/// Finds the board and reads its stones.
pub fn scan(picture: &Picture, hints: &Hints) -> Result<Reading, ScanError> {
    let picture = Pyramid::new(picture);
    let found = locate(&picture, hints)?;
    let (Found { lattice, size, .. }, _) = settle(&picture, found.lattice, found.size, 2);
    // A point with no grid in sight is doubtful, but keeps its likeliest stone.
    let mut reading = reading(&lattice, size, &looks(&picture, &lattice, size), 0.4);
    doubt_dull_whites(&picture, &mut reading);
    Ok(reading)
}

pub(crate) fn locate(picture: &Pyramid, hints: &Hints) -> Result<Found, ScanError> {
    if let Some(size) = hints.size.filter(|size| !Hints::SIZES.contains(size)) {
        return Err(ScanError::BadSize(size));
    }
    let Some(corners) = hints.corners else {
        return search(picture, hints.size);
    };
    let corners = clockwise(corners.map(Vec2::from), picture)?;
    let sizes = hints.size.map_or(USUAL_SIZES.to_vec(), |size| vec![size]);
    let boards = sizes.into_iter().filter_map(|size| {
        let lattice = Lattice::through(corners, size, picture.size())?;
        Some(settle(picture, lattice, size, 4).0)
    });
    let given = boards
        .max_by(|a, b| a.support.total_cmp(&b.support))
        .ok_or(ScanError::BadCorners)?;
    if given.is_certain() {
        return Ok(given);
    }
    // People mark the wood's corners, or miss by a cell.
    let is_meant = |found: &Found| {
        let reach = corners[0]
            .distance(corners[2])
            .max(corners[1].distance(corners[3]))
            * 0.12;
        let is_near = found
            .corners()
            .iter()
            .zip(corners)
            .all(|(own, given)| own.distance(given) < reach);
        is_near && found.is_certain()
    };
    match search(picture, hints.size).map(|found| found.turned_like(corners)) {
        Ok(found) if is_meant(&found) => Ok(found),
        _ if given.support > 0.2 => Ok(given),
        Err(unusual @ ScanError::UnusualSize(_)) => Err(unusual),
        _ => Err(ScanError::NoBoard),
    }
}

/// Corners given the other way round would mirror the position.
fn clockwise([a, b, c, d]: [Vec2; 4], picture: &Pyramid) -> Result<[Vec2; 4], ScanError> {
    let turns = [(d, a, b), (a, b, c), (b, c, d), (c, d, a)]
        .map(|(from, at, to)| (at - from).perp_dot(to - at));
    let is_near = |at: &Vec2| {
        (at - picture.size() / 2.0)
            .abs()
            .cmplt(picture.size())
            .all()
    };
    if ![a, b, c, d].iter().all(is_near) || !picture.shows((a + b + c + d) / 4.0) {
        Err(ScanError::BadCorners)
    } else if turns.iter().all(|&turn| turn > 1.0) {
        Ok([a, b, c, d])
    } else if turns.iter().all(|&turn| turn < -1.0) {
        Ok([a, d, c, b])
    } else {
        Err(ScanError::BadCorners)
    }
}
