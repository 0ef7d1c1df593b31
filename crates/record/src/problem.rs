//! What can be wrong with a file: warnings for what was repaired, errors for the rest.

use std::fmt;

/// A place in a file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    line: usize,
    column: usize,
}

impl Place {
    /// The line, counted from 1.
    pub fn line(self) -> usize {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Turns byte offsets into places, in one pass over the text while the offsets rise.
pub(crate) struct Locator {
    offset: usize,
    place: Place,
}

impl Locator {
    pub fn new() -> Self {
        let place = Place { line: 1, column: 1 };
        Self { offset: 0, place }
    }

    pub fn locate(&mut self, text: &str, offset: usize) -> Place {
        let text = text.as_bytes();
        if offset < self.offset {
            *self = Self::new();
        }
        for index in self.offset..offset {
            match text[index] {
                b'\r' if text.get(index + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => {
                    self.place = Place {
                        line: self.place.line + 1,
                        column: 1,
                    }
                }
                0x80..=0xBF => {}
                _ => self.place.column += 1,
            }
        }
        self.offset = offset;
        self.place
    }
}

/// Something that the reader repaired or left out. Its text is for people and may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) entry: Option<Box<str>>,
    pub(crate) place: Option<Place>,
    pub(crate) message: String,
}

impl Warning {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            entry: None,
            place: None,
            message: message.into(),
        }
    }

    /// The name of the file in an archive that it concerns.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    /// Where it first happened, unless it concerns the whole file.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// What was found and what was done about it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(f, self.entry(), self.place, &self.message)
    }
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input holds no game record at all.
    NotARecord,
    /// A record, but of a format, game or board that is not supported.
    Unsupported,
    /// A fault with no single plain meaning.
    Malformed,
    /// Past one of the [`limits`](crate::limits).
    TooLarge,
}

/// Why a record could not be read, built or replayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    entry: Option<Box<str>>,
    place: Option<Place>,
    message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            entry: None,
            place: None,
            message: message.into(),
        }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }

    pub(crate) fn too_many(limit: usize, what: &str) -> Self {
        Self::new(
            ErrorKind::TooLarge,
            format!("there are more than {limit} {what}"),
        )
    }

    pub(crate) fn within(self, entry: Option<Box<str>>) -> Self {
        Self { entry, ..self }
    }

    /// What is said of a fault that was passed over.
    pub(crate) fn into_warning(self) -> Warning {
        Warning {
            entry: self.entry,
            place: self.place,
            message: format!("{}; it was skipped", self.message),
        }
    }

    /// The name of the file in an archive that has the fault.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    /// The class of the fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where the fault is, unless it concerns the whole file.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The cause, without the place. It is for people and may change.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(f, self.entry(), self.place, &self.message)
    }
}

impl std::error::Error for Error {}

fn describe(
    f: &mut fmt::Formatter<'_>,
    entry: Option<&str>,
    place: Option<Place>,
    message: &str,
) -> fmt::Result {
    if let Some(entry) = entry {
        write!(f, "{entry}: ")?;
    }
    match place {
        Some(place) => write!(f, "{place}: {message}"),
        None => f.write_str(message),
    }
}

/// A piece of a file, short and harmless enough to show in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = characters.by_ref().take(24).collect();
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}
