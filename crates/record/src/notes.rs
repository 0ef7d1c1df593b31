//! The repairs made to one game, gathered by byte offset until they become warnings.

use crate::problem::{Error, ErrorKind, Locator, Warning};

/// A file with more kinds of fault than this gets one closing warning for the rest.
const MOST_WARNINGS: usize = 40;

/// What is said of a file that is cut off, in any format.
pub(crate) const CUT: &str = "the file ends before the game does; it was read up to the cut";

/// A fault that ends the reading, at a byte offset.
pub(crate) struct Fault {
    offset: usize,
    error: Error,
}

impl Fault {
    pub fn new(offset: usize, kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            offset,
            error: Error::new(kind, message),
        }
    }

    pub fn of(offset: usize, error: Error) -> Self {
        Self { offset, error }
    }

    pub fn located(self, text: &str, locator: &mut Locator) -> Error {
        self.error.at(locator.locate(text, self.offset))
    }
}

struct Note {
    offset: usize,
    message: String,
    times: usize,
}

#[derive(Default)]
pub(crate) struct Notes {
    notes: Vec<Note>,
    left_out: usize,
}

impl Notes {
    /// Notes a repair. The same message again is only counted.
    pub fn add(&mut self, offset: usize, message: impl AsRef<str>) {
        let message = message.as_ref();
        if let Some(note) = self.notes.iter_mut().find(|note| note.message == message) {
            note.times += 1;
        } else if self.notes.len() < MOST_WARNINGS {
            self.add_always(offset, message);
        } else {
            self.left_out += 1;
        }
    }

    /// Notes something that lesser repairs must not crowd out.
    pub fn add_always(&mut self, offset: usize, message: &str) {
        self.notes.push(Note {
            offset,
            message: message.to_owned(),
            times: 1,
        });
    }

    pub fn into_warnings(mut self, text: &str, locator: &mut Locator) -> Vec<Warning> {
        self.notes.sort_by_key(|note| note.offset);
        let mut warnings = Vec::new();
        for Note {
            offset,
            mut message,
            times,
        } in self.notes
        {
            if times > 1 {
                message += &format!(" ({times} times)");
            }
            warnings.push(Warning {
                place: Some(locator.locate(text, offset)),
                ..Warning::new(message)
            });
        }
        if self.left_out > 0 {
            let message = format!("{} more repairs were made", self.left_out);
            warnings.push(Warning::new(message));
        }
        warnings
    }
}
