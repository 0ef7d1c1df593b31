//! The numbers after a PLY header, as text or as binary.

use crate::read::Fault;
use crate::read::scalar::Scalar;
use crate::read::text::{CUT_OFF, Words, number};

pub trait Values {
    fn next(&mut self, kind: Scalar) -> Result<f64, String>;

    fn skip(&mut self, kind: Scalar) -> Result<(), String> {
        self.next(kind).map(drop)
    }

    /// Whether the element has no more values, though the header may list more.
    fn is_at_end_of_element(&self) -> bool {
        false
    }

    fn end_element(&mut self) {}

    /// The bytes that are still unread.
    fn rest(&self) -> &[u8];

    fn fault(&self, element: String, cause: String) -> Fault;
}

pub struct Binary<'a> {
    pub rest: &'a [u8],
    pub big_endian: bool,
}

impl Values for Binary<'_> {
    #[inline]
    fn next(&mut self, kind: Scalar) -> Result<f64, String> {
        let value = kind.read(self.rest, self.big_endian).ok_or(CUT_OFF)?;
        self.rest = &self.rest[kind.bytes()..];
        Ok(value)
    }

    fn rest(&self) -> &[u8] {
        self.rest
    }

    fn fault(&self, element: String, cause: String) -> Fault {
        Fault::new(element, cause)
    }
}

pub struct Text<'a> {
    words: Words<'a>,
    /// Whether each element is one line. Then a line may have values to spare, or lack some
    /// that a board does not need.
    by_line: bool,
    has_begun: bool,
}

impl<'a> Text<'a> {
    pub fn new(words: Words<'a>, by_line: bool) -> Self {
        let has_begun = false;
        Text {
            words,
            by_line,
            has_begun,
        }
    }

    #[inline]
    fn word(&mut self) -> Result<&'a [u8], &'static str> {
        let word = if self.by_line && std::mem::replace(&mut self.has_begun, true) {
            self.words.next_on_line()
        } else {
            self.first_word()
        };
        word.ok_or_else(|| match self.words.clone().next() {
            Some(_) => "the line has too few values",
            None => CUT_OFF,
        })
    }

    fn first_word(&mut self) -> Option<&'a [u8]> {
        loop {
            let word = self.words.next()?;
            if word != b"comment" && word[0] != b'#' {
                return Some(word);
            }
            self.words.skip_line();
        }
    }
}

impl Values for Text<'_> {
    #[inline]
    fn next(&mut self, _: Scalar) -> Result<f64, String> {
        number(self.word()?)
    }

    fn skip(&mut self, _: Scalar) -> Result<(), String> {
        Ok(self.word().map(drop)?)
    }

    fn is_at_end_of_element(&self) -> bool {
        let mut ahead = self.words.clone();
        self.has_begun && ahead.next_on_line().is_none() && !ahead.rest().is_empty()
    }

    fn end_element(&mut self) {
        if std::mem::take(&mut self.has_begun) {
            self.words.skip_line();
        }
    }

    fn rest(&self) -> &[u8] {
        self.words.rest()
    }

    fn fault(&self, element: String, cause: String) -> Fault {
        let fault = self.words.fault(cause);
        Fault::new(format!("{} ({element})", fault.place), fault.cause)
    }
}
