//! What a camera does to the light: blur, tone, noise, sharpening and JPEG.

use glam::Vec2;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use crate::canvas::Canvas;
use crate::chance::{Chance, Rgb};

const LUMA: Rgb = Rgb::new(0.3, 0.59, 0.11);
/// The brightest light that the tone curve tells from any brighter.
const WHITE: f32 = 2.0;
const TONES: usize = 512;

/// Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sensor {
    blur: f32,
    shake: Vec2,
    /// Light scattered in the lens, which greys the blacks.
    veil: f32,
    /// How gently highlights run into white.
    shoulder: f32,
    contrast: f32,
    saturation: f32,
    noise: f32,
    sharpening: f32,
    /// The bands of a photographed screen.
    moire: f32,
    pub quality: Option<u8>,
}

impl Sensor {
    pub const PERFECT: Sensor = Sensor {
        blur: 0.0,
        shake: Vec2::ZERO,
        veil: 0.0,
        shoulder: 0.0,
        contrast: 0.0,
        saturation: 1.0,
        noise: 0.0,
        sharpening: 0.0,
        moire: 0.0,
        quality: None,
    };

    /// `cell` is the pixels in a cell, since a picture that nobody could read teaches nothing.
    pub fn camera(chance: &mut Chance, cell: f32, faces_screen: bool) -> Sensor {
        Sensor {
            blur: chance.maybe(0.65, 0.3..0.45 + cell * 0.045),
            shake: chance.direction() * chance.maybe(0.1, 0.03..0.1) * cell,
            veil: chance.scale(0.0005..0.04),
            shoulder: chance.maybe(0.8, 0.2..1.0),
            contrast: chance.within(-0.15..0.55),
            saturation: if chance.happens(0.03) {
                0.0
            } else {
                chance.within(0.65..1.35)
            },
            noise: chance.scale(0.002..0.025),
            sharpening: chance.maybe(0.55, 0.2..1.6),
            moire: if faces_screen {
                chance.maybe(0.5, 0.02..0.12)
            } else {
                0.0
            },
            quality: chance
                .happens(0.55)
                .then(|| chance.within(40.0..95.0) as u8),
        }
    }

    pub fn screenshot(chance: &mut Chance) -> Sensor {
        Sensor {
            blur: chance.maybe(0.4, 0.3..0.7),
            sharpening: chance.maybe(0.3, 0.2..0.8),
            quality: chance.happens(0.5).then(|| chance.within(50.0..95.0) as u8),
            ..Sensor::PERFECT
        }
    }

    pub fn develop(&self, canvas: &Canvas, gain: Rgb, seed: u64) -> RgbImage {
        let (mut chance, width) = (Chance::new(seed), canvas.width);
        let mut values: Vec<Rgb> = canvas
            .pixels
            .iter()
            .map(|pixel| (pixel.colour + self.veil) * gain)
            .collect();
        values = blurred(&values, width, self.blur);
        if self.shake != Vec2::ZERO {
            let step = |part: f32| (self.shake * part).round().as_ivec2();
            let taps = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|part| {
                (
                    step(part).x as isize + step(part).y as isize * width as isize,
                    0.2,
                )
            });
            values = filtered(&values, &taps);
        }
        let curve: Vec<f32> = (0..=TONES)
            .map(|step| self.tone((step as f32 / TONES as f32).powi(2) * WHITE))
            .collect();
        let bands = chance.direction() * chance.within(0.3..2.5);
        for (index, value) in values.iter_mut().enumerate() {
            if self.moire > 0.0 {
                let phase = bands.dot(Vec2::new((index % width) as f32, (index / width) as f32));
                *value *=
                    1.0 + self.moire * Rgb::new(phase.sin(), (phase + 0.8).sin(), phase.cos());
            }
            let toned = value.map(|light| {
                curve[((light / WHITE).clamp(0.0, 1.0).sqrt() * TONES as f32) as usize]
            });
            *value = toned
                + Rgb::new(chance.normal(), chance.normal(), chance.normal()) * self.noise * 1.5;
        }
        // Cameras keep the brightness sharp and let the colour run.
        let soft = blurred(&values, width, 0.9);
        let bytes = values.iter().zip(&soft).flat_map(|(sharp, soft)| {
            let (grey, soft_grey) = (sharp.dot(LUMA), soft.dot(LUMA));
            let hue = if self.noise > 0.0 {
                soft - soft_grey
            } else {
                sharp - grey
            };
            let colour = grey + (grey - soft_grey) * self.sharpening + hue * self.saturation;
            colour.to_array().map(|value| (value * 255.0 + 0.5) as u8)
        });
        let image = RgbImage::from_raw(width as u32, canvas.height as u32, bytes.collect());
        let image = image.expect("there are three bytes for each pixel");
        match self.quality {
            Some(quality) => image::load_from_memory(&jpeg(&image, quality))
                .expect("it was just encoded")
                .into_rgb8(),
            None => image,
        }
    }

    fn tone(&self, light: f32) -> f32 {
        let gentle = light * 1.04 / (1.0 + light.powi(3)).cbrt();
        let value = (light + (gentle - light) * self.shoulder)
            .min(1.0)
            .powf(1.0 / 2.2);
        value + self.contrast * (value * value * (3.0 - 2.0 * value) - value)
    }
}

pub fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(image);
    encoded.expect("a generated picture fits a JPEG");
    bytes
}

fn blurred(values: &[Rgb], width: usize, deviation: f32) -> Vec<Rgb> {
    if deviation == 0.0 {
        return values.to_vec();
    }
    let reach = (deviation * 2.2).ceil() as isize;
    let weight = |step: isize| (-0.5 * (step as f32 / deviation).powi(2)).exp();
    let total: f32 = (-reach..=reach).map(weight).sum();
    let taps = |stride: isize| -> Vec<_> {
        (-reach..=reach)
            .map(|step| (step * stride, weight(step) / total))
            .collect()
    };
    filtered(&filtered(values, &taps(1)), &taps(width as isize))
}

/// A tap that runs off one side comes in at the other, which only the outermost pixels show.
fn filtered(values: &[Rgb], taps: &[(isize, f32)]) -> Vec<Rgb> {
    let at = |index: usize, offset| {
        *values
            .get(index.wrapping_add_signed(offset))
            .unwrap_or(&values[index])
    };
    (0..values.len())
        .map(|index| {
            taps.iter()
                .map(|&(offset, weight)| at(index, offset) * weight)
                .sum()
        })
        .collect()
}
