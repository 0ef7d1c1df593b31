//! Digits and Latin letters as pen strokes, so that a diagram needs no font and is the same everywhere.

use std::collections::BTreeSet;

use super::escaped;
use super::text::width_of;

/// Capitals and digits run from 0 down to this, and small letters from 20.
const HEIGHT: f32 = 70.0;
/// Between the strokes' middles, from one character to the next.
const GAP: f32 = 19.0;
/// Text is made no narrower than this to fit, and then smaller.
const NARROWEST: f32 = 0.72;

/// Each character's width, and its strokes as SVG path data.
#[rustfmt::skip]
const GLYPHS: &[(char, u8, &str)] = &[
    (' ', 8, ""),
    ('0', 40, "M20 0C6 0 0 14 0 35S6 70 20 70S40 56 40 35S34 0 20 0Z"),
    ('1', 24, "M0 15C8 13 15 7 19 0V70"),
    ('2', 40, "M1 17C1 6 9 0 20 0S39 7 39 19C39 40 4 46 0 70H40"),
    ('3', 40, "M2 14C4 4 11 0 20 0C31 0 37 7 37 16C37 27 29 33 17 33C31 33 40 39 40 51S31 70 20 70S2 65 0 55"),
    ('4', 42, "M32 70V0L0 50H42"),
    ('5', 40, "M36 0H8L3 33C7 28 13 25 20 25C32 25 40 34 40 47S32 70 19 70C10 70 3 65 0 57"),
    ('6', 40, "M37 10C34 4 29 0 21 0C6 0 0 17 0 38C0 58 6 70 21 70C32 70 40 61 40 48S32 27 21 27C10 27 2 34 0 45"),
    ('7', 40, "M0 0H40C26 18 16 42 13 70"),
    ('8', 40, "M20 32C9 32 3 25 3 16S10 0 20 0S37 7 37 16S31 32 20 32C8 32 0 40 0 51S8 70 20 70S40 62 40 51S32 32 20 32Z"),
    ('9', 40, "M3 60C6 66 11 70 19 70C34 70 40 53 40 32C40 12 34 0 19 0C8 0 0 9 0 22S8 43 19 43C30 43 38 36 40 25"),
    ('A', 54, "M0 70L27 0L54 70M9 48H45"),
    ('B', 44, "M0 33H22C47 33 47 0 22 0H0V70H24C51 70 51 33 22 33"),
    ('C', 52, "M52 14C47 5 39 0 30 0C11 0 0 15 0 35S11 70 30 70C39 70 47 65 52 56"),
    ('D', 50, "M0 0V70H19C39 70 50 56 50 35S39 0 19 0Z"),
    ('E', 41, "M41 0H0V70H41M0 34H36"),
    ('F', 40, "M40 0H0V70M0 34H34"),
    ('G', 55, "M52 13C47 5 39 0 30 0C11 0 0 15 0 35S11 70 30 70C45 70 55 59 55 38H33"),
    ('H', 48, "M0 0V70M48 0V70M0 34H48"),
    ('I', 20, "M0 0H20M10 0V70M0 70H20"),
    ('J', 34, "M34 0V50C34 77 0 76 0 53"),
    ('K', 46, "M0 0V70M44 0L0 44M16 29L46 70"),
    ('L', 39, "M0 0V70H39"),
    ('M', 60, "M0 70V0L30 62L60 0V70"),
    ('N', 48, "M0 70V0L48 70V0"),
    ('O', 60, "M0 35A30 35 0 0 0 60 35A30 35 0 0 0 0 35Z"),
    ('P', 43, "M0 70V0H22C50 0 50 40 22 40H0"),
    ('Q', 60, "M0 35A30 35 0 0 0 60 35A30 35 0 0 0 0 35ZM36 52L59 75"),
    ('R', 45, "M0 70V0H22C50 0 50 38 22 38H0M23 38L45 70"),
    ('S', 45, "M43 13C40 4 32 0 22 0C10 0 2 7 2 17C2 39 45 29 45 52C45 63 36 70 23 70C11 70 3 65 0 55"),
    ('T', 50, "M0 0H50M25 0V70"),
    ('U', 48, "M0 0V45C0 78 48 78 48 45V0"),
    ('V', 52, "M0 0L26 70L52 0"),
    ('W', 76, "M0 0L18 70L38 4L58 70L76 0"),
    ('X', 48, "M1 0L48 70M47 0L0 70"),
    ('Y', 50, "M0 0L25 40L50 0M25 40V70"),
    ('Z', 46, "M2 0H45L0 70H46"),
    ('a', 36, "M3 29C9 16 36 16 36 36V70M36 42C20 42 0 43 0 57C0 75 31 74 36 55"),
    ('b', 39, "M0 0V70M0 45C0 12 39 12 39 45S0 78 0 45"),
    ('c', 37, "M37 30C29 13 0 16 0 45S29 77 37 60"),
    ('d', 39, "M39 0V70M39 45C39 12 0 12 0 45S39 78 39 45"),
    ('e', 39, "M0 44H39C39 12 0 12 0 45C0 74 29 75 37 62"),
    ('f', 27, "M27 1C15-2 10 3 10 13V70M0 22H25"),
    ('g', 39, "M39 20V70C39 94 10 94 3 83M39 44C39 12 0 12 0 44S39 76 39 44"),
    ('h', 36, "M0 0V70M0 41C2 15 36 12 36 38V70"),
    ('i', 2, "M1 22V70M1 1V2"),
    ('j', 12, "M12 22V78C12 87 7 90 0 89M12 1V2"),
    ('k', 35, "M0 0V70M32 20L0 52M13 40L35 70"),
    ('l', 9, "M0 0V60C0 67 3 70 9 70"),
    ('m', 60, "M0 20V70M0 39C2 15 30 13 30 37V70M30 39C32 15 60 13 60 37V70"),
    ('n', 36, "M0 20V70M0 41C2 15 36 12 36 38V70"),
    ('o', 42, "M0 45A21 25 0 0 0 42 45A21 25 0 0 0 0 45Z"),
    ('p', 39, "M0 20V90M0 45C0 12 39 12 39 45S0 78 0 45"),
    ('q', 39, "M39 20V90M39 45C39 12 0 12 0 45S39 78 39 45"),
    ('r', 23, "M0 20V70M0 42C1 27 10 19 23 21"),
    ('s', 34, "M32 28C26 16 2 17 2 32C2 48 34 40 34 57C34 73 6 74 0 61"),
    ('t', 26, "M9 5V58C9 69 16 72 26 69M0 22H25"),
    ('u', 36, "M36 20V70M36 49C34 75 0 78 0 52V20"),
    ('v', 40, "M0 20L20 70L40 20"),
    ('w', 62, "M0 20L15 70L31 23L47 70L62 20"),
    ('x', 38, "M1 20L38 70M37 20L0 70"),
    ('y', 40, "M0 20L21 69M40 20L17 80C14 88 10 90 3 89"),
    ('z', 35, "M2 20H34L0 70H35"),
    ('.', 2, "M1 68V70"),
    (',', 5, "M5 66L0 80"),
    (':', 2, "M1 26V28M1 68V70"),
    ('-', 24, "M0 42H24"),
    ('+', 40, "M0 40H40M20 20V60"),
    ('=', 38, "M0 29H38M0 51H38"),
    ('/', 26, "M26 0L0 72"),
    ('!', 2, "M1 0V47M1 69V70"),
    ('?', 36, "M0 15C2-5 36-5 36 16C36 32 17 31 17 48M17 69V70"),
    ('(', 14, "M14-3C-4 22-4 56 14 81"),
    (')', 14, "M0-3C18 22 18 56 0 81"),
    ('%', 60, "M50 0L10 70M0 15A11 14 0 1 0 0 14.9M38 56A11 14 0 1 0 38 55.9"),
];

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub(super) struct Type {
    /// Of a digit.
    pub height: f32,
    /// The widest that the text may be.
    pub room: f32,
    /// A stroke's thickness, where a digit is 70 high.
    pub weight: f32,
    pub ink: &'static str,
}

/// Writes text into an SVG, and remembers the characters that it must define.
#[derive(Default)]
pub(super) struct Lettering {
    used: BTreeSet<usize>,
}

fn glyphs_of(text: &str) -> Option<Vec<usize>> {
    text.chars()
        .map(|c| GLYPHS.iter().position(|glyph| glyph.0 == c))
        .collect()
}

/// The natural width of text whose digits have this height.
pub(super) fn measure(text: &str, height: f32) -> f32 {
    let Some(glyphs) = glyphs_of(text) else {
        return 0.7 * height * width_of(text) as f32;
    };
    let advances = glyphs.iter().map(|&glyph| f32::from(GLYPHS[glyph].1) + GAP);
    (advances.sum::<f32>() - GAP) * height / HEIGHT
}

impl Lettering {
    /// Text centred on a place. Any with characters that have no strokes here is left to a font.
    pub fn write(&mut self, text: &str, (x, y): (f32, f32), style: Type) -> String {
        let Type {
            height,
            room,
            weight,
            ink,
        } = style;
        let (natural, words) = (measure(text, height), escaped(text));
        let fit = (room / natural).min(1.0);
        let Some(glyphs) = glyphs_of(text) else {
            let size = 1.4 * height * fit;
            return format!(
                r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}" font-family="sans-serif" text-anchor="middle" fill="{ink}">{words}</text>"#,
                y + 0.36 * size
            );
        };
        let (across, down) = (
            fit * height / HEIGHT,
            (fit / NARROWEST).min(1.0) * height / HEIGHT,
        );
        // Small letters have less above their middle than digits do.
        let is_low = text.len() == 1 && "acegmnopqrsuvwxyz".contains(text);
        let middle = if is_low { 46.0 } else { HEIGHT / 2.0 };
        let (left, top) = (x - fit * natural / 2.0, y - middle * down);
        let mut svg = format!(
            r#"<g data-text="{words}" transform="matrix({across:.3} 0 0 {down:.3} {left:.1} {top:.1})" stroke="{ink}" stroke-width="{weight}">"#
        );
        let mut pen = 0.0;
        for glyph in glyphs {
            let (character, width, _) = GLYPHS[glyph];
            svg += &format!(
                r##"<use href="#glyph{}" x="{pen}"/>"##,
                u32::from(character)
            );
            pen += f32::from(width) + GAP;
            self.used.insert(glyph);
        }
        svg + "</g>"
    }

    pub fn definitions(&self) -> String {
        let define = |&glyph: &usize| {
            let (character, _, strokes) = GLYPHS[glyph];
            format!(
                r#"<path id="glyph{}" d="{strokes}"/>"#,
                u32::from(character)
            )
        };
        self.used.iter().map(define).collect()
    }
}
