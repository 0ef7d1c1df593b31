//! The light in the room: lamps, uneven light, shadows of things out of view, and glare.

use glam::{Vec2, Vec3A};

use crate::camera::lifted;
use crate::canvas::Canvas;
use crate::chance::{Chance, Rgb, fade, noise};

/// The lamps and the ambient light add up to about 1 on a level surface.
#[derive(Clone, Debug)]
pub struct Light {
    /// Multiplies the whole picture: how bright it is, and its colour cast.
    pub gain: Vec3A,
    /// Moves the shadows of things out of view.
    pub drift: Vec2,
    pub(crate) ambient: Rgb,
    pub(crate) lamps: Vec<Lamp>,
    patches: Vec<Patch>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    pub at: Vec3A,
    pub colour: Rgb,
    /// Its radius as the board sees it, in radians.
    pub size: f32,
}

/// Brighter or darker wherever some noise is high.
#[derive(Clone, Copy, Debug)]
struct Patch {
    /// Turns and scales a place on the board.
    axis: Vec2,
    stretch: f32,
    origin: Vec2,
    level: f32,
    softness: f32,
    gain: Rgb,
}

impl Lamp {
    pub fn direction(&self, from: Vec2) -> Vec3A {
        (self.at - lifted(from, 0.0)).normalize()
    }

    /// How far the shadow of something one cell up falls from under it.
    pub fn throw(&self, from: Vec2) -> Vec2 {
        let direction = self.direction(from);
        -direction.truncate() / direction.z
    }
}

/// How much of a lamp shows in a mirror image whose cosine with the way to the lamp is `cosine`.
#[inline]
pub(crate) fn reflection(cosine: f32, size: f32, roughness: f32) -> f32 {
    let (squared, spread) = (2.0 - 2.0 * cosine, size + roughness);
    let core = fade(squared.max(0.0).sqrt() - spread, 2.0 * roughness + 0.02);
    let halo = 1.0 + squared / (spread * spread * 2.0);
    0.8 * core + 0.2 / (halo * halo)
}

impl Light {
    pub(crate) fn even() -> Light {
        Light {
            gain: Vec3A::ONE,
            drift: Vec2::ZERO,
            ambient: Rgb::splat(0.6),
            lamps: vec![Lamp {
                at: Vec3A::new(-30.0, 20.0, 70.0),
                colour: Rgb::splat(0.4),
                size: 0.2,
            }],
            patches: Vec::new(),
        }
    }

    /// `mirror` is the way to a lamp whose glare would lie on `middle`.
    pub(crate) fn random(chance: &mut Chance, middle: Vec2, mirror: Vec3A) -> Light {
        // One low lamp or window, whose shadows are as long and as dark as a black stone.
        let is_low = chance.happens(0.25);
        let ambient = chance.within(if is_low { 0.05..0.5 } else { 0.15..0.85 });
        let count = if is_low {
            1
        } else {
            chance.pick(&[1, 1, 2, 2, 3])
        };
        let lamps = (0..count).map(|index| {
            let rise = Vec2::from_angle(chance.within(if is_low { 0.2..0.65 } else { 0.4..1.5 }));
            let mut direction = lifted(chance.direction() * rise.x, rise.y);
            if index == 0 && !is_low && chance.happens(0.35) {
                direction = (mirror + lifted(chance.scatter() * 0.1, 0.0)).normalize();
            }
            Lamp {
                at: lifted(middle, 0.0) + direction * chance.scale(30.0..120.0),
                colour: chance.tint(0.13) * (1.0 - ambient) / count as f32,
                size: chance.scale(if is_low { 0.02..0.2 } else { 0.04..0.45 }),
            }
        });
        let lamps = lamps.collect();
        let mut patches = vec![Patch {
            softness: 3.0,
            gain: chance.tint(0.12) * chance.within(0.35..1.0),
            ..Patch::random(chance, 0.03..0.12)
        }];
        if chance.happens(0.4) {
            patches.push(Patch {
                gain: chance.tint(0.15) * chance.within(0.25..0.75),
                ..Patch::random(chance, 0.06..0.3)
            });
        }
        if chance.happens(0.1) {
            patches.push(Patch {
                level: chance.within(0.3..0.6),
                gain: chance.tint(0.1) * chance.within(1.5..3.5),
                ..Patch::random(chance, 0.08..0.35)
            });
        }
        let brightness = match chance.below(10) {
            0 => chance.scale(0.12..0.5),
            1 => chance.scale(1.2..1.8),
            _ => chance.scale(0.5..1.25),
        };
        let cast = chance.pick(&[0.06, 0.12, 0.2, 0.4]);
        Light {
            gain: chance.tint(cast) * brightness,
            drift: Vec2::ZERO,
            ambient: chance.tint(0.1) * ambient,
            lamps,
            patches,
        }
    }

    pub(crate) fn fall_on(&self, canvas: &mut Canvas) {
        for pixel in &mut canvas.pixels {
            for patch in &self.patches {
                let at =
                    patch.axis.rotate(pixel.ground + self.drift) * Vec2::new(patch.stretch, 1.0);
                let share = fade(patch.level - noise(at + patch.origin), patch.softness);
                pixel.light *= 1.0 + (patch.gain - 1.0) * share;
            }
            pixel.colour *= pixel.light;
        }
    }
}

impl Patch {
    fn random(chance: &mut Chance, frequency: std::ops::Range<f32>) -> Patch {
        Patch {
            axis: chance.direction() * chance.scale(frequency),
            stretch: chance.scale(0.15..1.2),
            origin: chance.origin(),
            level: chance.within(-0.1..0.4),
            softness: chance.scale(0.04..0.8),
            gain: Rgb::ONE,
        }
    }
}
