//! The board: its wood, lines, lettering and shine.

use glam::{Vec2, Vec3A};
use ranka_rules::Grid;

use crate::Light;
use crate::camera::lifted;
use crate::canvas::{Canvas, Pixel, outside_box};
use crate::chance::{Chance, Rgb, cover, fade, floor, line_cover, noise, speck};
use crate::lettering::{Pen, letter, number, word};
use crate::light::reflection;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wood {
    pub colour: Rgb,
    /// Across the grain.
    across: Vec2,
    origin: Vec2,
    /// Rings in a cell.
    rings: f32,
    pub grain: f32,
    wave: f32,
    /// The strips of a bamboo or jointed board: how many in a cell, and how unlike they are.
    strips: (f32, f32),
}

impl Wood {
    pub fn random(chance: &mut Chance, colour: Rgb) -> Wood {
        let way = chance.pick(&[Vec2::X, Vec2::Y]);
        Wood {
            colour,
            across: way.rotate(Vec2::from_angle(chance.normal() * 0.03)),
            origin: chance.origin(),
            rings: chance.scale(1.5..9.0),
            grain: chance.scale(0.02..0.3),
            wave: chance.scale(0.05..2.5),
            strips: (chance.scale(0.25..3.0), chance.maybe(0.3, 0.03..0.22)),
        }
    }

    #[inline]
    pub fn at(&self, place: Vec2, width: f32) -> Rgb {
        let place = self.across.rotate(place);
        let broad = noise(place * Vec2::new(0.4, 0.12) + self.origin);
        let ring = Vec2::new((place.x + broad * self.wave) * self.rings, place.y * 0.25);
        let fine = noise(ring + self.origin) / (1.0 + width * self.rings);
        let strip = floor(place.x * self.strips.0);
        let joint = floor(place.y * 0.12 + speck(strip, 7) * 3.0);
        let dark = (fine + broad * 0.6) * self.grain + speck(strip, joint) * self.strips.1;
        self.colour * (1.0 - Rgb::new(0.8, 1.05, 1.3) * dark).max(Rgb::splat(0.1))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub size: usize,
    /// The distance between columns, and between rows.
    pub pitch: Vec2,
    pub thickness: f32,
    pub wood: Wood,
    pub ink: Rgb,
    /// From the outer lines to the edge.
    margin: Vec2,
    line: f32,
    outer_line: f32,
    wear: f32,
    star: f32,
    /// A second line round the grid, and how far out it is.
    frame: f32,
    /// Where a folding board's halves meet.
    seam: f32,
    coordinates: f32,
    shine: f32,
    roughness: f32,
    seed: u64,
}

impl Board {
    pub fn plain(size: usize) -> Board {
        Board {
            size,
            pitch: Vec2::ONE,
            thickness: 0.8,
            wood: Wood {
                grain: 0.08,
                wave: 0.3,
                strips: (1.0, 0.0),
                ..Wood::random(&mut Chance::new(1), Rgb::new(0.68, 0.42, 0.14))
            },
            ink: Rgb::splat(0.02),
            margin: Vec2::splat(0.8),
            line: 0.045,
            outer_line: 0.05,
            wear: 0.0,
            star: 0.1,
            frame: 0.0,
            seam: 0.0,
            coordinates: 0.0,
            shine: 0.0,
            roughness: 0.3,
            seed: 0,
        }
    }

    pub fn real(chance: &mut Chance, size: usize) -> Board {
        let colour = match chance.below(20) {
            0 => chance.tint(0.06) * chance.within(0.5..0.8),
            1 => chance.colour() * 0.5 + 0.12,
            2..5 => timber(chance, 0.7..0.9, 0.5..0.85) * chance.within(0.5..0.85),
            5..8 => timber(chance, 0.35..0.6, 0.2..0.55) * chance.within(0.2..0.55),
            _ => timber(chance, 0.48..0.8, 0.1..0.62) * chance.within(0.45..0.85),
        };
        let margin = match chance.below(10) {
            0 => chance.within(1.5..6.0),
            1..4 => chance.within(0.9..1.5),
            _ => chance.within(0.45..0.9),
        };
        let line = chance.scale(0.018..0.085);
        Board {
            size,
            pitch: Vec2::new(1.0, 1.0 + chance.maybe(0.7, 0.02..0.1)),
            thickness: chance.scale(0.15..5.0),
            wood: Wood::random(chance, colour),
            ink: colour * chance.scale(0.02..0.35),
            margin: margin * Vec2::new(1.0, chance.within(0.9..1.25)),
            line,
            outer_line: line * (1.0 + chance.maybe(0.35, 0.3..1.5)),
            wear: chance.maybe(0.4, 0.1..0.6),
            star: chance.maybe(0.9, 0.06..0.16),
            frame: chance.maybe(0.07, 0.12..0.5).min(margin - 0.1),
            seam: chance.maybe(0.12, 0.02..0.1),
            coordinates: chance.maybe(0.35, 0.2..0.42).min(margin * 0.45),
            shine: chance.scale(0.02..1.3),
            roughness: chance.scale(0.015..0.3),
            seed: chance.seed(),
        }
    }

    /// On a screen, or printed on paper.
    pub fn drawn(chance: &mut Chance, size: usize) -> Board {
        let real = Board::real(chance, size);
        let colour = match chance.below(10) {
            0..3 => chance.tint(0.02) * chance.within(0.8..1.0),
            3 => chance.colour() * 0.7 + 0.2,
            _ => timber(chance, 0.35..0.85, 0.1..0.65) * chance.within(0.55..1.0),
        };
        let line = chance.scale(0.02..0.1);
        Board {
            pitch: Vec2::new(1.0, 1.0 + chance.maybe(0.15, 0.02..0.08)),
            thickness: 0.0,
            wood: Wood {
                colour,
                grain: chance.maybe(0.5, 0.02..0.15),
                strips: (1.0, 0.0),
                ..real.wood
            },
            ink: colour * chance.scale(0.01..0.3),
            line,
            outer_line: line * (1.0 + chance.maybe(0.5, 0.3..1.5)),
            wear: 0.0,
            seam: 0.0,
            coordinates: chance.maybe(0.65, 0.25..0.5).min(real.margin.x * 0.5),
            shine: real.shine * 0.15,
            ..real
        }
    }

    /// From the first point to the last.
    pub fn extent(&self) -> Vec2 {
        self.pitch * (self.size - 1) as f32
    }

    pub fn place(&self, index: usize) -> Vec2 {
        self.pitch * Vec2::new((index % self.size) as f32, (index / self.size) as f32)
    }

    /// How far a place is beyond the wood.
    #[inline]
    pub fn outside(&self, at: Vec2) -> f32 {
        outside_box(at - self.extent() / 2.0, self.extent() / 2.0 + self.margin)
    }

    /// Paints over the table.
    pub fn paint(&self, canvas: &mut Canvas) {
        let mut chance = Chance::new(self.seed);
        let (side, throw) = (
            chance.within(0.25..0.9),
            chance.scatter() * 0.4 * self.thickness,
        );
        for pixel in &mut canvas.pixels {
            let top = cover(self.outside(pixel.ground), pixel.width());
            if top < 1.0 && self.thickness > 0.0 {
                let foot = pixel.at_height(-self.thickness);
                pixel.colour *= 1.0 - 0.55 * fade(self.outside(foot - throw), self.thickness * 0.7);
                let wall = cover(self.outside(foot), pixel.width());
                pixel.blend(self.wood.colour * Rgb::new(1.0, 0.9, 0.8) * side, wall);
            }
            if top > 0.0 {
                let wood = self.wood.at(pixel.ground, pixel.width());
                pixel.blend(wood.lerp(self.ink, self.inked(pixel)), top);
            }
        }
        self.print(canvas, &mut chance);
    }

    #[inline]
    fn inked(&self, pixel: &Pixel) -> f32 {
        let (at, span, half) = (pixel.ground, pixel.span * 1.1, self.extent() / 2.0);
        let last = self.size as i32 - 1;
        let lines = |axis: usize| {
            let index = floor(at[axis] / self.pitch[axis] + 0.5).clamp(0, last);
            let thickness = if index == 0 || index == last {
                self.outer_line
            } else {
                self.line
            };
            let away = (at[axis] - index as f32 * self.pitch[axis]).abs();
            let beyond =
                (at[1 - axis] - half[1 - axis]).abs() - half[1 - axis] - self.outer_line / 2.0;
            line_cover(away, thickness, span[axis]) * cover(beyond, span[1 - axis])
        };
        let mut bare = (1.0 - lines(0)) * (1.0 - lines(1));
        if self.frame > 0.0 {
            let away = (outside_box(at - half, half) - self.frame).abs();
            bare *= 1.0 - line_cover(away, self.outer_line, pixel.width());
        }
        if self.seam > 0.0 {
            let seam = half.y
                + if self.seed.is_multiple_of(2) {
                    0.0
                } else {
                    0.45
                };
            bare *= 1.0 - line_cover((at.y - seam).abs(), self.seam, span.y);
        }
        if bare < 1.0 && self.wear > 0.0 {
            return (1.0 - bare) * (1.0 - self.wear * (0.5 + 0.5 * noise(at * 0.7)));
        }
        1.0 - bare
    }

    fn print(&self, canvas: &mut Canvas, chance: &mut Chance) {
        let stars = Grid::new(self.size, self.size).map_or(Vec::new(), Grid::star_points);
        for star in stars.into_iter().filter(|_| self.star > 0.0) {
            canvas.disc(self.place(star.index()), 0.0, self.star, self.ink);
        }
        let pen = Pen {
            colour: self.ink,
            size: self.coordinates,
            weight: chance.within(0.08..0.2),
            along: Vec2::X,
        };
        let out = self.margin.min(Vec2::splat(chance.within(1.1..1.7))) * chance.within(0.55..0.72);
        let (extent, sides) = (self.extent(), chance.pick(&[1, 2, 2]));
        for line in (0..self.size).filter(|_| self.coordinates > 0.0) {
            let at = self.pitch * line as f32;
            for edge in [-out, extent + out].into_iter().take(sides) {
                pen.write(canvas, Vec2::new(at.x, edge.y), 0.0, &[letter(line)]);
                pen.write(
                    canvas,
                    Vec2::new(edge.x, at.y),
                    0.0,
                    &number(self.size - line),
                );
            }
        }
        if sides == 1 && chance.happens(0.6) {
            let maker = Pen {
                size: out.y * 0.6,
                ..pen
            };
            let at = Vec2::new(extent.x * chance.within(0.3..0.7), extent.y + out.y);
            maker.write(canvas, at, 0.0, &word(chance));
        }
        if self.thickness > 0.0 && chance.happens(0.3) {
            for _ in 0..chance.below(30) {
                let at = extent * Vec2::new(chance.within(0.0..1.0), chance.within(0.0..1.0));
                let stain = Rgb::new(0.8, 1.0, 1.1) * chance.within(0.05..0.4);
                canvas.shade(
                    at,
                    0.0,
                    chance.scale(0.03..0.4),
                    chance.within(0.05..0.6),
                    stain,
                );
            }
        }
    }

    /// Adds the lamps' glare, and the sheen of the room at a low angle.
    pub fn gleam(&self, canvas: &mut Canvas, light: &Light) {
        for pixel in &mut canvas.pixels {
            let top = cover(self.outside(pixel.ground), pixel.width());
            if top > 0.0 && self.shine > 0.0 {
                let mirrored = pixel.ray * Vec3A::new(1.0, 1.0, -1.0);
                let lamp = &light.lamps[0];
                let cosine = mirrored.dot((lamp.at - lifted(pixel.ground, 0.0)).normalize());
                let mut glare = reflection(cosine, lamp.size * 0.3, self.roughness);
                if self.seed.is_multiple_of(7) {
                    // A window with things in front of it, in a polished board.
                    let shape = noise(pixel.ground * 0.45) + 0.5 * noise(pixel.ground * 1.6);
                    glare += fade(0.55 - shape, 0.15 + self.roughness * 2.0)
                        * (0.5 + 0.15 / self.shine.sqrt());
                }
                if glare > 0.02 {
                    let varnish = noise(pixel.ground * Vec2::new(4.0, 0.6));
                    glare *= 1.0 + 0.15 * varnish - 0.4 * self.inked(pixel);
                }
                let sheen = (1.0 - mirrored.z).powi(3) * 0.3;
                pixel.colour += (glare + sheen) * self.shine * top * lamp.colour / lamp.colour.y;
            }
        }
    }
}

/// A hue of wood, from its green as a share of its red and its blue as a share of its green.
fn timber(chance: &mut Chance, green: std::ops::Range<f32>, blue: std::ops::Range<f32>) -> Rgb {
    let green = chance.within(green);
    Rgb::new(1.0, green, green * chance.within(blue))
}
