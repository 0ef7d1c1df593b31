//! The crossings and stones that the finder sees, before any grid is known.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use crate::network::{self, CELL, FINDER_STRIDE, chance};
use crate::pyramid::Pyramid;

const LEAST_STRENGTH: f32 = 0.22;
/// A picture of a fine net or a crowd has more, and they would only slow the search.
const MOST_MARKS: usize = 4000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub pixel: Vec2,
    pub strength: f32,
    /// The chance that it is a stone.
    pub stone: f32,
}

pub(super) struct Marks {
    /// The strongest first.
    pub all: Vec<Mark>,
    /// The pixels in the largest cell that the finder knows.
    pub largest_cell: f32,
    squares: HashMap<IVec2, Vec<usize>>,
}

impl Marks {
    /// Looks at the picture as it would be with `longest` pixels on its longer side, and then
    /// `stretch` times as tall.
    pub fn find(picture: &Pyramid, longest: f32, stretch: f32) -> Marks {
        let step = picture.size().max_element() / longest / Vec2::new(1.0, stretch);
        let cells = (picture.size() / step / CELL as f32).ceil().as_uvec2();
        let out = network::find(&picture.cut(cells.x as usize, cells.y as usize, 1.0, |at| {
            at * CELL as f32 * step
        }));
        let mut votes = Vec::new();
        for (index, values) in out.values.chunks_exact(out.channels).enumerate() {
            let place = Vec2::new((index % out.width) as f32, (index / out.width) as f32);
            if chance(values[0]) > LEAST_STRENGTH {
                votes.push(Mark {
                    pixel: (place + 0.5 + Vec2::new(values[1], values[2]))
                        * FINDER_STRIDE as f32
                        * step,
                    strength: chance(values[0]),
                    stone: chance(values[3]),
                });
            }
        }
        votes.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        let mut marks = Marks::new(step.x * 44.0);
        for vote in votes {
            // The places round one point all lead to it.
            if marks.all.len() < MOST_MARKS && marks.near(vote.pixel, step.y * 4.5).next().is_none()
            {
                marks.add(vote);
            }
        }
        marks
    }

    pub fn new(largest_cell: f32) -> Marks {
        Marks {
            all: Vec::new(),
            largest_cell,
            squares: HashMap::new(),
        }
    }

    pub fn add(&mut self, mark: Mark) {
        self.squares
            .entry(self.square(mark.pixel))
            .or_default()
            .push(self.all.len());
        self.all.push(mark);
    }

    fn square(&self, pixel: Vec2) -> IVec2 {
        (pixel / self.largest_cell).floor().as_ivec2()
    }

    /// The indexes of the marks within `radius` of a pixel.
    pub fn near(&self, pixel: Vec2, radius: f32) -> impl Iterator<Item = usize> {
        let radius = radius.min(self.largest_cell);
        let (low, high) = (self.square(pixel - radius), self.square(pixel + radius));
        let squares =
            (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        let marks = squares
            .filter_map(|square| self.squares.get(&square))
            .flatten()
            .copied();
        marks.filter(move |&index| self.all[index].pixel.distance_squared(pixel) < radius * radius)
    }
}
