//! The picture while it is being painted, with each pixel's ray.

use glam::{Vec2, Vec3A};

use crate::Camera;
use crate::camera::Lens;
use crate::chance::{Rgb, cover, fade};

#[derive(Clone, Copy)]
pub(crate) struct Pixel {
    pub ray: Vec3A,
    pub colour: Rgb,
    /// The share of the room's light that gets here.
    pub light: Rgb,
    /// Where the ray meets the board's plane.
    pub ground: Vec2,
    /// How much of that plane the pixel spans, each way.
    pub span: Vec2,
}

impl Pixel {
    /// Where the ray meets a level plane.
    #[inline]
    pub fn at_height(&self, height: f32) -> Vec2 {
        self.ground + self.ray.truncate() * (height / self.ray.z)
    }

    #[inline]
    pub fn width(&self) -> f32 {
        (self.span.x + self.span.y) * 0.55
    }

    #[inline]
    pub fn blend(&mut self, colour: Rgb, share: f32) {
        self.colour += (colour - self.colour) * share;
    }
}

pub(crate) struct Canvas {
    pub lens: Lens,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

impl Canvas {
    pub fn new(camera: &Camera) -> Canvas {
        let lens = camera.lens();
        let (width, height) = (camera.width as usize, camera.height as usize);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| {
                let mut ray = lens.ray(Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
                // There is no sky: rays above the horizon land far away.
                ray.z = ray.z.min(-0.03);
                Pixel {
                    ray,
                    colour: Rgb::ZERO,
                    light: Rgb::ONE,
                    ground: lens.eye.truncate() - ray.truncate() * (lens.eye.z / ray.z),
                    span: Vec2::ZERO,
                }
            }));
        }
        for y in 0..height {
            for x in 0..width {
                let index = y * width + x;
                let beside = if x > 0 { index - 1 } else { index + 1 };
                let above = if y > 0 { index - width } else { index + width };
                let [a, b] =
                    [beside, above].map(|other| pixels[other].ground - pixels[index].ground);
                let squares = a * a + b * b + 1e-8;
                pixels[index].span = Vec2::new(squares.x.sqrt(), squares.y.sqrt());
            }
        }
        Canvas {
            lens,
            width,
            height,
            pixels,
        }
    }

    /// Visits the pixels that may show a ball, with their places in the picture.
    #[inline]
    pub fn near(
        &mut self,
        at: Vec2,
        height: f32,
        radius: f32,
        visit: impl FnMut(Vec2, &mut Pixel),
    ) {
        if self.lens.depth(at, height) > radius + 1.0 {
            let middle = self.lens.project(at, height);
            // A ball far from the axis is drawn out into an ellipse.
            let reach = radius * self.lens.scale(at, height) * 1.25 + 1.5;
            self.within(middle - reach, middle + reach, visit);
        }
    }

    #[inline]
    pub fn within(&mut self, low: Vec2, high: Vec2, mut visit: impl FnMut(Vec2, &mut Pixel)) {
        let columns = (low.x as usize).min(self.width)..(high.x as usize).min(self.width);
        for y in (low.y as usize).min(self.height)..(high.y as usize).min(self.height) {
            let row = &mut self.pixels[y * self.width..][columns.clone()];
            for (x, pixel) in columns.clone().zip(row) {
                visit(Vec2::new(x as f32 + 0.5, y as f32 + 0.5), pixel);
            }
        }
    }

    /// Paints a level shape. `outside` gives the distance to its edge from an offset from `at`.
    pub fn shape(
        &mut self,
        at: Vec2,
        height: f32,
        radius: f32,
        colour: Rgb,
        outside: impl Fn(Vec2) -> f32,
    ) {
        self.near(at, height, radius, |_, pixel| {
            pixel.blend(
                colour,
                cover(outside(pixel.at_height(height) - at), pixel.width()),
            );
        });
    }

    pub fn disc(&mut self, at: Vec2, height: f32, radius: f32, colour: Rgb) {
        self.shape(at, height, radius, colour, |offset| {
            offset.length() - radius
        });
    }

    /// Takes away up to `depth` of each colour in a round patch with an edge `softness` wide.
    pub fn shade(&mut self, at: Vec2, height: f32, radius: f32, softness: f32, depth: Rgb) {
        self.near(at, height, radius + softness / 2.0, |_, pixel| {
            let outside = pixel.at_height(height).distance(at) - radius;
            pixel.colour *= 1.0 - depth * fade(outside, softness.max(pixel.width()));
        });
    }
}

#[inline]
pub(crate) fn outside_box(offset: Vec2, half: Vec2) -> f32 {
    (offset.abs() - half).max_element()
}

/// The offset of `at` from the nearest place on a segment, and how far along that place is.
#[inline]
pub(crate) fn from_segment(at: Vec2, start: Vec2, end: Vec2) -> (Vec2, f32) {
    let along = end - start;
    let part = ((at - start).dot(along) / (along.length_squared() + 1e-9)).clamp(0.0, 1.0);
    (at - start - along * part, part)
}
