//! A text's lines, whatever ends them.

/// What old transfers leave at a file's end, and joining leaves of a byte order mark.
const PADDING: [char; 3] = ['\0', '\u{1A}', '\u{FEFF}'];

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub offset: usize,
    /// Without the white space and padding around it.
    pub text: &'a str,
    /// A line that nothing ends may have been cut short.
    pub is_ended: bool,
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    at: usize,
    is_double_spaced: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self {
            text,
            at,
            is_double_spaced: false,
        }
    }

    /// The same, without the empty lines if a conversion of line ends has put one after each.
    pub fn single_spaced(&self) -> Self {
        let mut lines = self.clone();
        let mut next_is = |empty| lines.next().is_some_and(|it| it.text.is_empty() == empty);
        Self {
            is_double_spaced: (0..2).all(|_| next_is(false) && next_is(true)),
            ..*self
        }
    }

    /// Where the next line starts.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Where the last line ends.
    pub fn end(&self) -> usize {
        self.text.len()
    }

    /// The next line's text, which is empty past the end.
    pub fn peek(&self) -> &'a str {
        self.clone().next().map_or("", |line| line.text)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let offset = self.at;
        let rest = Some(&self.text[offset..]).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len());
        let (line, after) = rest.split_at(length);
        // The first is what a second conversion to Windows' line ends leaves.
        let ending = ["\r\r\n", "\r\n", "\r", "\n"]
            .into_iter()
            .find(|ending| after.starts_with(ending));
        let is_doubled =
            |ending: &str| self.is_double_spaced && after[ending.len()..].starts_with(ending);
        self.at += length + ending.map_or(0, |ending| ending.len() << u8::from(is_doubled(ending)));
        Some(Line {
            offset,
            text: line.trim_matches(|c: char| c.is_whitespace() || PADDING.contains(&c)),
            is_ended: ending.is_some(),
        })
    }
}
