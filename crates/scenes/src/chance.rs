//! Random numbers, colours and noise.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use glam::{Vec2, Vec3A};

/// Red, green and blue, in proportion to the light.
pub(crate) type Rgb = Vec3A;

pub(crate) struct Chance(fastrand::Rng);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance(fastrand::Rng::with_seed(
            seed.wrapping_mul(0x9e37_79b9_7f4a_7c15),
        ))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn happens(&mut self, chance: f32) -> bool {
        self.0.f32() < chance
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.f32()
    }

    /// Every ratio is as likely as any other.
    pub fn scale(&mut self, range: Range<f32>) -> f32 {
        self.within(range.start.ln()..range.end.ln()).exp()
    }

    /// Zero, except with the given chance.
    pub fn maybe(&mut self, chance: f32, range: Range<f32>) -> f32 {
        if self.happens(chance) {
            self.within(range)
        } else {
            0.0
        }
    }

    /// Nearly normal, with a deviation of 1.
    pub fn normal(&mut self) -> f32 {
        let bits = self.0.u64(..);
        let sum: u32 = (0..4).map(|i| u32::from((bits >> (16 * i)) as u16)).sum();
        (sum as f32 / 65535.0 - 2.0) * 1.732
    }

    pub fn scatter(&mut self) -> Vec2 {
        Vec2::new(self.normal(), self.normal())
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.within(0.0..TAU))
    }

    /// Somewhere in the noise that no one else has used.
    pub fn origin(&mut self) -> Vec2 {
        Vec2::new(self.within(0.0..256.0), self.within(0.0..256.0))
    }

    /// Near white: mostly warmer or cooler, and a little off that line.
    pub fn tint(&mut self, strength: f32) -> Rgb {
        let (warmth, green) = (self.normal() * strength, self.normal() * strength * 0.3);
        Rgb::new(warmth * 0.8, green, -warmth * 1.1).exp()
    }

    /// The colour of anything in a room.
    pub fn colour(&mut self) -> Rgb {
        match self.below(5) {
            0 => self.tint(0.1) * self.scale(0.008..0.08),
            1 => self.tint(0.1) * self.within(0.4..0.9),
            2 => self.tint(0.5) * self.scale(0.03..0.5),
            3 => {
                Rgb::new(1.0, self.within(0.3..0.7), self.within(0.08..0.3)) * self.scale(0.04..0.7)
            }
            _ => self.vivid(),
        }
    }

    pub fn vivid(&mut self) -> Rgb {
        let mut channels = [
            self.within(0.3..0.9),
            self.within(0.02..0.7),
            self.within(0.01..0.1),
        ];
        self.0.shuffle(&mut channels);
        Rgb::from(channels)
    }
}

static GRAIN: LazyLock<Box<[f32; 1 << 16]>> = LazyLock::new(|| {
    let mut chance = Chance::new(1);
    let values: Box<[f32]> = (0..1 << 16).map(|_| chance.within(-1.0..1.0)).collect();
    values.try_into().expect("the length is right")
});

/// From -1 to 1, and unrelated from one whole number to the next.
#[inline]
pub(crate) fn speck(x: i32, y: i32) -> f32 {
    GRAIN[((y & 255) << 8 | x & 255) as usize]
}

/// From -1 to 1, and smooth over distances under 1.
#[inline]
pub(crate) fn noise(at: Vec2) -> f32 {
    let (x, y) = (floor(at.x), floor(at.y));
    let part = at - Vec2::new(x as f32, y as f32);
    let ease = part * part * (3.0 - 2.0 * part);
    let along = |y| speck(x, y) + (speck(x.wrapping_add(1), y) - speck(x, y)) * ease.x;
    let upper = along(y);
    upper + (along(y.wrapping_add(1)) - upper) * ease.y
}

/// `f32::floor` is a library call on a plain x86-64.
#[inline]
pub(crate) fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.wrapping_sub(i32::from(value < whole as f32))
}

/// How much of a pixel `width` across is covered by a shape whose edge is `outside` away.
#[inline]
pub(crate) fn cover(outside: f32, width: f32) -> f32 {
    (0.5 - outside / width).clamp(0.0, 1.0)
}

/// Like `cover`, for shadows and glows, whose edges have no crease.
#[inline]
pub(crate) fn fade(outside: f32, width: f32) -> f32 {
    let part = cover(outside, width);
    part * part * (3.0 - 2.0 * part)
}

/// How much of a pixel `width` across is covered by a line whose middle is `away` from it.
#[inline]
pub(crate) fn line_cover(away: f32, thickness: f32, width: f32) -> f32 {
    cover(away - thickness / 2.0, width) - cover(away + thickness / 2.0, width)
}
