//! Diagrams of a record, as text and as SVG, and whole games to print.
//!
//! A [`Diagram`] shows a position, or a numbered range of moves as a book does: captured stones
//! stay, and a move played where a stone is already drawn becomes a note.
//!
//! ```
//! use ranka_record::diagram::{Diagram, Options};
//!
//! let sgf = "(;SZ[5]AB[ba][ab][bc]AW[ca][db][cc];B[cb];W[bb];B[dd];W[];B[cb])";
//! let record = ranka_record::read(sgf.as_bytes())?.record;
//! let diagram = Diagram::moves(record.root(), 1..=5, &Options::default())?;
//! assert_eq!(diagram.notes(), ["4 pass", "5 at 1"]);
//! assert_eq!(
//!     diagram.to_text(),
//!     "\
//! Moves 1-5
//!     A B C D E
//!   +-----------+
//! 5 | . X O . . | 5
//! 4 | X 2 1 O . | 4
//! 3 | . X O . . | 3
//! 2 | . . . 3 . | 2
//! 1 | . . . . . | 1
//!   +-----------+
//!     A B C D E
//! Black plays the odd numbers.
//! 4 pass; 5 at 1
//! "
//! );
//! assert!(diagram.to_svg().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Printout`] is a game in several figures, with its players, result and comments.
//!
//! Any flat board can be drawn, and so can a torus or a cylinder, unrolled.

mod crop;
mod error;
mod figure;
mod lettering;
mod plane;
mod printout;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub use crop::Crop;
pub use error::Error;
pub use figure::Diagram;
pub use printout::Printout;

/// The most moves that one diagram numbers.
pub const MOST_MOVES: usize = 2_000;
/// The most figures in one [`Printout`]. A board larger than 19x19 has fewer, in proportion.
pub const MOST_FIGURES: usize = 500;

/// How a diagram is drawn.
///
/// ```
/// use ranka_record::diagram::{Crop, Diagram, Options};
///
/// let record = ranka_record::read(b"(;AB[ba][bb][ab]AW[ca]LB[aa:a])")?.record;
/// let mut options = Options::default();
/// options.crop = Crop::parse("A19:D17", record.board())?;
/// options.coordinates = false;
/// let text = Diagram::position(record.root(), &options)?.to_text();
/// assert!(text.ends_with("+--------\n| a X O .\n| X X . .\n| . . . .\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The part of the board to show; at first all of it.
    pub crop: Crop,
    /// Whether columns and rows are named, as at first they are.
    pub coordinates: bool,
    /// Whether the record's labels, shapes, lines and arrows are drawn, as at first they are.
    pub markup: bool,
    /// Whether each diagram counts its moves from 1. At first they keep the game's numbers.
    pub from_one: bool,
    /// The colours of an SVG.
    pub style: Style,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            crop: Crop::Whole,
            coordinates: true,
            markup: true,
            from_one: false,
            style: Style::Book,
        }
    }
}

/// The colours of an SVG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Black on white.
    #[default]
    Book,
    /// Shaded stones on a wooden board.
    Wood,
}

/// Text as XML and HTML take it, in an element or in a quoted attribute.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Text with nothing in it that steers a terminal or that XML forbids. Line breaks stay.
fn printable(text: &str) -> String {
    let is_unprintable =
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('\r', "").replace(is_unprintable, " ")
}
