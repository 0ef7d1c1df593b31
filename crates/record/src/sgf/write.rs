//! A tree to FF[4] text.

use ranka_rules::Surface;

use super::surface;
use crate::tree::{NodeId, Property, Tree};

/// Lines break between nodes and between properties once they are this long.
const LINE_BYTES: usize = 72;

enum Step {
    Variation(NodeId),
    Node(NodeId),
    Close,
}

#[derive(Default)]
struct Writer<'a> {
    surface: Option<&'a Surface>,
    text: String,
    line_start: usize,
}

pub(crate) fn write(tree: &Tree, surface: Option<&Surface>) -> String {
    let mut writer = Writer {
        surface,
        ..Writer::default()
    };
    let mut steps = vec![Step::Variation(NodeId::ROOT)];
    while let Some(step) = steps.pop() {
        match step {
            Step::Variation(id) => {
                writer.break_line(1);
                writer.text.push('(');
                steps.extend([Step::Close, Step::Node(id)]);
            }
            Step::Node(id) => {
                writer.node(tree, id);
                match tree[id].children.as_slice() {
                    &[only] => steps.push(Step::Node(only)),
                    children => steps.extend(children.iter().rev().map(|&id| Step::Variation(id))),
                }
            }
            Step::Close => writer.text.push(')'),
        }
    }
    writer.text + "\n"
}

impl Writer<'_> {
    fn break_line(&mut self, length: usize) {
        if self.text.len() - self.line_start >= length {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    fn node(&mut self, tree: &Tree, id: NodeId) {
        self.break_line(LINE_BYTES);
        self.text.push(';');
        // Written first in every file, whatever the tree says, since they describe the text itself.
        let game = self.surface.map_or("1", |_| surface::GAME);
        let header = [("GM", game), ("FF", "4"), ("CA", "UTF-8")];
        let header: &[_] = if id == NodeId::ROOT { &header } else { &[] };
        for (name, value) in header {
            self.text += &format!("{name}[{value}]");
        }
        for (index, property) in tree[id].properties.iter().enumerate() {
            if header.iter().all(|(name, _)| *name != property.name) {
                if index > 0 {
                    self.break_line(LINE_BYTES);
                }
                self.property(property);
            }
        }
        if let Some(surface) = self.surface.filter(|_| id == NodeId::ROOT) {
            self.board(surface);
        }
    }

    fn board(&mut self, surface: &Surface) {
        for (name, value) in surface::describe(surface) {
            self.break_line(1);
            self.text += &format!("{name}[");
            for piece in value.split_inclusive([',', '/']) {
                self.break_line(LINE_BYTES.saturating_sub(piece.len()));
                self.text += piece;
            }
            self.text.push(']');
        }
        self.break_line(1);
    }

    fn property(&mut self, property: &Property) {
        if self.surface.is_some() {
            self.text += surface::prefix(&property.name);
        }
        self.text += &property.name;
        let composed = matches!(property.name(), "AP" | "FG" | "LB");
        let mut escaped_colons = property.escaped_colons.iter().flatten().peekable();
        let mut colons = 0;
        for (index, value) in property.values.iter().enumerate() {
            if index > 0 && self.surface.is_some() {
                self.break_line(LINE_BYTES);
            }
            self.text.push('[');
            let mut in_second_part = false;
            for character in value.chars() {
                let mut is_escaped = matches!(character, ']' | '\\');
                if character == ':' {
                    is_escaped = escaped_colons.next_if_eq(&&colons).is_some() || in_second_part;
                    in_second_part |= composed && !is_escaped;
                    colons += 1;
                }
                if is_escaped {
                    self.text.push('\\');
                }
                self.text.push(character);
            }
            self.text.push(']');
        }
    }
}
