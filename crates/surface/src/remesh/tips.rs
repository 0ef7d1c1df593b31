//! Gives back the ears, horns and toes that a lattice steps over.

use super::guide::{Feature, Spot};
use super::layout::Layout;
use super::tiling::Tiling;
use super::vector::{Vector, least};

/// A part that stands this many steps out of the board is worth a point.
const TIP_HEIGHT: f64 = 0.3;
/// A point moves at most this many steps to reach a tip.
const REACH: f64 = 1.3;

impl Tiling<'_> {
    /// Moves the nearest point to the end of each part that sticks out of `layout`, which is this
    /// tiling as it stands, and holds it there.
    pub fn pin_tips(&mut self, layout: &Layout) {
        let (normals, mut triangles_at) =
            (layout.normals(), vec![Vec::new(); layout.positions.len()]);
        for triangle in layout.triangles() {
            triangle
                .iter()
                .for_each(|&point| triangles_at[point].push(layout.place(triangle)));
        }
        let mut tips = Vec::new();
        for (anchor, &position) in self.guide.skin.positions.iter().enumerate() {
            let away = |&point: &usize| (layout.positions[point] - position).squared();
            let Some(point) = least(0..normals.len(), away) else {
                continue;
            };
            let offset = (position - layout.positions[point]) / self.step;
            if offset.dot(normals[point]) > 0. && offset.length() < REACH {
                let heights = triangles_at[point]
                    .iter()
                    .map(|&t| position.nearest_on_triangle(t).distance(position));
                let height = heights.fold(f64::MAX, f64::min) / self.step;
                if height > TIP_HEIGHT && self.is_peak(anchor, offset) {
                    tips.push((
                        height,
                        layout.origins[point],
                        Spot {
                            position,
                            anchor,
                            feature: Feature::CreaseCorner,
                        },
                    ));
                }
            }
        }
        tips.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut pinned: Vec<Spot> = Vec::new();
        for (_, point, spot) in tips {
            let has_room = pinned
                .iter()
                .all(|other| other.position.distance(spot.position) > self.step);
            if has_room && self.spots[point].feature < Feature::CreaseCorner {
                self.spots[point] = spot;
                pinned.push(spot);
            }
        }
    }

    /// Whether the guide falls away on every side of a vertex. Pins on a ridge would make it jagged.
    fn is_peak(&self, vertex: usize, outwards: Vector) -> bool {
        let (positions, up) = (
            &self.guide.skin.positions,
            self.guide.normals[vertex].towards(outwards),
        );
        let offsets = positions
            .iter()
            .map(|&other| (other - positions[vertex]) / self.step);
        let mut around = offsets.filter(|offset| (0.2..0.5).contains(&offset.squared()));
        around.all(|offset| offset.dot(up) < -0.15)
    }
}
