//! Words, lines and numbers, for the formats that are text.

use super::Fault;

pub const CUT_OFF: &str = "the file is cut off";

/// Walks through text whose lines end in LF, CR or both. As an iterator it crosses lines.
#[derive(Clone)]
pub struct Words<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Words { text, offset: 0 }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    /// The next word, if this line has another.
    #[inline]
    pub fn next_on_line(&mut self) -> Option<&'a [u8]> {
        self.take_while(|byte| is_space(byte) && !is_line_end(byte));
        Some(self.take_while(|byte| !is_space(byte))).filter(|word| !word.is_empty())
    }

    /// Moves to just before the end of this line.
    #[inline]
    pub fn skip_line(&mut self) {
        self.take_while(|byte| !is_line_end(byte));
    }

    /// Gives back the last byte of the word just read.
    pub fn step_back(&mut self) {
        self.offset -= 1;
    }

    /// A fault in the line that has been reached.
    #[cold]
    pub fn fault(&self, cause: impl ToString) -> Fault {
        let before = self.text[..self.offset].trim_ascii_end();
        let ends_line = |&index: &usize| match before[index] {
            b'\r' => before.get(index + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let line = 1 + (0..before.len()).filter(ends_line).count();
        Fault::new(format!("line {line}"), cause)
    }

    /// A fault that is put down to a cut if nothing follows it, not even a line end.
    #[cold]
    pub fn fault_or_cut(&self, cause: impl ToString) -> Fault {
        if self.rest().is_empty() {
            self.fault(format!("{CUT_OFF}: {}", cause.to_string()))
        } else {
            self.fault(cause)
        }
    }

    #[inline]
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !wanted(byte));
        let taken = &rest[..length.unwrap_or(rest.len())];
        self.offset += taken.len();
        taken
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        self.take_while(is_space);
        self.next_on_line()
    }
}

/// Control characters count too: old exporters pad with NUL and end with Ctrl-Z.
fn is_space(byte: u8) -> bool {
    byte <= b' '
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Whether the opening is free of bytes that are common in binary numbers and not in text.
pub fn is_text(bytes: &[u8]) -> bool {
    let is_binary = |byte: &u8| *byte == 0xFF || (*byte < b' ' && !byte.is_ascii_whitespace());
    !bytes.iter().take(512).any(is_binary)
}

/// Reads a number, with a decimal point or the comma of an exporter that minds its locale.
#[inline]
pub fn number(word: &[u8]) -> Result<f64, String> {
    let text = str::from_utf8(word).unwrap_or_default();
    text.parse()
        .or_else(|_| text.replacen(',', ".", 1).parse())
        .map_err(|_| format!("{} is not a number", quoted(word)))
}

/// The start of a word from the file, fit for a message.
pub fn quoted(word: &[u8]) -> String {
    format!("{:?}", String::from_utf8_lossy(&word[..word.len().min(60)]))
}
