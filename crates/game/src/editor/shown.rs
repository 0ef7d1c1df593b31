//! A record at one moment: numbered for its view, which is made only when someone asks.

use std::sync::{Arc, OnceLock};

use ranka_record::{Node, NodeId, Record, Replay};
use ranka_rules::{Board, Colour};

use super::{MAX_EDITED_BYTES, outline::Outline};
use crate::{
    Refusal,
    opened::{one_line, refuse, within},
    wire::{Mark, NodeMove, NodeView, Run, index},
};

/// A view is sent whole, so it holds less than the reader can read.
const MAX_NODES: usize = 250_000;
const MAX_STONE_CHANGES: usize = 2_000_000;
/// Later nodes' marks stay in the record, and are not shown.
const MAX_MARKS: usize = 1_000_000;

const JUDGEMENTS: [&str; 8] = ["TE", "BM", "DO", "IT", "GB", "GW", "DM", "UC"];

#[derive(Debug)]
pub(super) struct Shown {
    pub record: Record,
    /// Each node's id, and each id's index. Both are empty while the two are the same.
    ids: Vec<u32>,
    indexes: Vec<Option<u32>>,
    bytes: usize,
    drawn: OnceLock<Drawn>,
}

#[derive(Debug)]
pub(super) struct Drawn {
    pub nodes: Vec<NodeView>,
    /// At the end of the main line.
    pub to_move: Colour,
}

impl Shown {
    pub fn as_read(record: Record) -> Result<Shown, Refusal> {
        let nodes = record.nodes().len();
        within(nodes, MAX_NODES, "nodes")?;
        // Most records could not pass the limit even if each node changed every point.
        if 2 * nodes * record.board().point_count() > MAX_STONE_CHANGES {
            check_stones(&record, &record.replay())?;
        }
        Ok(Shown {
            record,
            ids: Vec::new(),
            indexes: Vec::new(),
            bytes: 0,
            drawn: OnceLock::new(),
        })
    }

    pub fn of(outline: &Outline, board: &Arc<Board>) -> Shown {
        let mut record = blank(board);
        let ids = outline.order();
        let mut made = vec![None; outline.next_id() as usize];
        for &id in &ids {
            let parent = made[outline.parent(id) as usize];
            let node = parent.map_or(NodeId::ROOT, |parent| record.add_node(parent));
            let properties = outline.properties(id);
            record.set_properties(node, properties.map(|(name, values)| (&**name, values)));
            made[id as usize] = Some(node);
        }
        let index = |node: Option<NodeId>| node.map(|node| node.index() as u32);
        Shown {
            record,
            bytes: ids.iter().map(|&id| outline.weight(id)).sum(),
            ids,
            indexes: made.into_iter().map(index).collect(),
            drawn: OnceLock::new(),
        }
    }

    /// Makes the view of an edited record, unless it is past a limit.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.drawn.get().is_none() {
            within(self.record.nodes().len(), MAX_NODES, "nodes")?;
            super::require_room(self.bytes <= MAX_EDITED_BYTES)?;
            let replay = self.record.checked_replay().map_err(refuse)?;
            check_stones(&self.record, &replay)?;
            self.drawn.get_or_init(|| self.draw(&replay));
        }
        Ok(())
    }

    pub fn id_of(&self, node: Node) -> u32 {
        self.id_at(node.id().index())
    }

    fn id_at(&self, index: usize) -> u32 {
        self.ids.get(index).copied().unwrap_or(index as u32)
    }

    /// The node with this id, if it is in the tree.
    pub fn node(&self, id: u32) -> Option<Node<'_>> {
        let index = match self.ids.is_empty() {
            true => id,
            false => (*self.indexes.get(id as usize)?)?,
        };
        self.record.node_at(index as usize)
    }

    pub fn drawn(&self) -> &Drawn {
        self.drawn.get_or_init(|| self.draw(&self.record.replay()))
    }

    fn draw(&self, replay: &Replay) -> Drawn {
        let mut room = MAX_MARKS;
        let view = |node: Node| {
            let id = self.id_of(node);
            NodeView {
                id: (id as usize != node.id().index()).then_some(id),
                ..node_view(node, replay, &mut room)
            }
        };
        Drawn {
            nodes: self.record.nodes().map(view).collect(),
            to_move: replay.step(self.record.end().id()).to_move,
        }
    }

    /// This view's nodes, in terms of an earlier one's.
    pub fn runs_from(&self, before: &Shown) -> Vec<Run> {
        let (old, mut runs) = (&before.drawn().nodes, Vec::new());
        for (index, node) in self.drawn().nodes.iter().enumerate() {
            let was = before.node(self.id_at(index)).map(|was| was.id().index());
            let kept = was.filter(|&was| is_alike(&old[was], node));
            match (kept.map(|was| was as u32), runs.last_mut()) {
                (Some(was), Some(Run::Kept { from, count })) if *from + *count == was => {
                    *count += 1;
                }
                (Some(from), _) => runs.push(Run::Kept { from, count: 1 }),
                (None, Some(Run::New { nodes })) => nodes.push(node.clone()),
                (None, _) => runs.push(Run::New {
                    nodes: vec![node.clone()],
                }),
            }
        }
        runs
    }
}

pub(super) fn blank(board: &Arc<Board>) -> Record {
    Record::new(board.clone()).expect("the board is a record's already")
}

fn check_stones(record: &Record, replay: &Replay) -> Result<(), Refusal> {
    let steps = record.nodes().map(|node| replay.step(node.id()));
    let changes = steps.map(|step| step.added.len() + step.removed.len());
    within(changes.sum(), MAX_STONE_CHANGES, "stones placed or removed")
}

/// Whether two views of a node differ in nothing but their numbering.
fn is_alike(old: &NodeView, new: &NodeView) -> bool {
    let NodeView {
        id: _,
        parent: _,
        r#move,
        move_number,
        added,
        removed,
        comment,
        prisoners,
        marks,
        name,
        judgements,
        to_move,
    } = old;
    (r#move, move_number, prisoners) == (&new.r#move, &new.move_number, &new.prisoners)
        && (added, removed, comment) == (&new.added, &new.removed, &new.comment)
        && (marks, name) == (&new.marks, &new.name)
        && (judgements, to_move) == (&new.judgements, &new.to_move)
}

fn unless_empty<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.collect::<Vec<_>>()).filter(|items| !items.is_empty())
}

fn node_view(node: Node, replay: &Replay, room_for_marks: &mut usize) -> NodeView {
    let (step, turn) = (replay.step(node.id()), node.turn());
    let plain = NodeView {
        parent: node.parent().map(|parent| parent.id().index() as u32),
        r#move: turn.map(|turn| NodeMove {
            colour: turn.colour.into(),
            point: turn.played.point().map(index),
        }),
        move_number: step.moves as u32,
        added: step.added.iter().map(|&stone| stone.into()).collect(),
        removed: step.removed.iter().map(|&stone| stone.into()).collect(),
        prisoners: step.prisoners.into(),
        ..NodeView::default()
    };
    if turn.is_some() && node.properties().len() == 1 {
        return plain;
    }
    let marks = node.marks().into_iter().filter_map(Mark::of);
    let marks = unless_empty(marks.take(*room_for_marks));
    *room_for_marks -= marks.as_ref().map_or(0, Vec::len);
    let has = |name: &&str| node.values(name).len() > 0;
    NodeView {
        comment: node.comment().unwrap_or_default().to_owned(),
        marks,
        name: node.values("N").map(one_line).find(|name| !name.is_empty()),
        judgements: unless_empty(JUDGEMENTS.into_iter().filter(has).map(str::to_owned)),
        to_move: node.stated_player().map(Into::into),
        ..plain
    }
}
