//! What the reader sees at each point of a lattice.

use glam::{IVec2, Vec2};

use super::Extent;
use super::lattice::{Lattice, Sighting};
use crate::Sight;
use crate::network::{self, chance};
use crate::pyramid::Pyramid;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub point: IVec2,
    pub is_in_view: bool,
    /// The logit that this is a point of a board.
    pub on_grid: f32,
    /// The logits that it is on the left, right, top and bottom line.
    pub edges: [f32; 4],
    pub sight: Sight,
    /// Of its stone or crossing.
    pub pixel: Vec2,
}

impl Cell {
    /// The chance that a point of a board shows here.
    pub fn shown(&self) -> f32 {
        chance(self.on_grid) * (1.0 - self.sight.hidden)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub area: Extent,
    cells: Vec<Cell>,
}

impl Survey {
    pub fn take(picture: &Pyramid, lattice: &Lattice, area: Extent) -> Survey {
        // Stones stray and crossings do not, so the plane that is read is nearer the stones'.
        let pixel = |place: Vec2| lattice.pixel(place, lattice.stone_height * 0.65);
        let (columns, rows) = (area.size.x as usize, area.size.y as usize);
        let gain = picture.gain_for(area.points().map(|point| pixel(point.as_vec2() + 0.15)));
        let out = network::read(&picture.cut(columns, rows, gain, |at| {
            pixel(area.first.as_vec2() + at - 0.5)
        }));
        let cells = area
            .points()
            .zip(out.values.chunks_exact(out.channels))
            .map(|(point, values)| {
                let is_in_view = picture.shows(lattice.pixel(point.as_vec2(), 0.0));
                let most = values[1..5].iter().copied().fold(f32::MIN, f32::max);
                let odds = [1, 2, 3, 4].map(|index| (values[index] - most).exp());
                let total: f32 = odds.iter().sum();
                let [empty, black, white, hidden] = if is_in_view {
                    odds.map(|odds| odds / total)
                } else {
                    [0.0, 0.0, 0.0, 1.0]
                };
                let way = Vec2::new(values[9], values[10]);
                Cell {
                    point,
                    is_in_view,
                    on_grid: values[0],
                    edges: [values[5], values[6], values[7], values[8]],
                    sight: Sight {
                        empty,
                        black,
                        white,
                        hidden,
                    },
                    pixel: pixel(point.as_vec2() + way),
                }
            });
        Survey {
            area,
            cells: cells.collect(),
        }
    }

    pub fn at(&self, point: IVec2) -> Option<&Cell> {
        let IVec2 { x, y } = point - self.area.first;
        self.area
            .contains(point)
            .then(|| &self.cells[(y * self.area.size.x + x) as usize])
    }

    pub fn within(&self, extent: Extent) -> impl Iterator<Item = &Cell> {
        extent.points().filter_map(|point| self.at(point))
    }

    pub fn sightings(&self, extent: Extent) -> Vec<Sighting> {
        let shown = self.within(extent).filter(|cell| cell.shown() > 0.5);
        let seen = |cell: &Cell| Sighting {
            point: cell.point,
            pixel: cell.pixel,
            stone: cell.sight.black + cell.sight.white,
            weight: cell.shown(),
        };
        shown.map(seen).collect()
    }

    /// A lattice through what is seen of a board. Where nothing is, it stays near `earlier`.
    pub fn refit(&self, earlier: &Lattice, board: Extent) -> Option<Lattice> {
        let mut sightings = self.sightings(board);
        let unseen = self.within(board).filter(|cell| cell.shown() <= 0.5);
        sightings.extend(unseen.map(|cell| Sighting {
            point: cell.point,
            pixel: earlier.pixel(cell.point.as_vec2(), 0.0),
            stone: 0.0,
            weight: 0.01,
        }));
        Lattice::fit(&sightings, earlier.picture)
    }
}
