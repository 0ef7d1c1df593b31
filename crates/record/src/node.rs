//! Typed access to one node.

use std::fmt;

use ranka_rules::{Colour, Point, Turn};

use crate::tree::Entry;
use crate::{NodeId, Property, Record, coordinates};

/// The setup properties, in the order in which they take effect.
pub(crate) const SETUP: [(&str, Option<Colour>); 3] = [
    ("AB", Some(Colour::Black)),
    ("AW", Some(Colour::White)),
    ("AE", None),
];

/// Black's or White's name for a property.
pub(crate) fn either(colour: Colour, black: &'static str, white: &'static str) -> &'static str {
    match colour {
        Colour::Black => black,
        Colour::White => white,
    }
}

/// A view of one node of a [`Record`].
///
/// ```
/// let record = ranka_record::read(b"(;SZ[9](;B[ee]C[bold]XY[1][2])(;B[cc]))")?.record;
/// let first = record.root().children().next().unwrap();
/// assert_eq!(first.comment(), Some("bold"));
/// assert!(first.values("XY").eq(["1", "2"]));
/// assert_eq!(record.board().move_name(first.turn().unwrap().played), "E5");
/// # Ok::<(), ranka_record::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) record: &'a Record,
    pub(crate) id: NodeId,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.record.tree[self.id]
    }

    /// The name by which the record knows this node.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The node before this one; the root has none.
    pub fn parent(self) -> Option<Node<'a>> {
        self.entry().parent.map(|id| Node { id, ..self })
    }

    /// The nodes that follow this one, the main line first.
    pub fn children(self) -> impl ExactSizeIterator<Item = Node<'a>> + DoubleEndedIterator {
        self.entry()
            .children
            .iter()
            .map(move |&id| Node { id, ..self })
    }

    /// This node, its first child, that node's first child and so on.
    pub fn line(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), |node| node.children().next())
    }

    /// Every property, known or not, in the order of the file. On a surface, those that name
    /// points have their usual names here, and the ones that describe the board are left out.
    pub fn properties(self) -> impl ExactSizeIterator<Item = &'a Property> {
        self.entry().properties.iter()
    }

    /// The values of a property: none if the node lacks it.
    pub fn values(self, name: &str) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        self.entry().values(name).iter().map(|value| value.as_str())
    }

    /// The move made here, after any [`setup`](Node::setup).
    pub fn turn(self) -> Option<Turn> {
        Colour::BOTH.into_iter().find_map(|colour| {
            let text = self.values(either(colour, "B", "W")).next()?;
            Some(Turn {
                colour,
                played: coordinates::played(&self.record.board, text)?,
            })
        })
    }

    /// The stones put on the board and the points emptied here, in the order of their effect.
    pub fn setup(self) -> impl Iterator<Item = (Point, Option<Colour>)> {
        SETUP
            .into_iter()
            .flat_map(move |(name, stone)| self.points(name).map(move |p| (p, stone)))
    }

    /// Whose turn it is, if this node says so outright.
    pub fn stated_player(self) -> Option<Colour> {
        match self.entry().filled("PL")?.as_bytes()[0] {
            b'B' | b'b' | b'1' => Some(Colour::Black),
            b'W' | b'w' | b'2' => Some(Colour::White),
            _ => None,
        }
    }

    /// The comment, with `\n` between its lines.
    pub fn comment(self) -> Option<&'a str> {
        self.values("C").find(|text| !text.trim().is_empty())
    }

    /// The points marked here as a side's territory, in point order.
    pub fn territory(self, colour: Colour) -> Vec<Point> {
        let mut points: Vec<_> = self.points(either(colour, "TB", "TW")).collect();
        points.sort_unstable();
        points.dedup();
        points
    }

    pub(crate) fn points(self, name: &'static str) -> impl Iterator<Item = Point> {
        let board = &self.record.board;
        self.values(name)
            .filter_map(move |text| coordinates::rectangle(board, text))
            .flatten()
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let properties = &self.entry().properties;
        f.debug_struct("Node")
            .field("id", &self.id)
            .field("properties", properties)
            .finish()
    }
}
