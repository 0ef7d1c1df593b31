//! Numbers, letters and marks, drawn with a pen.

use glam::Vec2;

use crate::canvas::{Canvas, from_segment};
use crate::chance::{Chance, Rgb, line_cover};

/// Strokes are apart by spaces. Each pair of digits is a place in a box 4 wide and 8 high.
pub(crate) type Glyph = &'static str;

const DIGITS: [Glyph; 10] = [
    "103042463818060210",
    "112028 1838",
    "01103041430848",
    "01103041433414 344547381807",
    "38300646",
    "40000413334547381807",
    "3010020718384745331304",
    "004018",
    "14030110304143341405071838474534",
    "18384641301001031444",
];
const LETTERS: [Glyph; 19] = [
    "082048 1535",
    "08003041433404 3445473808",
    "4130100206183847",
    "08002042462808",
    "40000848 0434",
    "400008 0434",
    "41301002061838474424",
    "0008 4048 0444",
    "4047381806",
    "0008 4005 2348",
    "000848",
    "0800264048",
    "08004840",
    "103042463818060210",
    "08003041433404",
    "103042463818060210 2648",
    "08003041433404 2448",
    "41301001034547381807",
    "0040 2028",
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub colour: Rgb,
    /// The height of a capital.
    pub size: f32,
    /// The thickness of a stroke, as a share of `size`.
    pub weight: f32,
    /// The way that a line of writing runs.
    pub along: Vec2,
}

pub(crate) fn number(value: usize) -> Vec<Glyph> {
    let digits = value.to_string().into_bytes();
    digits
        .iter()
        .map(|digit| DIGITS[usize::from(digit - b'0')])
        .collect()
}

pub(crate) fn letter(index: usize) -> Glyph {
    LETTERS[index % LETTERS.len()]
}

pub(crate) fn word(chance: &mut Chance) -> Vec<Glyph> {
    (0..2 + chance.below(9))
        .map(|_| letter(chance.below(LETTERS.len())))
        .collect()
}

impl Pen {
    /// Writes a line whose middle is `at`.
    pub fn write(self, canvas: &mut Canvas, at: Vec2, height: f32, glyphs: &[Glyph]) {
        for (index, glyph) in glyphs.iter().enumerate() {
            let steps = index as f32 - (glyphs.len() - 1) as f32 / 2.0;
            let middle = at + self.along * steps * self.size * 0.72;
            let place = |pair: &[u8]| {
                let (x, y) = (f32::from(pair[0] - b'0'), f32::from(pair[1] - b'0'));
                Vec2::new(x - 2.0, y - 4.0) / 8.0
            };
            let strokes = glyph
                .split(' ')
                .map(|stroke| stroke.as_bytes().chunks_exact(2).map(place).collect());
            self.draw(canvas, middle, height, &strokes.collect::<Vec<_>>());
        }
    }

    /// Draws a triangle, a square, a ring or a cross.
    pub fn mark(self, canvas: &mut Canvas, at: Vec2, shape: usize) {
        let polygon = |sides: usize, turn: f32, radius: f32| {
            let corner =
                |i| Vec2::from_angle((i as f32 / sides as f32 + turn) * std::f32::consts::TAU);
            vec![(0..=sides).map(|i| corner(i) * radius).collect()]
        };
        let arm = |x: f32| vec![Vec2::new(x, -0.4), Vec2::new(-x, 0.4)];
        let strokes = match shape % 4 {
            0 => polygon(3, -0.25, 0.62),
            1 => polygon(4, 0.125, 0.6),
            2 => polygon(12, 0.0, 0.5),
            _ => vec![arm(0.4), arm(-0.4)],
        };
        self.draw(canvas, at, 0.0, &strokes);
    }

    fn draw(self, canvas: &mut Canvas, at: Vec2, height: f32, strokes: &[Vec<Vec2>]) {
        let upright = Vec2::new(self.along.x, -self.along.y) / self.size;
        canvas.near(at, height, self.size * 0.65, |_, pixel| {
            let place = upright.rotate(pixel.at_height(height) - at);
            let segments = strokes.iter().flat_map(|stroke| stroke.windows(2));
            let away =
                segments.map(|ends| from_segment(place, ends[0], ends[1]).0.length_squared());
            let nearest = away.fold(f32::MAX, f32::min).sqrt();
            pixel.blend(
                self.colour,
                line_cover(nearest, self.weight, pixel.width() / self.size),
            );
        });
    }
}
