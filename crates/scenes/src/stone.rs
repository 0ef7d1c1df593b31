//! Real stones: slate, shell, glass and plastic.

use glam::{Vec2, Vec3A};
use ranka_rules::Colour;

use crate::Light;
use crate::camera::lifted;
use crate::canvas::Canvas;
use crate::chance::{Chance, Rgb, cover, fade, noise};
use crate::light::reflection;

#[derive(Clone, Copy, Debug)]
struct Material {
    colour: Rgb,
    shine: f32,
    roughness: f32,
    /// How far light seeps round to the side away from a lamp.
    glow: f32,
}

/// The stones of one set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoneSet {
    pub radius: f32,
    /// Of the middle, above the board.
    pub height: f32,
    half_thickness: f32,
    /// Below 1, the top is shaded as if it were flatter than the outline says.
    bulge: f32,
    black: Material,
    white: Material,
    /// How unlike each other the stones are.
    variety: f32,
    mottle: f32,
    contact_shadow: f32,
}

/// A stone anywhere in the room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub colour: Colour,
    pub at: Vec2,
    /// The height of what it lies on.
    pub base: f32,
    pub seed: u64,
}

impl StoneSet {
    pub fn plain() -> StoneSet {
        let material = |grey, shine| Material {
            colour: Rgb::splat(grey),
            shine,
            roughness: 0.25,
            glow: 0.4,
        };
        StoneSet {
            radius: 0.47,
            height: 0.2,
            half_thickness: 0.2,
            bulge: 1.0,
            black: material(0.012, 0.2),
            white: material(0.85, 0.2),
            variety: 0.02,
            mottle: 0.0,
            contact_shadow: 0.5,
        }
    }

    pub fn random(chance: &mut Chance) -> StoneSet {
        let radius = match chance.below(8) {
            0 => chance.within(0.29..0.43),
            _ => chance.within(0.43..0.53),
        };
        let half_thickness = radius * chance.within(0.28..0.52);
        let (height, half_thickness, bulge) = match chance.below(10) {
            // Flat underneath, as Chinese stones are.
            0..3 => (half_thickness * 0.4, half_thickness * 1.3, 1.0),
            3 => (
                half_thickness * 0.6,
                half_thickness * 0.6,
                chance.within(0.2..1.0),
            ),
            _ => (half_thickness, half_thickness, chance.within(0.8..1.5)),
        };
        let roughness = chance.scale(0.04..0.6);
        let shine = chance.scale(0.25..3.2) * 0.07 / roughness;
        let white = Rgb::new(chance.within(0.9..1.0), 1.0, chance.within(0.82..1.05));
        StoneSet {
            radius,
            height,
            half_thickness,
            bulge,
            black: Material {
                colour: chance.tint(0.2) * Rgb::new(0.9, 1.0, 1.12) * chance.scale(0.003..0.05),
                shine,
                roughness,
                glow: 0.1,
            },
            white: Material {
                colour: white * chance.tint(0.05) * chance.within(0.55..0.95),
                shine: shine * chance.within(0.3..1.0),
                roughness: roughness * chance.within(0.5..1.0),
                glow: chance.within(0.1..1.2),
            },
            variety: chance.scale(0.01..0.08),
            mottle: chance.maybe(0.3, 0.02..0.12),
            contact_shadow: chance.within(0.15..0.8),
        }
    }

    pub fn cast_shadow(&self, canvas: &mut Canvas, light: &Light, stone: &Placed) {
        // Some light gets through a white stone, and more bounces off it.
        let opacity = match stone.colour {
            Colour::Black => 1.0,
            Colour::White => 1.0 / (1.0 + 0.35 * self.white.glow),
        };
        let contact = Rgb::new(0.9, 1.0, 1.05) * self.contact_shadow * opacity;
        canvas.shade(stone.at, stone.base, self.radius * 0.95, 0.45, contact);
        let rise = self.height + 0.04;
        for lamp in &light.lamps {
            let throw = lamp.throw(stone.at) * rise;
            let softness = (0.04 + lamp.size * 2.5 * (rise + throw.length())).min(0.8);
            let depth = lamp.colour.min(Rgb::splat(0.93)) * opacity.max(lamp.colour.y);
            // A low lamp draws the shadow out.
            let (way, middle) = (throw.normalize_or(Vec2::X), stone.at + throw);
            let length = self
                .radius
                .hypot(throw.length() / rise * self.half_thickness);
            canvas.near(middle, stone.base, length + softness / 2.0, |_, pixel| {
                let offset = pixel.at_height(stone.base) - middle;
                let round = Vec2::new(offset.dot(way) * self.radius / length, offset.perp_dot(way));
                let outside = round.length() - self.radius;
                pixel.colour *= 1.0 - depth * fade(outside, softness.max(pixel.width()));
            });
        }
    }

    /// `ground` is the colour of what lies under it, which its underside reflects.
    pub fn paint(&self, canvas: &mut Canvas, light: &Light, ground: Rgb, stone: &Placed) {
        let mut chance = Chance::new(stone.seed);
        let material = match stone.colour {
            Colour::Black => self.black,
            Colour::White => self.white,
        };
        let colour = material.colour
            * chance.tint(self.variety * 0.5)
            * (1.0 + chance.normal() * self.variety);
        let shine = material.shine * (1.0 + chance.normal() * self.variety * 3.0);
        let radius = self.radius * (1.0 + chance.normal() * self.variety * 0.25);
        let (tilt, streak) = (
            lifted(chance.scatter() * self.variety, 0.0),
            chance.direction(),
        );
        let height = stone.base + self.height;
        // In these units the stone is a ball of radius 1.
        let squeeze = Vec3A::new(radius, radius, self.half_thickness).recip();
        let eye = (canvas.lens.eye - lifted(stone.at, height)) * squeeze;
        let width = 1.1 / canvas.lens.scale(stone.at, height);
        let mut ways = [Vec3A::Z; 3];
        for (way, lamp) in ways.iter_mut().zip(&light.lamps) {
            *way = lamp.direction(stone.at);
        }
        canvas.near(stone.at, height, radius, |_, pixel| {
            let ray = (pixel.ray * squeeze).normalize();
            let nearest = eye - ray * eye.dot(ray);
            let away = nearest.length().max(1e-4);
            let mut share = cover(away - 1.0, (nearest * squeeze).length() / away * width);
            if share == 0.0 {
                return;
            }
            let hit = nearest - ray * (1.0 - away * away).max(0.0).sqrt();
            if self.height < self.half_thickness {
                share *= cover(-self.height - hit.z * self.half_thickness, width);
            }
            let normal = ((hit * squeeze * Vec3A::new(self.bulge, self.bulge, 1.0)).normalize()
                + tilt)
                .normalize();
            let facing = -normal.dot(pixel.ray);
            let mirrored = pixel.ray + normal * 2.0 * facing;
            let sky = 0.5 + 0.5 * normal.z;
            let mut diffuse = light.ambient * sky * (0.4 + 0.6 * sky) + ground * 0.6 * (1.0 - sky);
            let mut highlight = Rgb::ZERO;
            for (way, lamp) in ways.iter().zip(&light.lamps) {
                diffuse += lamp.colour * (normal.dot(*way) + material.glow).max(0.0)
                    / (way.z + material.glow);
                highlight += lamp.colour
                    * reflection(mirrored.dot(*way), lamp.size * 0.6, material.roughness);
            }
            let room = ground.lerp(light.ambient, cover(-mirrored.z, 0.5));
            let fresnel = (0.02 + 0.4 * (1.0 - facing).max(0.0).powi(4)) * shine.min(0.8);
            let mottle = 1.0
                + self.mottle
                    * noise(streak.rotate(hit.truncate()) * Vec2::new(5.0, 1.0) + streak * 99.0);
            let lit = (colour * diffuse + highlight * shine * 2.0) * mottle + room * fresnel;
            pixel.blend(lit * pixel.light, share);
        });
    }
}
