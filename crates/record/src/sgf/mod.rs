//! The Smart Game Format: `parse` knows its grammar, `check` what its properties mean in Go.

mod charsets;
mod check;
mod komi;
mod parse;
mod scan;
pub(crate) mod surface;
mod write;

use ranka_rules::Grid;

use crate::Record;
use crate::allowance::Allowance;
use crate::notes::{Fault, Notes};
use parse::Parser;

pub(crate) use charsets::decode;
pub(crate) use check::note_missing_handicap;
pub(crate) use write::write;

/// The name under which new records are written.
pub(crate) const APPLICATION: &str = "Ranka";

/// The value of `SZ`.
pub(crate) fn size(grid: Grid) -> String {
    grid.to_string().replace('x', ":")
}

type Game = Result<(Record, Notes), Fault>;

/// Reads the games of one text in turn.
pub(crate) struct Reader {
    checker: check::Checker,
    next: Option<usize>,
    is_first: bool,
    /// The next header that was found, or the text's length. Kept so that no search is repeated.
    header: usize,
    /// A game was cut off and ran into the next, so from here on each ends at the next header.
    is_wary: bool,
}

impl Reader {
    /// The reader of a text, if a game starts in it.
    pub fn new(text: &str) -> Option<Reader> {
        let start = scan::first_start(text.as_bytes())?;
        Some(Reader {
            checker: check::Checker::default(),
            next: Some(start),
            is_first: true,
            header: 0,
            is_wary: false,
        })
    }

    pub fn next_start(&self) -> Option<usize> {
        self.next
    }

    pub fn next(&mut self, text: &str, allowance: &mut Allowance) -> Option<Game> {
        let (start, bytes) = (self.next?, text.as_bytes());
        let bound = self.is_wary.then(|| self.next_header(bytes, start));
        let (mut game, mut end, is_closed) =
            self.game(&text[..bound.unwrap_or(text.len())], start, allowance);
        if !self.is_wary && (game.is_err() || !is_closed) {
            let header = self.next_header(bytes, start);
            let loses_the_rest = game.is_err() && !is_closed && end == text.len();
            // A header before any move is that of a variation, in a file made by merging games.
            if header < end && (loses_the_rest || scan::has_move(&bytes[start..header])) {
                self.is_wary = true;
                (game, end, _) = self.game(&text[..header], start, allowance);
            }
        }
        self.next = scan::game_start(bytes, end);

        let is_first = std::mem::take(&mut self.is_first);
        if let Ok((_, notes)) = &mut game {
            let mut note_text = |from: usize, to: usize, message| {
                // Old transfers pad files with NUL and Ctrl-Z, which nobody needs to hear about.
                let is_text = |c: char| c > ' ' && c != '\u{FEFF}' && !c.is_whitespace();
                if let Some(first) = text[from..to].find(is_text) {
                    notes.add_always(from + first, message);
                }
            };
            if is_first {
                note_text(0, start, "text before the game was skipped");
            }
            let next = self.next.unwrap_or(text.len());
            note_text(end, next, "text after the game's last ')' was skipped");
        }
        Some(game)
    }

    /// A game, where it ends, and whether a parenthesis ends it.
    fn game(&mut self, text: &str, start: usize, allowance: &mut Allowance) -> (Game, usize, bool) {
        let mut parser = Parser::new(text, start);
        let outcome = parser.game();
        let (end, is_closed) = (parser.end(), parser.is_closed());
        allowance.earn(end - start);
        let parsed = outcome.map(|()| parser.into_parsed());
        let game = parsed.and_then(|parsed| self.checker.check(parsed, end - start, allowance));
        (game, end, is_closed)
    }

    /// Where the game at `start` must end if it was cut off: at the header of another.
    fn next_header(&mut self, text: &[u8], start: usize) -> usize {
        if self.header <= start {
            self.header = scan::header_start(text, start + 1);
        }
        self.header
    }
}
