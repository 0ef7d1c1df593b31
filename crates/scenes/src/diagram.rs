//! Stones as programs and books draw them, with their numbers, marks and hints.

use glam::Vec2;
use ranka_rules::Colour;

use crate::board::Board;
use crate::canvas::{Canvas, outside_box};
use crate::chance::{Chance, Rgb, cover, fade, line_cover, noise};
use crate::lettering::{Pen, letter, number};
use crate::stone::Placed;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Diagram {
    radius: f32,
    /// At the highlight, and far from it.
    black: [Rgb; 2],
    white: [Rgb; 2],
    highlight: Vec2,
    highlight_size: f32,
    outline: f32,
    shell: f32,
    shadow: f32,
    /// The shares of stones with a number and with a mark, and of empty points with either.
    numbered: f32,
    marked: f32,
    noted: f32,
    seed: u64,
}

impl Diagram {
    pub fn random(chance: &mut Chance, paper: Rgb) -> Diagram {
        let is_print = paper.min_element() > 0.7;
        let shaded = chance.happens(if is_print { 0.15 } else { 0.75 });
        let black = chance.tint(0.1) * chance.scale(0.002..0.035);
        let white = if is_print {
            paper
        } else {
            chance.tint(0.03) * chance.within(0.75..1.0)
        };
        let (shine, dusk) = if shaded {
            (chance.scale(0.03..0.6), chance.within(0.25..0.9))
        } else {
            (0.0, 1.0)
        };
        Diagram {
            radius: chance.within(0.43..0.505),
            black: [black + shine, black],
            white: [white, white * dusk],
            highlight: chance.direction() * chance.within(0.1..0.28),
            highlight_size: chance.within(0.12..0.6),
            outline: chance.maybe(if is_print { 1.0 } else { 0.5 }, 0.025..0.08),
            shell: chance.maybe(0.2, 0.05..0.3),
            shadow: if shaded {
                chance.maybe(0.7, 0.2..0.7)
            } else {
                0.0
            },
            numbered: chance.maybe(0.4, 0.05..1.6),
            marked: chance.maybe(0.6, 0.01..0.25),
            noted: chance.maybe(0.4, 0.01..0.15),
            seed: chance.seed(),
        }
    }

    pub fn paint(
        &self,
        canvas: &mut Canvas,
        board: &Board,
        stones: &[Placed],
        empty: impl Iterator<Item = Vec2>,
    ) {
        let mut chance = Chance::new(self.seed);
        let pen = Pen {
            colour: board.ink,
            size: chance.within(0.35..0.58),
            weight: chance.within(0.09..0.22),
            along: Vec2::X,
        };
        let (style, accent) = (chance.below(7), chance.vivid());
        for at in empty {
            if style == 0 && self.noted > 0.1 || chance.happens(self.noted) {
                note(canvas, &mut chance, board, pen, at, style);
            }
        }
        for stone in stones.iter().filter(|_| self.shadow > 0.0) {
            let at = stone.at - self.highlight * 0.45;
            canvas.shade(at, 0.0, self.radius, 0.18, Rgb::splat(self.shadow));
        }
        let (highest, coloured) = (chance.pick(&[9, 99, 99, 300]), chance.happens(0.25));
        for stone in stones {
            self.paint_stone(canvas, stone);
            let mut colour = match stone.colour {
                Colour::Black => self.white[0],
                Colour::White => self.black[1],
            };
            if coloured && chance.happens(0.3) {
                colour = accent;
            }
            if chance.happens(self.numbered) {
                let digits = number(1 + chance.below(highest));
                let size = pen.size.min(1.05 / digits.len() as f32);
                Pen {
                    colour,
                    size,
                    ..pen
                }
                .write(canvas, stone.at, 0.0, &digits);
            } else if chance.happens(self.marked) {
                match chance.below(6) {
                    4 => canvas.disc(stone.at, 0.0, chance.within(0.1..0.22), colour),
                    5 => square(canvas, stone.at, chance.within(0.1..0.2), colour),
                    shape => Pen { colour, ..pen }.mark(canvas, stone.at, shape),
                }
            }
        }
    }

    fn paint_stone(&self, canvas: &mut Canvas, stone: &Placed) {
        let ([bright, dull], spread, shell) = match stone.colour {
            Colour::Black => (self.black, self.highlight_size * 0.6, 0.0),
            Colour::White => (self.white, self.highlight_size + 0.15, self.shell),
        };
        let streak = Chance::new(stone.seed).direction();
        canvas.near(stone.at, 0.0, self.radius + self.outline, |_, pixel| {
            let offset = pixel.ground - stone.at;
            let outside = offset.length() - self.radius;
            let glow = fade(offset.distance(self.highlight) - spread, spread * 2.0);
            let lines =
                noise(streak.rotate(offset) * Vec2::new(13.0, 1.0) + streak * 99.0).max(0.0);
            pixel.blend(
                dull.lerp(bright, glow) * (1.0 - shell * lines),
                cover(outside, pixel.width()),
            );
            let rim = line_cover(
                (outside + self.outline / 2.0).abs(),
                self.outline,
                pixel.width(),
            );
            pixel.blend(self.black[1], rim);
        });
    }
}

/// Something on an empty point that is no stone: territory, a label, a mark or a hint.
fn note(canvas: &mut Canvas, chance: &mut Chance, board: &Board, pen: Pen, at: Vec2, style: usize) {
    let owner = Rgb::splat(if noise(at * 0.3) > 0.0 { 0.9 } else { 0.01 });
    match style {
        0 if pen.weight < 0.16 => square(canvas, at, pen.size * 0.36, owner),
        0 => canvas.disc(at, 0.0, pen.size * 0.36, owner),
        1 | 2 => {
            if style == 1 {
                canvas.disc(at, 0.0, pen.size * 0.7, board.wood.colour);
            }
            pen.write(canvas, at, 0.0, &[letter(chance.below(8))]);
        }
        3 => pen.mark(canvas, at, chance.below(4)),
        _ => {
            let tone = chance
                .vivid()
                .lerp(board.wood.colour, chance.within(0.0..0.4));
            let radius = chance.within(0.25..0.6).min(0.48);
            canvas.disc(
                at,
                0.0,
                radius + chance.maybe(0.4, 0.01..0.04),
                pen.colour.lerp(tone, 0.3),
            );
            canvas.disc(at, 0.0, radius, tone);
            for &line in chance.pick(&[&[][..], &[0.0], &[-0.19, 0.19]]) {
                Pen { size: 0.28, ..pen }.write(
                    canvas,
                    at + Vec2::Y * line,
                    0.0,
                    &number(chance.below(300)),
                );
            }
        }
    }
}

fn square(canvas: &mut Canvas, at: Vec2, half: f32, colour: Rgb) {
    canvas.shape(at, 0.0, half * 1.5, colour, |offset| {
        outside_box(offset, Vec2::splat(half))
    });
}
