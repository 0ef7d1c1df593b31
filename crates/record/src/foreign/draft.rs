//! A record in the making, held to the limits of one that is read from SGF.

use std::collections::BTreeMap;
use std::ops::Range;

use ranka_rules::{Colour, Grid, Move, Point, Turn};

use super::wording;
use crate::allowance::Allowance;
use crate::node::either;
use crate::notes::{self, Fault, Notes};
use crate::problem::excerpt;
use crate::tree::Tree;
use crate::{Error, ErrorKind, NodeId, Record, boards, coordinates, limits};

pub(super) struct Draft {
    pub record: Record,
    pub notes: Notes,
    pub grid: Grid,
    /// The root, then the node of each move of the game.
    pub game: Vec<NodeId>,
    comments: BTreeMap<NodeId, String>,
    labels: BTreeMap<NodeId, BTreeMap<Point, String>>,
    stones_set_up: usize,
}

impl Draft {
    /// An empty record on a board of `size` lines, or 19 if that is empty.
    pub fn new(size: &str, offset: usize) -> Result<Draft, Fault> {
        let size = if size.is_empty() { "19" } else { size };
        let grid: Grid = size.parse().map_err(|_| {
            let (least, most, size) = (Grid::MIN_LINES, Grid::MAX_LINES, excerpt(size));
            let message = format!("\"{size}\" is not a board of {least} to {most} lines each way");
            Fault::new(offset, ErrorKind::Unsupported, message)
        })?;
        let record = Record::new(boards::flat(grid));
        Ok(Draft {
            record: record.map_err(|error| Fault::of(offset, error))?,
            notes: Notes::default(),
            grid,
            game: vec![NodeId::ROOT],
            comments: BTreeMap::new(),
            labels: BTreeMap::new(),
            stones_set_up: 0,
        })
    }

    /// Sets a property of a node to one text, unless that is blank.
    pub fn set(&mut self, id: NodeId, name: &str, text: &str) {
        if !text.trim().is_empty() {
            self.record.tree[id].set(name, vec![text.trim().to_owned()]);
        }
    }

    /// Sets a piece of game information, unless it is blank.
    pub fn inform(&mut self, name: &str, text: impl AsRef<str>) {
        self.set(NodeId::ROOT, name, text.as_ref());
    }

    pub fn name_player(&mut self, colour: Colour, name: &str, rank: &str) {
        self.inform(either(colour, "PB", "PW"), name);
        self.inform(either(colour, "BR", "WR"), wording::rank(rank));
    }

    /// Sets the result from a sentence, which is kept as it is if its meaning is not plain.
    pub fn set_worded_result(&mut self, sentence: &str) {
        let result = wording::result(sentence);
        self.inform("RE", result.as_deref().unwrap_or(sentence));
    }

    /// Places the stones that Tygem and WBaduk leave unsaid; their third is at the upper left.
    pub fn place_handicap(&mut self, stones: usize, offset: usize) -> Result<(), Fault> {
        if stones < 2 {
            return Ok(());
        }
        let points = self.grid.fixed_handicap(stones).ok_or_else(|| {
            let message = format!("a handicap of {stones} stones has no set places on this board");
            Fault::new(offset, ErrorKind::Unsupported, message)
        })?;
        self.record.set_handicap(stones);
        let stones = points.into_iter().map(|point| (point, Some(Colour::Black)));
        self.set_up(NodeId::ROOT, stones.collect(), offset)
    }

    pub fn set_up(
        &mut self,
        id: NodeId,
        stones: Vec<(Point, Option<Colour>)>,
        offset: usize,
    ) -> Result<(), Fault> {
        self.stones_set_up += stones.len();
        if self.stones_set_up > limits::VALUES - limits::NODES {
            let error = Error::too_many(limits::VALUES - limits::NODES, "setup stones");
            return Err(Fault::of(offset, error));
        }
        self.record.set_setup(id, stones);
        Ok(())
    }

    /// The last node of the game.
    pub fn end(&self) -> NodeId {
        self.game[self.moves()]
    }

    pub fn moves(&self) -> usize {
        self.game.len() - 1
    }

    /// Adds the game's next move; no point is a pass.
    pub fn play(&mut self, colour: Colour, at: Option<Point>, offset: usize) -> Result<(), Fault> {
        let played = at.map_or(Move::Pass, Move::Place);
        let id = self.add(self.end(), Some(Turn { colour, played }), offset)?;
        self.game.push(id);
        Ok(())
    }

    pub fn add(&mut self, to: NodeId, turn: Option<Turn>, offset: usize) -> Result<NodeId, Fault> {
        if self.record.tree.len() == limits::NODES {
            return Err(Fault::of(offset, Error::too_many(limits::NODES, "nodes")));
        }
        Ok(match turn {
            Some(turn) => self.record.add_move(to, turn),
            None => self.record.add_node(to),
        })
    }

    /// Adds a line to a node's comment.
    pub fn comment(&mut self, id: NodeId, line: &str) {
        let comment = self.comments.entry(id).or_default();
        comment.push_str(line);
        comment.push('\n');
    }

    pub fn label(&mut self, id: NodeId, point: Point, text: &str) {
        let value = format!("{}:{text}", coordinates::spell(&self.record.board, point));
        self.labels.entry(id).or_default().insert(point, value);
    }

    pub fn note_cut(&mut self, offset: usize) {
        self.notes.add_always(offset, notes::CUT);
    }

    pub fn note_skipped(&mut self, offset: usize, line: &str) {
        let message = format!("\"{}\" was not understood and was skipped", excerpt(line));
        self.notes.add(offset, message);
    }

    /// The record that was read from a span of the text.
    pub fn finish(
        mut self,
        span: Range<usize>,
        allowance: &mut Allowance,
    ) -> Result<(Record, Notes), Fault> {
        for (id, labels) in std::mem::take(&mut self.labels) {
            self.record.tree[id].set("LB", labels.into_values().collect());
        }
        for (id, comment) in std::mem::take(&mut self.comments) {
            self.set(id, "C", &comment);
        }
        let mut record = self.record;
        if record.tree.len() > self.game.len() {
            record.tree = in_written_order(record.tree);
        }
        crate::sgf::note_missing_handicap(&record, span.start, &mut self.notes);
        let stones = record.tree.len() + self.stones_set_up;
        match allowance.replay(&record, stones, span.len()) {
            Ok(()) => Ok((record, self.notes)),
            Err(_) => Err(Fault::of(span.start, Allowance::refusal())),
        }
    }
}

/// Numbers the nodes as they are numbered once the record is saved as SGF and read again.
fn in_written_order(mut tree: Tree) -> Tree {
    let mut ordered = Tree::new();
    let mut waiting = vec![(NodeId::ROOT, None)];
    while let Some((old, parent)) = waiting.pop() {
        let new = parent.map_or(NodeId::ROOT, |parent| ordered.add_child(parent));
        ordered[new].properties = std::mem::take(&mut tree[old].properties);
        let children = tree[old].children.iter().rev();
        waiting.extend(children.map(|&child| (child, Some(new))));
    }
    ordered
}
