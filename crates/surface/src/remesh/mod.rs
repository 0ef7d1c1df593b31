//! Makes an even board of mostly quads from a mesh of any fineness. docs/remeshing.md gives the
//! method.
//!
//! A board must come out the same on every platform, so nothing here uses threads, the order of a
//! hash table, an unstable sort of items that can tie, or any function of floats but `sqrt`.

mod even;
mod field;
mod gather;
mod guide;
mod improve;
mod judge;
mod lattice;
mod layout;
mod mend;
mod skin;
mod soup;
#[cfg(test)]
mod tests;
mod tiling;
mod tips;
mod vector;
mod wrap;

use std::cell::Cell;
use std::ops::RangeInclusive;

use crate::Mesh;
use field::Levels;
use gather::Gathering;
use guide::Guide;
use lattice::Lattice;
use layout::Layout;
use skin::Skin;
use soup::Soup;
use tiling::Tiling;
use vector::{Vector, least};
use wrap::Wrapping;

/// The lattices tried on one surface have about this many points in all.
const EFFORT: usize = 3600;
/// The count of points aimed at by each lattice in turn, as a share of the count asked for.
const AIMS: [f64; 5] = [1., 1.06, 0.95, 1.03, 0.975];
/// How many passes of stretching the rows get, for each choice of their directions.
const STRETCHINGS: [usize; 3] = [25, 60, 10];
/// How much worse a change may make the tiling, in each pass of the final polish.
const SLACKS: [f64; 12] = [1.2, 1.2, 1., 1., 0.8, 0.8, 0.6, 0.4, 0.2, 0., 0., 0.];
/// No lattice suits a surface on which the first few are more irregular than this.
const HOPELESS: f64 = 1.3;
/// The faults to be expected of a board on a wrapping, when deciding whether to try one.
const USUAL_FAULTS: f64 = 0.7;
/// What counts against a wrapping, which loses borders and sharp edges, before its thickness does.
const WRAPPED: f64 = 0.5;
/// Past this many wrappings, any playable board will do.
const USUAL_WRAPPINGS: usize = 3;
const MOST_WRAPPINGS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RemeshError {
    #[error("its faces have no area")]
    NoArea,
    #[error("no even board of about {0} points fits it; try another number of points")]
    NoBoard(usize),
}

/// A board of `points` points, give or take a tenth, in the shape of a mesh that is in one piece.
pub(crate) fn remesh(
    mesh: &Mesh,
    points: usize,
    progress: &dyn Fn(f32),
) -> Result<Mesh, RemeshError> {
    let soup = Soup::new(mesh).ok_or(RemeshError::NoArea)?;
    let job = Job {
        points,
        counts: points - points / 11..=points + points / 11,
        samples: soup.samples(1000),
    };
    let reported = Cell::new(0_f32);
    let report = |share: f32| {
        reported.set(reported.get().max(share));
        progress(reported.get());
    };
    // Reducing the input takes about as long as the rest when it has this many triangles.
    let reducing = 0.1 + 0.8 * soup.triangles.len() as f32 / (soup.triangles.len() as f32 + 6e5);
    report(0.05 * reducing);
    let (skin, torn) = mend::manifold(&soup);
    let spacing = (soup.area / points as f64).sqrt();
    let mut best = job.board_on(skin, 0., &|share| {
        report(if share < 0.5 {
            reducing * (0.2 + 1.6 * share)
        } else {
            reducing + (0.9 - reducing) * (2. * share - 1.)
        });
    });
    if let Some(board) = &mut best {
        board.faults += (torn / spacing / 20.).min(1.);
    }
    let mut thickness = (0.5 * spacing).min(0.05);
    for round in 0..MOST_WRAPPINGS {
        let left = (0.15 + 0.25 * round as f64).min(1.);
        let handicap = |clearance: f64| WRAPPED + 20. * clearance;
        let is_enough = |board: &Candidate| {
            round >= USUAL_WRAPPINGS || board.faults < handicap(thickness * left) + USUAL_FAULTS
        };
        if best.as_ref().is_some_and(is_enough) {
            break;
        }
        let Wrapping {
            skin,
            thickness: used,
            clearance,
        } = wrap::wrap(&soup, thickness, left, points);
        thickness = (used * 1.4).max(0.5 * (skin.area() / points as f64).sqrt());
        let start = reported.get();
        let wrapped = job.board_on(skin, clearance, &|share| {
            report(start + (1. - start) * share / 2.)
        });
        let wrapped = wrapped.map(|board| Candidate {
            faults: board.faults + handicap(clearance),
            ..board
        });
        best = least(best.into_iter().chain(wrapped), |board| board.faults);
    }
    report(1.);
    Ok(best
        .ok_or(RemeshError::NoBoard(points))?
        .layout
        .to_mesh(&soup))
}

struct Job {
    points: usize,
    counts: RangeInclusive<usize>,
    /// Places on the input, which a board should come near.
    samples: Vec<Vector>,
}

struct Candidate {
    layout: Layout,
    faults: f64,
}

impl Job {
    /// The best playable board on a manifold that lies `clearance` from the input. The first half
    /// of the progress is that of making the manifold even.
    fn board_on(&self, skin: Skin, clearance: f64, progress: &dyn Fn(f32)) -> Option<Candidate> {
        let guide = Guide::new(
            even::even(skin, self.points, &|share| progress(share / 2.))?,
            self.points,
        );
        let mut tilings = self.tilings(&guide, &|share| progress(0.5 + 0.4 * share));
        tilings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = tilings.into_iter().find_map(|(_, mut tiling)| {
            let rough = Layout::new(&tiling)?;
            tiling.pin_tips(&rough);
            for (pass, slack) in SLACKS.into_iter().enumerate() {
                tiling.improve(&self.counts, slack, pass as u64);
                progress(0.9 + 0.1 * pass as f32 / SLACKS.len() as f32);
            }
            (0..3).for_each(|_| tiling.relax_all());
            let layout =
                Layout::new(&tiling).filter(|layout| judge::is_playable(layout, &self.counts))?;
            let faults = irregularity(&tiling) + judge::neglect(&layout, &self.samples, clearance);
            Some(Candidate { layout, faults })
        })?;
        let hidden = judge::hidden(&best.layout);
        best.faults += 8. * hidden;
        Some(best)
    }

    /// Tilings from several lattices, each with its irregularity.
    fn tilings<'a>(&self, guide: &'a Guide, progress: &dyn Fn(f32)) -> Vec<(f64, Tiling<'a>)> {
        let (levels, tries) = (
            Levels::new(guide),
            (EFFORT / self.points.max(1)).clamp(3, 9),
        );
        let lattices: Vec<_> = (0..)
            .zip(STRETCHINGS)
            .take(tries / 3)
            .map(|(seed, stretching)| Lattice::new(guide, levels.crosses(seed), stretching))
            .collect();
        let (mut tilings, mut spacing) = (Vec::<(f64, Tiling)>::new(), guide.spacing);
        for (seed, aim) in AIMS.into_iter().cycle().take(tries).enumerate() {
            let step = spacing / aim.sqrt();
            let mut gathering = Gathering::new(
                guide,
                lattices[seed % lattices.len()].sites(step, seed as u64),
                step,
            );
            // Borders, creases and thin parts take more or fewer points than their area tells.
            let excess = gathering.count as f64 / (aim * self.points as f64);
            if !self.counts.contains(&gathering.count) {
                spacing *= 1. + (excess.sqrt().clamp(0.7, 1.4) - 1.) / (seed as f64 + 1.).sqrt();
            }
            gathering.fit(&self.counts, step);
            if self.counts.contains(&gathering.count) {
                let mut tiling = Tiling::new(guide, &gathering);
                tiling.pair_triangles();
                tiling.relax_all();
                (0..2).for_each(|pass| tiling.improve(&self.counts, 0., pass));
                let miss = (tiling.points().count() as f64 / self.points as f64 - 1.).abs();
                tilings.push((irregularity(&tiling) + miss / 2., tiling));
            }
            if seed >= 2
                && tilings.iter().all(|tiling| tiling.0 > HOPELESS)
                && (seed >= 4 || !tilings.is_empty())
            {
                break;
            }
            progress((seed + 1) as f32 / tries as f32);
        }
        tilings
    }
}

/// The mean cost of a point and its share of the faces: 0 for a square grid.
fn irregularity(tiling: &Tiling) -> f64 {
    let points: f64 = tiling.points().map(|point| tiling.point_cost(point)).sum();
    let faces: f64 = tiling.faces().map(|face| tiling.face_cost(face)).sum();
    (points + faces) / tiling.points().count() as f64
}
