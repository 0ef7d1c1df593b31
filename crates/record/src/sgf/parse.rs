//! SGF's grammar: text to a tree of properties, with the repairs that need no knowledge of Go.

use super::scan::{self, is_space, skip};
use crate::notes::{self, Fault, Notes};
use crate::problem::excerpt;
use crate::tree::{Few, NodeId, Property, Text, Tree};
use crate::{Error, ErrorKind, limits};

/// How far ahead nodes are counted before a game is read.
const GLANCE_BYTES: usize = 16 << 10;

/// One game as the grammar gives it.
pub(super) struct Parsed {
    pub tree: Tree,
    /// Where each node starts in the text.
    pub offsets: Vec<usize>,
    pub notes: Notes,
}

/// Reads one game.
pub(super) struct Parser<'a> {
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    values: usize,
    tree: Tree,
    offsets: Vec<usize>,
    notes: Notes,
    /// For each open parenthesis, the node that its variation hangs from.
    forks: Vec<Option<NodeId>>,
    /// The parent of the next node.
    last: Option<NodeId>,
    /// The node that takes the next property; a parenthesis closes it.
    open: Option<NodeId>,
}

impl<'a> Parser<'a> {
    /// The parser of the game that starts at `start`.
    pub fn new(text: &'a str, start: usize) -> Self {
        // Room for an ordinary game's nodes saves moving them as they grow in number.
        let ahead = &text.as_bytes()[start..text.len().min(start + GLANCE_BYTES)];
        let ahead = &ahead[..memchr::memchr(b')', ahead).unwrap_or(ahead.len())];
        let nodes = memchr::memchr_iter(b';', ahead).count();
        let mut tree = Tree::new();
        tree.reserve(nodes);
        Self {
            text,
            bytes: text.as_bytes(),
            at: start,
            values: 0,
            tree,
            offsets: Vec::with_capacity(nodes),
            notes: Notes::default(),
            forks: Vec::new(),
            last: None,
            open: None,
        }
    }

    /// Where the game ends, even if a fault stopped the reading before that.
    pub fn end(&self) -> usize {
        scan::tree_end(self.bytes, self.at, self.forks.len())
    }

    pub fn is_closed(&self) -> bool {
        self.forks.is_empty()
    }

    pub fn into_parsed(mut self) -> Parsed {
        if self.offsets.is_empty() {
            self.offsets.push(self.at);
        }
        Parsed {
            tree: self.tree,
            offsets: self.offsets,
            notes: self.notes,
        }
    }

    pub fn game(&mut self) -> Result<(), Fault> {
        if self.bytes[self.at] != b'(' {
            self.notes
                .add(self.at, "the game's opening '(' was missing");
            self.forks.push(None);
        }
        loop {
            self.at = skip(self.bytes, self.at, is_space);
            match self.bytes.get(self.at) {
                None => {
                    self.notes.add_always(self.at, notes::CUT);
                    return Ok(());
                }
                Some(b'(') => {
                    if self.forks.len() == limits::NODES {
                        return Err(self.too_many(limits::NODES, "nested variations"));
                    }
                    self.forks.push(self.last);
                    self.open = None;
                    self.at += 1;
                }
                Some(b')') => {
                    self.last = self.forks.pop().flatten();
                    self.open = None;
                    self.at += 1;
                    if self.forks.is_empty() {
                        return Ok(());
                    }
                }
                Some(b';') => {
                    let id = self.node()?;
                    self.at += 1;
                    self.plain_move(id);
                }
                Some(_) if scan::is_property(self.bytes, self.at) => {
                    self.property(scan::name_end(self.bytes, self.at))?;
                }
                Some(_) => match scan::wrapped_name_end(self.bytes, self.at) {
                    Some(name_end) => self.property(name_end)?,
                    None => self.stray_text()?,
                },
            }
        }
    }

    fn too_many(&self, limit: usize, what: &str) -> Fault {
        Fault::of(self.at, Error::too_many(limit, what))
    }

    fn node(&mut self) -> Result<NodeId, Fault> {
        let id = match self.offsets.len() {
            0 => NodeId::ROOT,
            limits::NODES => return Err(self.too_many(limits::NODES, "nodes")),
            _ => self.tree.add_child(self.last.unwrap_or(NodeId::ROOT)),
        };
        self.offsets.push(self.at);
        self.last = Some(id);
        self.open = Some(id);
        Ok(id)
    }

    /// A short cut for a node that starts as nearly all do, with a move such as `B[pd]`.
    fn plain_move(&mut self, id: NodeId) {
        if let [b'B' | b'W', b'[', column, row, b']', ..] = self.bytes[self.at..]
            && column.is_ascii_alphabetic()
            && row.is_ascii_alphabetic()
            && self.bytes.get(skip(self.bytes, self.at + 5, is_space)) != Some(&b'[')
            && self.values < limits::VALUES
        {
            let written = &self.text[self.at..self.at + 5];
            let values = Few::from_buf([Text::new(&written[2..4])]);
            self.tree[id].properties = Few::from_buf([Property::new(&written[..1], values)]);
            self.values += 1;
            self.at += 5;
        }
    }

    /// Skips what cannot be part of a move or a property, and refuses what could be.
    fn stray_text(&mut self) -> Result<(), Fault> {
        let rest = &self.text[self.at..];
        let first = rest.chars().next().unwrap_or_default();
        if first == '[' {
            let message = "a value has no property name";
            return Err(Fault::new(self.at, ErrorKind::Malformed, message));
        }
        let is_spelt_out = |escape| rest.starts_with(escape);
        if ["\\r", "\\n", "\\t"].into_iter().any(is_spelt_out) {
            let message = "a line break written as \\r or \\n was skipped";
            self.notes.add(self.at, message);
            self.at += 2;
        } else if !first.is_alphanumeric() {
            let message = format!("a stray {first:?} was skipped");
            self.notes.add(self.at, message);
            self.at += first.len_utf8();
        } else if !rest.contains(['[', ']']) {
            self.at = self.bytes.len();
        } else {
            let found = excerpt(rest);
            let message = format!("expected a property such as B[pd], but found \"{found}\"");
            return Err(Fault::new(self.at, ErrorKind::Malformed, message));
        }
        Ok(())
    }

    /// The node that takes a property, which is a new one if a `;` is missing.
    fn node_for(&mut self, name: &str, name_end: usize) -> Result<NodeId, Fault> {
        let Some(id) = self.open else {
            self.notes
                .add(self.at, "a missing ';' was put before a node");
            return self.node();
        };
        let entry = &self.tree[id];
        if matches!(name, "B" | "W") && (entry.has("B") || entry.has("W")) {
            let earlier = entry.values(name).first();
            let written = self.text[name_end..].trim_start();
            if !earlier.is_some_and(|point| written.starts_with(&format!("[{point}]"))) {
                let message = "a missing ';' was put between two moves";
                self.notes.add(self.at, message);
                return self.node();
            }
        }
        Ok(id)
    }

    fn property(&mut self, name_end: usize) -> Result<(), Fault> {
        let start = self.at;
        let name = standard_name(&self.text[start..name_end], start, &mut self.notes);
        let id = self.node_for(&name, name_end)?;
        let holds_points = matches!(name.as_str(), "B" | "W" | "AB" | "AW" | "AE");

        let mut values = Few::new();
        let mut has_escapes = false;
        self.at = skip(self.bytes, name_end, is_space);
        let first_value = self.at;
        let mut last_value_end = self.at;
        while self.bytes.get(self.at) == Some(&b'[') {
            if self.values == limits::VALUES {
                return Err(self.too_many(limits::VALUES, "property values"));
            }
            self.values += 1;
            match self.value(holds_points) {
                Some((raw, true)) => values.push(Text::new(raw)),
                Some((raw, false)) => {
                    values.push(scan::unescape(raw).into());
                    has_escapes = true;
                }
                None => break,
            }
            last_value_end = self.at;
            self.at = skip(self.bytes, self.at, is_space);
        }
        if values.is_empty() {
            return Ok(());
        }

        let entry = &mut self.tree[id];
        if let Some(earlier) = entry.properties.iter_mut().find(|other| other.name == name) {
            earlier.values.append(&mut values);
            // Fox names two applications in every file.
            if name != "AP" {
                let message = format!("{} was repeated in a node and was merged", excerpt(&name));
                self.notes.add(start, message);
            }
        } else if entry.properties.len() == limits::PROPERTIES_IN_NODE {
            return Err(self.too_many(limits::PROPERTIES_IN_NODE, "properties in one node"));
        } else {
            let mut property = Property::new(name, values);
            if has_escapes && !holds_points && !matches!(property.name(), "C" | "GC" | "TB" | "TW")
            {
                let colons = scan::colons(&self.text[first_value..last_value_end]).zip(0..);
                let escaped = colons.filter_map(|(is_escaped, index)| is_escaped.then_some(index));
                property.escaped_colons = Some(escaped.collect());
            }
            entry.push(property);
        }
        Ok(())
    }

    /// The value whose `[` is next as it is written, and whether that is free of escapes and
    /// carriage returns. Nothing if the file ends inside it.
    fn value(&mut self, holds_points: bool) -> Option<(&'a str, bool)> {
        let start = self.at + 1;
        let (mut unmatched, mut is_plain) = (0_usize, true);
        let mut at = start;
        while let Some(&byte) = self.bytes.get(at) {
            match byte {
                b'\\' => {
                    is_plain = false;
                    at += 1;
                    if self.bytes.get(at) == Some(&b']') {
                        unmatched = unmatched.saturating_sub(1);
                    }
                }
                b'\r' => is_plain = false,
                b';' | b'(' | b')'
                    if holds_points && self.text[start..at].trim_end().len() == 2 =>
                {
                    self.notes.add(at, "a missing ']' was put after a point");
                    self.at = at;
                    return Some((self.text[start..at].trim_end(), true));
                }
                b'[' => unmatched += 1,
                b']' => {
                    let depth = self.forks.len();
                    if holds_points
                        || !scan::bracket_is_text(self.bytes, at + 1, depth, unmatched > 0)
                    {
                        self.at = at + 1;
                        return Some((&self.text[start..at], is_plain));
                    }
                    let message = "a ']' with no '\\' before it was kept as text";
                    self.notes.add(at, message);
                    unmatched = unmatched.saturating_sub(1);
                }
                _ => {}
            }
            at += 1;
        }
        self.at = self.bytes.len();
        None
    }
}

/// Before FF[4] only a name's capitals counted, so that `AddBlack` is `AB`.
fn standard_name(written: &str, offset: usize, notes: &mut Notes) -> Text {
    let has = |test: fn(&u8) -> bool| written.as_bytes().iter().any(test);
    if !has(|byte| !byte.is_ascii_uppercase()) {
        Text::new(written)
    } else if has(u8::is_ascii_whitespace) {
        notes.add(offset, "a line break in a property's name was skipped");
        written.split_whitespace().collect()
    } else if has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase) {
        notes.add(offset, "a long property name was shortened to its capitals");
        written.chars().filter(char::is_ascii_uppercase).collect()
    } else if has(|byte| !byte.is_ascii_lowercase()) {
        let name = in_letters(written);
        let (written, shown) = (excerpt(written), excerpt(&name));
        notes.add(
            offset,
            format!("the property {written} was named {shown}, in letters alone"),
        );
        name
    } else {
        notes.add(offset, "a property name in lower case was read as capitals");
        written.to_ascii_uppercase().into()
    }
}

/// Other programs refuse a whole file for one name with a digit or an underscore in it.
fn in_letters(written: &str) -> Text {
    const DIGITS: [&str; 10] = [
        "ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE",
    ];
    let mut name = Text::default();
    for character in written.chars() {
        match character.to_digit(10) {
            Some(digit) => name.push_str(DIGITS[digit as usize]),
            None if character == '_' => name.push_str("BAR"),
            None => name.push(character.to_ascii_uppercase()),
        }
    }
    name
}
