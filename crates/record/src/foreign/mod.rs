//! The formats of Asian servers, each a text of lines. None has a specification; `docs/records.md`
//! says how they are understood.

mod draft;
mod gib;
mod lines;
mod ngf;
mod ugf;
mod wording;

use crate::Record;
use crate::allowance::Allowance;
use crate::notes::{Fault, Notes};
use lines::Lines;

pub(crate) use ugf::charset_label;

/// A game starts within this many bytes of its file's start, which leaves room for mail headers.
const PREAMBLE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
enum Format {
    Gib,
    Ngf,
    Ugf,
}

impl Format {
    /// Whether a header starts at the next line.
    fn starts(self, lines: &Lines) -> bool {
        match self {
            Format::Gib => gib::starts(lines),
            Format::Ngf => ngf::starts(lines),
            Format::Ugf => ugf::starts(lines),
        }
    }

    /// Whether the next line is of this format, in a file that has lost the start of its header.
    fn goes_on(self, lines: &Lines) -> bool {
        match self {
            Format::Gib => gib::goes_on(lines),
            Format::Ngf => ngf::goes_on(lines),
            Format::Ugf => false,
        }
    }
}

/// Reads the games of one file in turn: files that are joined end to end hold several.
pub(crate) struct Reader {
    format: Format,
    next: Option<usize>,
    is_first: bool,
}

impl Reader {
    /// The reader of a text in which one of these formats starts before an offset.
    pub fn new(text: &str, before: usize) -> Option<Reader> {
        let mut lines = Lines::new(text, 0);
        while lines.offset() < before.min(PREAMBLE_BYTES) {
            let found = [Format::Gib, Format::Ugf, Format::Ngf]
                .into_iter()
                .find(|format| format.starts(&lines) || format.goes_on(&lines));
            if let Some(format) = found {
                return Some(Reader {
                    format,
                    next: Some(lines.offset()),
                    is_first: true,
                });
            }
            lines.next()?;
        }
        None
    }

    pub fn next_start(&self) -> Option<usize> {
        self.next
    }

    pub fn next(
        &mut self,
        text: &str,
        allowance: &mut Allowance,
    ) -> Option<Result<(Record, Notes), Fault>> {
        let start = self.next.take()?;
        let mut ahead = Lines::new(text, start);
        while self.next.is_none() && ahead.next().is_some() {
            self.next = self.format.starts(&ahead).then(|| ahead.offset());
        }
        let end = self.next.unwrap_or(text.len());
        let lines = Lines::new(&text[..end], start);
        let draft = match self.format {
            Format::Gib => gib::read(lines),
            Format::Ngf => ngf::read(lines),
            Format::Ugf => ugf::read(lines),
        };
        allowance.earn(end - start);
        let is_first = std::mem::take(&mut self.is_first);
        Some(draft.and_then(|mut draft| {
            let is_text = |line: lines::Line| !line.text.is_empty() && !line.text.starts_with('#');
            if is_first && Lines::new(&text[..start], 0).any(is_text) {
                draft
                    .notes
                    .add_always(0, "text before the game was skipped");
            }
            draft.finish(start..end, allowance)
        }))
    }
}
