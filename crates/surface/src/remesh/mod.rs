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
mod layout;
mod mend;
mod skin;
mod soup;
mod tiling;
mod vector;
mod wrap;

use std::cell::Cell;
use std::ops::RangeInclusive;

use crate::Mesh;
use field::Levels;
use gather::Gathering;
use guide::Guide;
use layout::Layout;
use skin::Skin;
use soup::Soup;
use tiling::Tiling;
use vector::{Vector, least};

/// The lattices tried on one surface have about this many points in all.
const EFFORT: usize = 3600;
/// The count of points aimed at by each lattice in turn, as a share of the count asked for.
const AIMS: [f64; 5] = [1., 1.06, 0.95, 1.03, 0.975];
/// How much worse a change may make the tiling, in each pass of the final polish.
const SLACKS: [f64; 12] = [1.2, 1.2, 1., 1., 0.8, 0.8, 0.6, 0.4, 0.2, 0., 0., 0.];
/// A board with fewer faults than this is taken without trying a wrapping.
const GOOD_ENOUGH: f64 = 1.3;
/// What counts against a wrapping, which loses borders and sharp edges, before its thickness does.
const WRAPPED: f64 = 0.3;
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
    let mut thickness = (0.25 * spacing).clamp(0.003, 0.02);
    for _ in 0..MOST_WRAPPINGS {
        let handicap = |thickness: f64| WRAPPED + 10. * thickness;
        if best
            .as_ref()
            .is_some_and(|board| board.faults < GOOD_ENOUGH + handicap(thickness) - WRAPPED)
        {
            break;
        }
        let (skin, clearance) = wrap::wrap(&soup, thickness);
        thickness = (clearance * 1.6).max(0.25 * (skin.area() / points as f64).sqrt());
        let start = reported.get();
        let wrapped = job.board_on(skin, clearance, &|share| {
            report(start + (1. - start) * share / 2.)
        });
        let wrapped = wrapped.map(|board| Candidate {
            faults: board.faults + handicap(clearance),
            ..board
        });
        let is_no_better = best
            .as_ref()
            .zip(wrapped.as_ref())
            .is_some_and(|(a, b)| a.is_wrapped && a.faults < b.faults);
        best = least(best.into_iter().chain(wrapped), |board| board.faults);
        if is_no_better {
            break;
        }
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
    is_wrapped: bool,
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
        let polished = tilings.into_iter().filter_map(|(_, mut tiling)| {
            for (pass, slack) in SLACKS.into_iter().enumerate() {
                tiling.improve(&self.counts, slack, pass as u64);
                progress(0.9 + 0.1 * pass as f32 / SLACKS.len() as f32);
            }
            (0..3).for_each(|_| tiling.relax_all());
            let layout =
                Layout::new(&tiling).filter(|layout| judge::is_playable(layout, &self.counts))?;
            let faults = irregularity(&tiling) + judge::neglect(&layout, &self.samples, clearance);
            Some(Candidate {
                layout,
                faults,
                is_wrapped: clearance > 0.,
            })
        });
        let mut best = least(polished.take(2), |board| board.faults)?;
        let hidden = judge::hidden(&best.layout);
        best.faults += 20. * hidden;
        Some(best)
    }

    /// Tilings from several lattices, each with its irregularity.
    fn tilings<'a>(&self, guide: &'a Guide, progress: &dyn Fn(f32)) -> Vec<(f64, Tiling<'a>)> {
        let (levels, tries) = (
            Levels::new(guide),
            (EFFORT / self.points.max(1)).clamp(3, 15),
        );
        let (mut tilings, mut spacing) = (Vec::new(), guide.spacing);
        for (seed, aim) in AIMS.into_iter().cycle().take(tries).enumerate() {
            let step = spacing / aim.sqrt();
            let mut gathering =
                Gathering::new(guide, levels.sites(&levels.rows(seed as u64), step), step);
            // Borders, creases and thin parts take more or fewer points than their area tells.
            let excess = gathering.count as f64 / (aim * self.points as f64);
            spacing *= 1. + (excess.sqrt().clamp(0.7, 1.4) - 1.) / (seed as f64 + 1.).sqrt();
            gathering.fit(&self.counts, step);
            if self.counts.contains(&gathering.count) {
                let mut tiling = Tiling::new(guide, &gathering);
                tiling.pair_triangles();
                tiling.relax_all();
                (0..2).for_each(|pass| tiling.improve(&self.counts, 0., pass));
                tilings.push((irregularity(&tiling), tiling));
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
