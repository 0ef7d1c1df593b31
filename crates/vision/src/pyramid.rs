//! A picture at every halving of its size, and the networks' inputs cut from it.

use std::borrow::Cow;

use glam::{Vec2, Vec3A};

use crate::Picture;
use crate::network::{CELL, Planes};

/// What the networks were taught to expect beyond a picture's edges.
const GREY: f32 = 128.0;
const BRIGHT: f32 = 200.0;

struct Level<'a> {
    width: usize,
    height: usize,
    bytes: Cow<'a, [u8]>,
}

pub(crate) struct Pyramid<'a> {
    levels: Vec<Level<'a>>,
}

impl Level<'_> {
    fn halved(&self) -> Level<'static> {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut bytes = Vec::with_capacity(width * height * 3);
        for rows in self.bytes.chunks_exact(self.width * 6) {
            let (upper, lower) = rows.split_at(self.width * 3);
            for (a, b) in upper
                .as_chunks::<6>()
                .0
                .iter()
                .zip(lower.as_chunks::<6>().0)
            {
                let sum = |i: usize| {
                    [a[i], a[i + 3], b[i], b[i + 3]]
                        .map(u16::from)
                        .iter()
                        .sum::<u16>()
                };
                bytes.extend([0, 1, 2].map(|i| ((sum(i) + 2) / 4) as u8));
            }
        }
        Level {
            width,
            height,
            bytes: bytes.into(),
        }
    }

    #[inline]
    fn pixel(&self, x: usize, y: usize, gain: f32) -> Vec3A {
        if x < self.width && y < self.height {
            let rgb = &self.bytes[(y * self.width + x) * 3..][..3];
            (Vec3A::new(rgb[0].into(), rgb[1].into(), rgb[2].into()) * gain)
                .min(Vec3A::splat(255.0))
        } else {
            Vec3A::splat(GREY)
        }
    }

    /// A pixel's middle is at its index plus a half.
    #[inline]
    fn sample(&self, at: Vec2, gain: f32) -> Vec3A {
        // Counted from two pixels outside, so that dropping the fraction rounds down.
        let at = (at + 1.5).max(Vec2::ZERO).min(Vec2::splat(1e6));
        let whole = at.as_ivec2();
        let part = at - whole.as_vec2();
        let (x, y) = (
            (whole.x as usize).wrapping_sub(2),
            (whole.y as usize).wrapping_sub(2),
        );
        let row = |y| {
            self.pixel(x, y, gain)
                .lerp(self.pixel(x.wrapping_add(1), y, gain), part.x)
        };
        row(y).lerp(row(y.wrapping_add(1)), part.y)
    }
}

impl<'a> Pyramid<'a> {
    pub fn new(picture: &'a Picture) -> Pyramid<'a> {
        let image = picture.image();
        let mut levels = vec![Level {
            width: image.width() as usize,
            height: image.height() as usize,
            bytes: Cow::Borrowed(image.as_raw()),
        }];
        while let Some(last) = levels
            .last()
            .filter(|last| last.width.min(last.height) >= 16)
        {
            levels.push(last.halved());
        }
        Pyramid { levels }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.levels[0].width as f32, self.levels[0].height as f32)
    }

    pub fn shows(&self, at: Vec2) -> bool {
        // Corners that were given on the picture's very edge count as inside.
        let slack = self.size() * 0.006;
        at.cmpge(-slack).all() && at.cmple(self.size() + slack).all()
    }

    pub fn brightness(&self, at: Vec2) -> f32 {
        self.levels[0].sample(at, 1.0).element_sum() / 3.0
    }

    /// The gain that makes a dim part of the picture as bright as most that the networks have seen.
    pub fn gain_for(&self, places: impl Iterator<Item = Vec2>) -> f32 {
        let shown = places.filter(|&at| self.shows(at));
        let mut values: Vec<f32> = shown
            .map(|at| self.levels[0].sample(at, 1.0).max_element())
            .collect();
        values.sort_by(f32::total_cmp);
        let bright = values.get(values.len() * 95 / 100);
        bright.map_or(1.0, |bright| (BRIGHT / bright).clamp(1.0, 4.0))
    }

    /// A picture of `columns` by `rows` cells. `corner` gives the pixel at each cell's corner.
    pub fn cut(
        &self,
        columns: usize,
        rows: usize,
        gain: f32,
        corner: impl Fn(Vec2) -> Vec2,
    ) -> Planes {
        let width = columns * CELL;
        let mut values = vec![0.0; width * rows * CELL * 3];
        let corners = |row: usize| -> Vec<Vec2> {
            (0..=columns)
                .map(|column| corner(Vec2::new(column as f32, row as f32)))
                .collect()
        };
        for (row, band) in values.chunks_exact_mut(width * CELL * 3).enumerate() {
            let (upper, lower) = (corners(row), corners(row + 1));
            for column in 0..columns {
                let quad = [
                    upper[column],
                    upper[column + 1],
                    lower[column],
                    lower[column + 1],
                ];
                self.fill_cell(quad, gain, &mut band[column * CELL * 3..], width * 3);
            }
        }
        Planes {
            width,
            height: rows * CELL,
            channels: 3,
            values,
        }
    }

    fn fill_cell(&self, quad: [Vec2; 4], gain: f32, out: &mut [f32], row_length: usize) {
        let step = (quad[1] - quad[0]).perp_dot(quad[2] - quad[0]).abs().sqrt() / CELL as f32;
        let halvings = ((step / 0.85).log2() as usize).min(self.levels.len() - 1);
        let level = &self.levels[halvings];
        let [a, b, c, d] = quad.map(|at| at / (1 << halvings) as f32);
        let part = |index: usize| (index as f32 + 0.5) / CELL as f32;
        for y in 0..CELL {
            let (left, right) = (a.lerp(c, part(y)), b.lerp(d, part(y)));
            let row = out[y * row_length..][..CELL * 3].as_chunks_mut::<3>().0;
            for (x, rgb) in row.iter_mut().enumerate() {
                *rgb = ((level.sample(left.lerp(right, part(x)), gain) - GREY) / 64.0).to_array();
            }
        }
    }
}
