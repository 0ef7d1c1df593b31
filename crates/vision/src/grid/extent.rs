//! Which part of a lattice is the board.

use glam::{IVec2, Vec2};

use super::{Cell, Survey};
use crate::network::chance;

/// No one cell counts for more, since the network is sometimes sure and wrong.
const MOST_EVIDENCE: f32 = 3.0;

/// A rectangle of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub first: IVec2,
    pub size: IVec2,
}

impl Extent {
    pub fn square(size: usize) -> Extent {
        Extent {
            first: IVec2::ZERO,
            size: IVec2::splat(size as i32),
        }
    }

    /// Round the rows and columns that have at least three of the points.
    pub fn round(points: &[IVec2]) -> Option<Extent> {
        let span = |axis: usize| {
            let mut lines: Vec<i32> = points.iter().map(|point| point[axis]).collect();
            lines.sort_unstable();
            let mut busy = lines
                .chunk_by(i32::eq)
                .filter(|run| run.len() >= 3)
                .map(|run| run[0]);
            Some((busy.next()?, busy.next_back()?))
        };
        let ((left, right), (top, bottom)) = (span(0)?, span(1)?);
        Some(Extent {
            first: IVec2::new(left, top),
            size: IVec2::new(right - left, bottom - top) + 1,
        })
    }

    pub fn widened(self, margin: i32) -> Extent {
        Extent {
            first: self.first - margin,
            size: self.size + 2 * margin,
        }
    }

    pub fn middle(self) -> Vec2 {
        self.first.as_vec2() + (self.size - 1).as_vec2() / 2.0
    }

    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.first).all() && point.cmplt(self.first + self.size).all()
    }

    /// Row by row.
    pub fn points(self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y)
            .flat_map(move |y| (0..self.size.x).map(move |x| self.first + IVec2::new(x, y)))
    }

    /// The left, right, top and bottom line.
    fn sides(self) -> [Extent; 4] {
        let (column, row) = (self.size.with_x(1), self.size.with_y(1));
        let last = self.size - 1;
        [
            (IVec2::ZERO, column),
            (last.with_y(0), column),
            (IVec2::ZERO, row),
            (last.with_x(0), row),
        ]
        .map(|(step, size)| Extent {
            first: self.first + step,
            size,
        })
    }
}

impl Survey {
    /// How much more the picture looks like a board with this extent than like none.
    pub fn evidence(&self, extent: Extent) -> f32 {
        let limited = |logit: f32| logit.clamp(-MOST_EVIDENCE, MOST_EVIDENCE);
        let inside = extent.points().map(|point| match self.at(point) {
            Some(cell) if cell.is_in_view => limited(cell.on_grid),
            _ => -1.0,
        });
        let edges = extent
            .sides()
            .into_iter()
            .enumerate()
            .flat_map(|(side, line)| {
                self.within(line)
                    .map(move |cell| limited(cell.edges[side]) * cell.shown())
            });
        inside.sum::<f32>() + edges.sum::<f32>()
    }

    /// The likeliest place for a board of this size, and its evidence.
    pub fn best_square(&self, size: usize) -> (Extent, f32) {
        let slack = self.area.size - size as i32;
        let firsts = Extent {
            first: self.area.first + slack.min(IVec2::ZERO),
            size: slack.abs() + 1,
        };
        let squares = firsts.points().map(|first| Extent {
            first,
            ..Extent::square(size)
        });
        let judged = squares.map(|extent| (extent, self.evidence(extent)));
        judged
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("there is always one place")
    }

    /// The share of its points that are seen to be on a grid. Hidden ones count a little against.
    pub fn support(&self, extent: Extent) -> f32 {
        let shown: f32 = self.within(extent).map(Cell::shown).sum();
        let hidden: f32 = self.within(extent).map(|cell| cell.sight.hidden).sum();
        shown / (extent.size.element_product() as f32 - 0.7 * hidden)
    }

    /// For each side, how surely the grid ends there, from the least sure. A hidden side is a half.
    pub fn closure(&self, extent: Extent) -> [f32; 4] {
        let sides = extent.sides();
        let mut closure = [0, 1, 2, 3].map(|side| {
            let cells = || self.within(sides[side]);
            let ending: f32 = cells()
                .map(|cell| chance(cell.edges[side]) * cell.shown())
                .sum();
            let unseen = |cell: &Cell| match cell.is_in_view {
                true => cell.sight.hidden * chance(cell.on_grid),
                false => 1.0,
            };
            let unseen = 0.2 * cells().map(unseen).sum::<f32>();
            (ending + unseen / 2.0) / (cells().map(Cell::shown).sum::<f32>() + unseen + 0.3)
        });
        closure.sort_by(f32::total_cmp);
        closure
    }
}
