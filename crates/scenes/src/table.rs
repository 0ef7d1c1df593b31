//! What is round the board: a table or a floor, things on it, bowls and prisoners.

use glam::Vec2;
use ranka_rules::Colour;

use crate::board::{Board, Wood};
use crate::canvas::{Canvas, Pixel, outside_box};
use crate::chance::{Chance, Rgb, cover, floor, line_cover, noise, speck};
use crate::lettering::{Pen, word};
use crate::stone::Placed;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pattern {
    Plain,
    Wood,
    Gingham,
    Chequers,
    Tiles,
    Stripes,
    Dots,
    Blotches,
    Keys,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pattern: Pattern,
    pub colours: [Rgb; 2],
    wood: Wood,
    /// Turns and scales a place so that the pattern repeats at whole numbers.
    axis: Vec2,
    /// The share of a repeat that a stripe or a dot takes.
    duty: f32,
    weave: f32,
    folds: f32,
    things: usize,
    seed: u64,
}

impl Table {
    pub fn plain() -> Table {
        Table {
            pattern: Pattern::Plain,
            colours: [Rgb::new(0.05, 0.08, 0.07); 2],
            things: 0,
            ..Table::random(&mut Chance::new(0))
        }
    }

    pub fn random(chance: &mut Chance) -> Table {
        use Pattern::*;
        let colours = [chance.colour(), chance.colour()];
        let turned = chance.direction();
        Table {
            pattern: chance.pick(&[
                Plain, Plain, Plain, Wood, Wood, Wood, Gingham, Chequers, Tiles, Stripes, Dots,
                Blotches,
            ]),
            colours,
            wood: self::Wood::random(chance, colours[0]),
            axis: chance.pick(&[Vec2::X, turned]) * chance.scale(0.2..2.0),
            duty: chance.within(0.1..0.6),
            weave: chance.maybe(0.5, 0.03..0.5),
            folds: chance.maybe(0.3, 0.1..0.8),
            things: chance.pick(&[0, 4, 12, 40]),
            seed: chance.seed(),
        }
    }

    /// The page or window round a diagram.
    pub fn page(chance: &mut Chance, paper: Rgb) -> Table {
        let other = chance.colour();
        Table {
            pattern: Pattern::Plain,
            colours: [chance.pick(&[paper, other, Rgb::splat(0.95)]); 2],
            axis: Vec2::X,
            weave: 0.0,
            folds: 0.0,
            things: 40,
            ..Table::random(chance)
        }
    }

    /// A pattern that repeats once a cell, and could be taken for a board.
    pub fn decoy(chance: &mut Chance) -> Table {
        use Pattern::*;
        Table {
            pattern: chance.pick(&[
                Gingham, Chequers, Chequers, Tiles, Dots, Keys, Stripes, Blotches,
            ]),
            axis: Vec2::X,
            ..Table::random(chance)
        }
    }

    #[inline]
    fn colour_at(&self, place: Vec2, width: f32) -> Rgb {
        let (at, span) = (self.axis.rotate(place), width * self.axis.length());
        let (column, row) = (floor(at.x), floor(at.y));
        let from_middle = (at - Vec2::new(column as f32, row as f32) - 0.5).abs();
        let band = |away: f32, duty| line_cover(0.5 - away, duty, span);
        let second = match self.pattern {
            Pattern::Plain => 0.0,
            Pattern::Wood => return self.wood.at(place, width),
            Pattern::Gingham => {
                (band(from_middle.x, self.duty + 0.1) + band(from_middle.y, self.duty + 0.1)) / 2.0
            }
            Pattern::Chequers => {
                let sure = ((0.5 - from_middle.max_element()) * 2.0 / span).min(1.0);
                0.5 + sure * if (column + row) & 1 == 0 { 0.5 } else { -0.5 }
            }
            Pattern::Tiles => {
                let grout = band(from_middle.max_element(), self.duty * 0.2);
                let tile = self.colours[0] * (1.0 + 0.25 * speck(column, row));
                return tile.lerp(self.colours[0] * 1.3 + self.colours[1] * 0.5, grout);
            }
            Pattern::Stripes => band(from_middle.x, self.duty),
            Pattern::Dots => cover((0.5 - from_middle).length() - self.duty * 0.4, span),
            Pattern::Blotches => cover(noise(at) + 0.5 * noise(at * 2.7) + self.duty, span * 3.0),
            Pattern::Keys => cover(
                outside_box(0.5 - from_middle, Vec2::splat(0.3 + self.duty * 0.25)),
                span,
            ),
        };
        self.colours[0].lerp(self.colours[1], second)
    }

    /// `board` says where things may not lie. The table is `depth` below its top.
    pub fn paint(&self, canvas: &mut Canvas, board: &Board, is_covered: impl Fn(&Pixel) -> bool) {
        let height = -board.thickness;
        for pixel in canvas.pixels.iter_mut().filter(|pixel| !is_covered(pixel)) {
            let (place, width) = (pixel.at_height(height), pixel.width());
            pixel.colour = self.colour_at(place, width);
            if self.weave > 0.0 {
                pixel.colour *= 1.0 + self.weave * noise(place * 5.0) / (1.0 + width * 5.0);
            }
            if self.folds > 0.0 {
                pixel.colour *= 1.0 + self.folds * noise(place * Vec2::new(0.6, 0.2));
            }
        }
        let mut chance = Chance::new(self.seed);
        for _ in 0..self.things {
            let (at, colour) = (beside(&mut chance, board, 0.5..7.0), chance.colour());
            let turned = chance.direction();
            let along = if board.thickness > 0.0 {
                turned
            } else {
                Vec2::X
            };
            let half = Vec2::new(chance.scale(0.3..4.0), chance.scale(0.06..2.5));
            match chance.below(5) {
                0 => canvas.disc(at, height, half.y, colour),
                1 | 2 => canvas.shape(at, height, half.length(), colour, |offset| {
                    outside_box(along.rotate(offset), half)
                }),
                _ => {
                    let pen = Pen {
                        colour,
                        size: chance.scale(0.25..0.8),
                        weight: 0.15,
                        along,
                    };
                    for line in 0..1 + chance.below(4) {
                        let start = at + along.perp() * pen.size * 1.7 * line as f32;
                        pen.write(canvas, start, height, &word(&mut chance));
                    }
                }
            }
        }
    }

    /// Paints the bowls, and gives the stones in them and those that lie about.
    pub fn lay_bowls(&self, canvas: &mut Canvas, board: &Board) -> Vec<Placed> {
        let (mut chance, base) = (Chance::new(!self.seed), -board.thickness);
        let mut stones = Vec::new();
        for colour in [Colour::Black, Colour::White]
            .into_iter()
            .filter(|_| self.things > 0)
        {
            let radius = chance.within(2.2..3.2);
            let bowl = beside(&mut chance, board, radius..radius + 2.0);
            let wood = chance.colour();
            canvas.shade(bowl, base, radius, 1.0, Rgb::splat(0.6));
            canvas.disc(bowl, base, radius, wood);
            canvas.disc(bowl, base, radius - 0.4, wood * 0.3);
            for _ in 0..chance.pick(&[0, 6, 50]) {
                let at =
                    bowl + chance.direction() * (radius - 0.9) * chance.within(0.0..1.0).sqrt();
                stones.push(Placed {
                    colour,
                    at,
                    base: base + chance.within(0.0..0.4),
                    seed: chance.seed(),
                });
            }
            let (heap, row) = (
                beside(&mut chance, board, 0.5..1.5),
                chance.pick(&[Vec2::X, Vec2::Y]),
            );
            let spread = chance.pick(&[0.05, 0.7]);
            for index in 0..chance.pick(&[0, 3, 8]) {
                let at = heap + row * index as f32 + chance.scatter() * spread;
                stones.push(Placed {
                    colour,
                    at,
                    base,
                    seed: chance.seed(),
                });
            }
        }
        stones.retain(|stone| board.outside(stone.at) > 0.45);
        stones
    }
}

/// A place that is `gap` beyond one side of the board.
fn beside(chance: &mut Chance, board: &Board, gap: std::ops::Range<f32>) -> Vec2 {
    let (half, out) = (
        board.extent() / 2.0,
        chance.pick(&[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]),
    );
    let on_line = half + (out + out.perp() * chance.within(-1.0..1.0)) * half;
    on_line + out * (chance.within(gap) - board.outside(on_line))
}
