//! A hand and its sleeve over the board.

use glam::{Vec2, Vec3A};
use ranka_rules::Colour;

use crate::Light;
use crate::camera::{Lens, lifted};
use crate::canvas::{Canvas, from_segment};
use crate::chance::{Chance, Rgb, cover, fade, noise};
use crate::stone::Placed;

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    /// Where the fingertips are: a column and a row.
    pub tip: Vec2,
    /// Of the fingertips, above the board.
    pub height: f32,
    /// The way from them to the elbow, of length 1.
    pub towards: Vec2,
    pub holding: Option<Colour>,
    /// Picks the skin and the sleeve.
    pub person: u64,
    /// Picks how the fingers lie.
    pub pose: u64,
}

/// A rounded cone. The last part of each end is its radius.
#[derive(Clone, Copy)]
struct Limb {
    ends: [(Vec3A, f32); 2],
    is_sleeve: bool,
}

impl Limb {
    /// Its ends and their radii in the picture.
    fn seen(&self, lens: &Lens) -> [(Vec2, f32); 2] {
        self.ends.map(|(at, radius)| {
            // An arm may reach past the camera.
            let scale = lens.scale(at.truncate(), at.z);
            (lens.project(at.truncate(), at.z), radius * scale)
        })
    }
}

/// The offset from a cone's axis, and its radius there.
#[inline]
fn from_axis(at: Vec2, [(start, first), (end, last)]: [(Vec2, f32); 2]) -> (Vec2, f32) {
    let (offset, part) = from_segment(at, start, end);
    (offset, first + (last - first) * part)
}

impl Hand {
    pub(crate) fn random(chance: &mut Chance, tip: Vec2) -> Hand {
        Hand {
            tip,
            height: chance.scale(0.3..2.5),
            towards: chance.direction(),
            holding: chance.pick(&[None, None, Some(Colour::Black), Some(Colour::White)]),
            person: chance.seed(),
            pose: chance.seed(),
        }
    }

    fn limbs(&self, lens: &Lens) -> Vec<Limb> {
        let (mut person, mut pose) = (Chance::new(self.person), Chance::new(self.pose));
        let (scale, cuff) = (
            person.within(0.8..1.15),
            person.pick(&[7.5, 8.0, 10.0, 19.0]),
        );
        let across = self.towards.perp() * person.pick(&[1.0, -1.0]);
        let place = |back: f32, aside: f32, up: f32, radius: f32| {
            let at = self.tip + (self.towards * back + across * aside) * scale;
            (lifted(at, self.height + up * scale), radius * scale)
        };
        let mut limbs = Vec::new();
        let mut add = |start, end, is_sleeve| {
            limbs.push(Limb {
                ends: [start, end],
                is_sleeve,
            })
        };
        let (spread, curl) = (pose.within(0.0..0.45), pose.within(0.0..2.2));
        for (finger, aside) in [-0.8, 0.0, 0.8, 1.5].into_iter().enumerate() {
            let short = [0.3, 0.0, 0.3 + curl, 1.0 + curl][finger] + pose.within(0.0..0.3);
            let tip = place(short, aside * (0.8 + spread), 0.0, 0.33);
            let joint = place(1.7 + short * 0.4, aside * (1.0 + spread / 2.0), 0.7, 0.41);
            let knuckle = place(3.7, aside, 1.1, 0.52);
            add(tip, joint, false);
            add(joint, knuckle, false);
            add(
                place(4.0, aside * 0.9, 1.0, 0.7),
                place(7.0, 0.3 + aside * 0.4, 1.2, 0.85),
                false,
            );
        }
        let thumb = place(pose.within(2.0..3.2), -pose.within(1.3..2.8), 0.2, 0.4);
        add(thumb, place(6.0, -0.7, 0.8, 0.85), false);
        let bend = pose.within(-3.0..3.0);
        let arm = |back: f32, radius| {
            place(
                back,
                0.3 + bend * (back - 7.0) / 12.0,
                1.2 + (back - 7.0) * 0.12,
                radius,
            )
        };
        add(arm(7.0, 1.2), arm(cuff, 1.2 + (cuff - 7.0) * 0.05), false);
        add(arm(cuff + 1.0, 1.7), arm(20.0, 2.3), true);
        // An arm that reaches past the camera is cut short.
        for limb in &mut limbs {
            for _ in 0..8 {
                let (far, _) = limb.ends[1];
                if lens.depth(far.truncate(), far.z) < 5.0 {
                    limb.ends[1].0 = far.lerp(limb.ends[0].0, 0.25);
                }
            }
        }
        limbs.retain(|limb| {
            limb.ends
                .iter()
                .all(|(at, _)| lens.depth(at.truncate(), at.z) >= 5.0)
        });
        limbs
    }

    pub(crate) fn stone(&self) -> Option<Placed> {
        self.holding.map(|colour| Placed {
            colour,
            at: self.tip - self.towards * 0.3,
            base: (self.height - 0.4).max(0.0),
            seed: self.pose,
        })
    }

    /// Tells whether a place in the picture shows the hand, or the stone that it holds.
    pub(crate) fn outline(&self, lens: &Lens) -> impl Fn(Vec2) -> bool + use<> {
        let mut cones: Vec<_> = self
            .limbs(lens)
            .iter()
            .map(|limb| limb.seen(lens))
            .collect();
        if let Some(stone) = self.stone() {
            let end = (lifted(stone.at, stone.base + 0.2), 0.45);
            cones.push(
                Limb {
                    ends: [end; 2],
                    is_sleeve: false,
                }
                .seen(lens),
            );
        }
        move |at| {
            let mut axes = cones.iter().map(|&cone| from_axis(at, cone));
            axes.any(|(offset, radius)| offset.length() < radius)
        }
    }

    pub(crate) fn cast_shadow(&self, canvas: &mut Canvas, light: &Light) {
        let lamp = light.lamps[0];
        let throw = lamp.throw(self.tip);
        let on_board = |(at, radius): (Vec3A, f32)| (at.truncate() + throw * at.z, radius);
        let cones: Vec<_> = self
            .limbs(&canvas.lens)
            .iter()
            .map(|limb| limb.ends.map(on_board))
            .collect();
        let softness = 0.2 + lamp.size * 2.0 * (self.height + 1.0);
        let middle = self.tip + throw * (self.height + 1.0);
        for pixel in &mut canvas.pixels {
            if from_segment(pixel.ground, middle, middle + self.towards * 22.0)
                .0
                .length_squared()
                < 64.0
            {
                let axes = cones.iter().map(|&cone| from_axis(pixel.ground, cone));
                let outside = axes
                    .map(|(offset, radius)| offset.length() - radius)
                    .fold(f32::MAX, f32::min);
                let lit = (1.0 - lamp.colour.min(Rgb::splat(0.8)) * fade(outside, softness))
                    * (1.0 - 0.25 * fade(outside, 3.0));
                pixel.colour *= lit;
                pixel.light *= lit;
            }
        }
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, smear: f32) {
        let mut person = Chance::new(!self.person);
        let pallor = person.within(0.0..1.0).sqrt();
        let skin =
            Rgb::new(0.1, 0.05, 0.03).lerp(Rgb::new(0.72, 0.46, 0.38), pallor) * person.tint(0.15);
        let (cloth, print) = (person.colour(), person.colour());
        let (pattern, stripes) = (person.maybe(0.3, 0.5..1.0), person.scale(0.4..2.5));
        let (side, contrast) = (person.direction() * 0.3, person.within(0.15..0.6));
        let limbs = self.limbs(&canvas.lens);
        let cones: Vec<_> = limbs.iter().map(|limb| limb.seen(&canvas.lens)).collect();
        let ends = || cones.iter().flatten();
        let low = ends()
            .map(|&(at, radius)| at - radius)
            .fold(Vec2::MAX, Vec2::min);
        let high = ends()
            .map(|&(at, radius)| at + radius)
            .fold(Vec2::MIN, Vec2::max);
        let cell = canvas.lens.scale(self.tip, self.height);
        let edge = 1.2 + smear * cell;
        canvas.within(low - edge, high + edge, |at, pixel| {
            let (mut share, mut weights, mut slope, mut sleeve) =
                (0.0_f32, 1e-6, Vec2::ZERO, 0.0_f32);
            for (limb, &cone) in limbs.iter().zip(&cones) {
                let (offset, radius) = from_axis(at, cone);
                if offset.length_squared() < (radius + edge).powi(2) {
                    let outside = offset.length() - radius;
                    let (covered, weight) = (cover(outside, edge), (edge - outside).powi(2));
                    share = share.max(covered);
                    (weights, slope) = (weights + weight, slope + offset / radius * weight);
                    if limb.is_sleeve {
                        sleeve = covered;
                    }
                }
            }
            if share > 0.0 {
                let (slope, place) = (slope / weights, self.towards.rotate(at / cell));
                let shading = (1.0 - contrast * slope.length_squared() + side.dot(slope)).max(0.1);
                let flesh = skin
                    * (1.0
                        + Rgb::new(0.1, 0.16, 0.16)
                            * (noise(place * 1.3) + 0.5 * noise(place * 4.0)));
                let printed = pattern * cover(noise(place * Vec2::new(stripes, 0.3)), 0.3);
                let fabric =
                    cloth.lerp(print, printed) * (1.0 + 0.35 * noise(place * Vec2::new(0.4, 1.1)));
                pixel.blend(
                    flesh.lerp(fabric, sleeve) * shading * (0.5 + 0.5 * pixel.light),
                    share,
                );
            }
        });
    }
}
