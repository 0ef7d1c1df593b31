//! From a whole picture to the board in it.

use glam::{Affine2, IVec2, Mat2, Vec2};

use super::grow::{grow, unsheared};
use super::lattice::Sighting;
use super::marks::Marks;
use super::{Extent, Lattice, Survey};
use crate::ScanError;
use crate::pyramid::Pyramid;

pub(crate) const USUAL_SIZES: [usize; 3] = [19, 13, 9];
/// The finder knows cells of 9 to 32 pixels. These lengths of a picture's longer side are tried
/// in turn, until one shows a board beyond doubt. One is drawn out in height, for a low camera.
const SCALES: [(f32, f32); 6] = [
    (640.0, 1.0),
    (400.0, 1.0),
    (560.0, 2.0),
    (1000.0, 1.0),
    (240.0, 1.0),
    (1500.0, 1.0),
];
/// The lattices that the reader looks at, for each scale.
const CANDIDATES: usize = 3;
/// The most lines that a lattice may span when no size is given.
const WIDEST: usize = 25;

/// A board, whose first point is the lattice's origin.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub lattice: Lattice,
    pub size: usize,
    pub support: f32,
    closure: [f32; 4],
    pub evidence: f32,
}

impl Found {
    pub fn new(lattice: &Lattice, survey: &Survey, extent: Extent) -> Found {
        Found {
            lattice: lattice.renumbered(Affine2::from_translation(extent.first.as_vec2())),
            size: extent.size.x as usize,
            support: survey.support(extent),
            closure: survey.closure(extent),
            evidence: survey.evidence(extent),
        }
    }

    pub fn is_plausible(&self) -> bool {
        self.support > 0.68 && self.closure[0] > 0.25 && self.closure[1] > 0.5
    }

    pub fn is_certain(&self) -> bool {
        self.support > 0.93 && self.closure[0] > 0.75
    }

    pub fn corners(&self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|at| self.lattice.pixel(at * (self.size - 1) as f32, 0.0))
    }

    /// Turned so that its corners lie most nearly as `corners` do, wherever those are.
    pub fn turned_like(mut self, corners: [Vec2; 4]) -> Found {
        let (own, middle) = (self.corners(), corners.iter().sum::<Vec2>() / 4.0);
        let likeness = |turns: &usize| -> f32 {
            (0..4)
                .map(|i| own[(i + turns) % 4].dot(corners[i] - middle))
                .sum()
        };
        let turns = (0..4).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let quarter = Affine2::from_mat2_translation(
            Mat2::from_cols(Vec2::Y, -Vec2::X),
            Vec2::X * (self.size - 1) as f32,
        );
        for _ in 0..turns.unwrap_or(0) {
            self.lattice = self.lattice.renumbered(quarter);
        }
        self
    }
}

/// The board as the photographer saw it.
pub(crate) fn search(picture: &Pyramid, size: Option<usize>) -> Result<Found, ScanError> {
    let mut best: Option<Found> = None;
    for (scale, stretch) in SCALES {
        // Enlarging a picture much shows nothing new.
        if scale > SCALES[0].0 && scale > picture.size().max_element() * 1.6 {
            continue;
        }
        let grown = grow(&Marks::find(picture, scale, stretch), picture.size());
        for found in grown
            .iter()
            .take(CANDIDATES)
            .filter_map(|marks| board_among(picture, marks, size))
        {
            if best
                .as_ref()
                .is_none_or(|best| found.evidence > best.evidence)
            {
                best = Some(found);
            }
            if best.as_ref().is_some_and(Found::is_certain) {
                break;
            }
        }
        if best.as_ref().is_some_and(Found::is_certain) {
            break;
        }
    }
    match best {
        Some(found) if size.is_some() || USUAL_SIZES.contains(&found.size) => {
            Ok(found.turned_like([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]))
        }
        Some(found) => Err(ScanError::UnusualSize(found.size)),
        None => Err(ScanError::NoBoard),
    }
}

fn board_among(picture: &Pyramid, marks: &[Sighting], size: Option<usize>) -> Option<Found> {
    let straight = unsheared(marks);
    let differs = straight.iter().zip(marks).any(|(a, b)| a.point != b.point);
    let attempt = |marks| {
        let (lattice, survey) = explore(picture, marks, size.unwrap_or(0).max(WIDEST))?;
        let extent = match size {
            Some(size) => survey.best_square(size).0,
            None => likeliest_square(&survey),
        };
        let found = Found::new(&lattice, &survey, extent);
        found.is_plausible().then_some(found)
    };
    attempt(&straight).or_else(|| differs.then(|| attempt(marks))?)
}

/// Follows a lattice with the reader, until it has seen past the grid on every side.
fn explore(picture: &Pyramid, marks: &[Sighting], widest: usize) -> Option<(Lattice, Survey)> {
    let extent_of = |sightings: &[Sighting]| {
        let points: Vec<IVec2> = sightings.iter().map(|seen| seen.point).collect();
        Extent::round(&points).filter(|extent| extent.size.max_element() <= widest as i32 + 6)
    };
    let (mut lattice, mut known) = (Lattice::fit(marks, picture.size())?, extent_of(marks)?);
    let mut rounds = 0;
    loop {
        let survey = Survey::take(picture, &lattice, known.widened(3));
        let sightings = survey.sightings(survey.area);
        let seen = extent_of(&sightings).filter(|_| sightings.len() * 3 > marks.len())?;
        let better = Lattice::fit(&sightings, picture.size())?;
        let is_settled = seen.points().all(|point| known.widened(1).contains(point))
            && better.farthest_from(&lattice, seen) < 0.25;
        (lattice, known, rounds) = (better, seen, rounds + 1);
        if is_settled || rounds == 7 {
            return Some((lattice, survey));
        }
    }
}

/// One of the usual sizes, unless another is plain to see.
fn likeliest_square(survey: &Survey) -> Extent {
    let best_of = |sizes: &mut dyn Iterator<Item = usize>| {
        let squares = sizes.map(|size| survey.best_square(size));
        squares
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("there are sizes")
            .0
    };
    let any = best_of(&mut (5..=WIDEST));
    if survey.closure(any)[0] > 0.75 {
        any
    } else {
        best_of(&mut USUAL_SIZES.into_iter())
    }
}
