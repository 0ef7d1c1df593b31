//! The Smart Game Format: `parse` knows its grammar, `check` what its properties mean in Go.

mod check;
mod komi;
mod notes;
mod parse;
mod scan;
pub(crate) mod surface;
mod write;

use ranka_rules::Grid;

use crate::problem::Locator;
use crate::{Error, Reading};

pub(crate) use scan::charset_label;
pub(crate) use write::write;

/// The name under which new records are written.
pub(crate) const APPLICATION: &str = "Ranka";

/// The value of `SZ`.
pub(crate) fn size(grid: Grid) -> String {
    grid.to_string().replace('x', ":")
}

/// Reads at most `most` games: none if the text is not SGF.
pub(crate) fn read(text: &str, most: usize) -> Result<Vec<Reading>, Error> {
    let mut parser = parse::Parser::new(text);
    let mut checker = check::Checker::new();
    let mut locator = Locator::new(text.as_bytes());
    let mut games = Vec::new();
    let mut next = parser
        .next_start()
        .filter(|&start| !scan::is_chance(text.as_bytes(), start));
    while let Some(start) = next.filter(|_| games.len() < most) {
        let checked = parser.game(start).and_then(|parsed| checker.check(parsed));
        let (record, mut notes) = checked.map_err(|fault| fault.located(&mut locator))?;
        next = parser.next_start();
        if let Some(start) = next.filter(|_| games.len() + 1 == most) {
            notes.add_always(start, "the file holds more games; only the first was read");
        }
        games.push(Reading {
            record,
            warnings: notes.into_warnings(&mut locator),
        });
    }
    Ok(games)
}
