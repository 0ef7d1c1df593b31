//! SGF's grammar: text to a tree of properties, with the repairs that need no knowledge of Go.

use super::notes::{Fault, Notes};
use super::scan::{self, is_space, skip};
use crate::limits;
use crate::problem::{ErrorKind, excerpt};
use crate::tree::{NodeId, Property, Tree};

/// One game as the grammar gives it.
pub(super) struct Parsed {
    pub tree: Tree,
    /// Where each node starts in the text.
    pub offsets: Vec<usize>,
    pub notes: Notes,
}

/// Reads the games of one file in turn.
pub(super) struct Parser<'a> {
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    nodes: usize,
    values: usize,
}

/// The state of the game being read.
struct Building {
    parsed: Parsed,
    /// For each open parenthesis, the node that its variation hangs from.
    forks: Vec<Option<NodeId>>,
    /// The parent of the next node.
    last: Option<NodeId>,
    /// The node that takes the next property; a parenthesis closes it.
    open: Option<NodeId>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            bytes: text.as_bytes(),
            at: 0,
            nodes: 0,
            values: 0,
        }
    }

    /// Where the next game starts, if there is one.
    pub fn next_start(&self) -> Option<usize> {
        let first = skip(self.bytes, self.at, is_space);
        let lost_parenthesis = self.at == 0
            && self.bytes.get(first) == Some(&b';')
            && scan::is_property(self.bytes, skip(self.bytes, first + 1, is_space));
        if lost_parenthesis {
            Some(first)
        } else {
            scan::game_start(self.bytes, self.at)
        }
    }

    /// Reads the game that starts at `start`.
    pub fn game(&mut self, start: usize) -> Result<Parsed, Fault> {
        let parsed = Parsed {
            tree: Tree::new(),
            offsets: Vec::new(),
            notes: Notes::default(),
        };
        let mut game = Building {
            parsed,
            forks: Vec::new(),
            last: None,
            open: None,
        };
        if self.at == 0 {
            self.note_text(start, "text before the game was skipped", &mut game);
        }
        self.at = start;
        if self.bytes[start] != b'(' {
            game.parsed
                .notes
                .add(start, "the game's opening '(' was missing");
            game.forks.push(None);
        }
        loop {
            self.at = skip(self.bytes, self.at, is_space);
            match self.bytes.get(self.at) {
                None => {
                    let message = "the file ends before the game does; it was read up to the cut";
                    game.parsed.notes.add_always(self.at, message);
                    return Ok(game.parsed);
                }
                Some(b'(') => {
                    if game.forks.len() == limits::NODES {
                        return Err(self.too_many(limits::NODES, "nested variations"));
                    }
                    game.forks.push(game.last);
                    game.open = None;
                    self.at += 1;
                }
                Some(b')') => {
                    game.last = game.forks.pop().flatten();
                    game.open = None;
                    self.at += 1;
                    if game.forks.is_empty() {
                        break;
                    }
                }
                Some(b';') => {
                    self.node(&mut game)?;
                    self.at += 1;
                }
                Some(_) if scan::is_property(self.bytes, self.at) => {
                    self.property(scan::name_end(self.bytes, self.at), &mut game)?;
                }
                Some(_) => match scan::wrapped_name_end(self.bytes, self.at) {
                    Some(name_end) => self.property(name_end, &mut game)?,
                    None => self.stray_text(&mut game)?,
                },
            }
        }
        let end = self.next_start().unwrap_or(self.bytes.len());
        self.note_text(end, "text after the game's last ')' was skipped", &mut game);
        Ok(game.parsed)
    }

    fn note_text(&self, end: usize, message: &str, game: &mut Building) {
        // Old transfers pad files with NUL and Ctrl-Z, which nobody needs to hear about.
        let first = skip(self.bytes, self.at, |byte| byte <= b' ');
        if first < end {
            game.parsed.notes.add_always(first, message);
        }
    }

    fn too_many(&self, limit: usize, what: &str) -> Fault {
        Fault::new(
            self.at,
            ErrorKind::TooLarge,
            format!("there are more than {limit} {what}"),
        )
    }

    fn node(&mut self, game: &mut Building) -> Result<NodeId, Fault> {
        if self.nodes == limits::NODES {
            return Err(self.too_many(limits::NODES, "nodes"));
        }
        self.nodes += 1;
        let id = if game.parsed.offsets.is_empty() {
            NodeId::ROOT
        } else {
            game.parsed
                .tree
                .add_child(game.last.unwrap_or(NodeId::ROOT))
        };
        game.parsed.offsets.push(self.at);
        game.last = Some(id);
        game.open = Some(id);
        Ok(id)
    }

    /// Skips what cannot be part of a move or a property, and refuses what could be.
    fn stray_text(&mut self, game: &mut Building) -> Result<(), Fault> {
        let rest = &self.text[self.at..];
        let first = rest.chars().next().unwrap_or_default();
        if first == '[' {
            return Err(Fault::new(
                self.at,
                ErrorKind::Malformed,
                "a value has no property name",
            ));
        }
        if ["\\r", "\\n", "\\t"]
            .iter()
            .any(|escape| rest.starts_with(escape))
        {
            game.parsed
                .notes
                .add(self.at, "a line break written as \\r or \\n was skipped");
            self.at += 2;
        } else if !first.is_alphanumeric() {
            game.parsed
                .notes
                .add(self.at, format!("a stray {first:?} was skipped"));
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

    fn property(&mut self, name_end: usize, game: &mut Building) -> Result<(), Fault> {
        let start = self.at;
        let name = standard_name(&self.text[start..name_end], start, &mut game.parsed.notes);
        let mut id = match game.open {
            Some(id) => id,
            None => {
                game.parsed
                    .notes
                    .add(start, "a missing ';' was put before a node");
                self.node(game)?
            }
        };
        let is_move = name == "B" || name == "W";
        if is_move && (game.parsed.tree[id].has("B") || game.parsed.tree[id].has("W")) {
            let earlier = game.parsed.tree[id].values(&name).first();
            let written = self.text[name_end..].trim_start();
            if !earlier.is_some_and(|point| written.starts_with(&format!("[{point}]"))) {
                game.parsed
                    .notes
                    .add(start, "a missing ';' was put between two moves");
                id = self.node(game)?;
            }
        }

        let mut values = Vec::with_capacity(1);
        self.at = skip(self.bytes, name_end, is_space);
        while self.bytes.get(self.at) == Some(&b'[') {
            if self.values == limits::VALUES {
                return Err(self.too_many(limits::VALUES, "property values"));
            }
            self.values += 1;
            values.extend(self.value(&name, game));
            self.at = skip(self.bytes, self.at, is_space);
        }
        if values.is_empty() {
            return Ok(());
        }

        let entry = &mut game.parsed.tree[id];
        if let Some(earlier) = entry.properties.iter_mut().find(|other| other.name == name) {
            earlier.values.append(&mut values);
            // Fox names two applications in every file.
            if name != "AP" {
                let message = format!("{} was repeated in a node and was merged", excerpt(&name));
                game.parsed.notes.add(start, message);
            }
        } else if entry.properties.len() == limits::PROPERTIES_IN_NODE {
            return Err(self.too_many(limits::PROPERTIES_IN_NODE, "properties in one node"));
        } else {
            entry.push(Property { name, values });
        }
        Ok(())
    }

    /// Reads the value whose `[` is next, or nothing if the file ends inside it.
    fn value(&mut self, name: &str, game: &mut Building) -> Option<String> {
        let start = self.at + 1;
        let holds_points = matches!(name, "B" | "W" | "AB" | "AW" | "AE");
        let mut unmatched = 0_usize;
        let mut at = start;
        while let Some(&byte) = self.bytes.get(at) {
            match byte {
                b'\\' => {
                    at += 1;
                    if self.bytes.get(at) == Some(&b']') {
                        unmatched = unmatched.saturating_sub(1);
                    }
                }
                b';' | b'(' | b')'
                    if holds_points && self.text[start..at].trim_end().len() == 2 =>
                {
                    game.parsed
                        .notes
                        .add(at, "a missing ']' was put after a point");
                    self.at = at;
                    return Some(self.text[start..at].trim_end().to_owned());
                }
                b'[' => unmatched += 1,
                b']' => {
                    let depth = game.forks.len();
                    if holds_points
                        || !scan::bracket_is_text(self.bytes, at + 1, depth, unmatched > 0)
                    {
                        self.at = at + 1;
                        return Some(scan::unescape(&self.text[start..at]));
                    }
                    game.parsed
                        .notes
                        .add(at, "a ']' with no '\\' before it was kept as text");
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
fn standard_name(written: &str, offset: usize, notes: &mut Notes) -> String {
    if written.bytes().any(is_space) {
        notes.add(offset, "a line break in a property's name was skipped");
        written.split_whitespace().collect()
    } else if !written.bytes().any(|byte| byte.is_ascii_lowercase()) {
        written.to_owned()
    } else if written.bytes().any(|byte| byte.is_ascii_uppercase()) {
        notes.add(offset, "a long property name was shortened to its capitals");
        written.chars().filter(char::is_ascii_uppercase).collect()
    } else {
        notes.add(offset, "a property name in lower case was read as capitals");
        written.to_ascii_uppercase()
    }
}
