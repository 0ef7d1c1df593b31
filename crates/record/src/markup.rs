//! Shapes, labels, lines and arrows on the board.

use ranka_rules::Point;

use crate::{Node, NodeId, Record, coordinates};

/// A shape drawn on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// `CR`.
    Circle,
    /// `TR`.
    Triangle,
    /// `SQ`.
    Square,
    /// `MA`.
    Cross,
    /// `SL`.
    Selected,
}

/// One piece of a node's markup.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A shape on a point.
    Shape(Point, Shape),
    /// Text on a point.
    Label(Point, String),
    /// A line between two points.
    Line(Point, Point),
    /// An arrow from the first point to the second.
    Arrow(Point, Point),
}

const SHAPES: [(&str, Shape); 5] = [
    ("CR", Shape::Circle),
    ("TR", Shape::Triangle),
    ("SQ", Shape::Square),
    ("MA", Shape::Cross),
    ("SL", Shape::Selected),
];

impl Node<'_> {
    /// What is drawn on the board at this node. Values that name no point of it are left out.
    ///
    /// ```
    /// use ranka_record::{Mark, Shape};
    ///
    /// let record = ranka_record::read(b"(;SZ[9]TR[aa]LB[ee:A])")?.record;
    /// let point = |name| record.board().parse_point(name).unwrap();
    /// let label = Mark::Label(point("E5"), "A".into());
    /// assert_eq!(record.root().marks(), [Mark::Shape(point("A9"), Shape::Triangle), label]);
    /// # Ok::<(), ranka_record::Error>(())
    /// ```
    pub fn marks(self) -> Vec<Mark> {
        let point = |text: &str| coordinates::point(self.record.board(), text);
        let halves = |name| self.values(name).filter_map(|text| text.split_once(':'));
        let ends = |name| halves(name).filter_map(|(from, to)| point(from).zip(point(to)));
        let shapes = SHAPES
            .into_iter()
            .flat_map(|(name, shape)| self.points(name).map(move |at| Mark::Shape(at, shape)));
        let labels =
            halves("LB").filter_map(|(at, text)| Some(Mark::Label(point(at)?, text.to_owned())));
        shapes
            .chain(labels)
            .chain(ends("LN").map(|(from, to)| Mark::Line(from, to)))
            .chain(ends("AR").map(|(from, to)| Mark::Arrow(from, to)))
            .collect()
    }
}

impl Record {
    /// Replaces all that a node draws on the board.
    pub fn set_marks(&mut self, id: NodeId, marks: &[Mark]) {
        let spell = |point: &Point| coordinates::spell(&self.board, *point);
        let spelled = marks.iter().map(|mark| match mark {
            Mark::Shape(at, shape) => (SHAPES[*shape as usize].0, spell(at)),
            Mark::Label(at, text) => {
                let text = text.replace(char::is_control, " ");
                ("LB", format!("{}:{text}", spell(at)))
            }
            Mark::Line(from, to) => ("LN", format!("{}:{}", spell(from), spell(to))),
            Mark::Arrow(from, to) => ("AR", format!("{}:{}", spell(from), spell(to))),
        });
        let spelled: Vec<_> = spelled.collect();
        for name in SHAPES
            .map(|(name, _)| name)
            .into_iter()
            .chain(["LB", "LN", "AR"])
        {
            let values = spelled.iter().filter(|(kind, _)| *kind == name);
            self.tree[id].set(name, values.map(|(_, text)| text.clone()).collect());
        }
    }
}
