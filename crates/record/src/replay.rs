//! What every node changes on the board, from one walk over the tree.

use std::ops::Range;

use ranka_rules::{ByColour, Colour, Move, Point, Position};

use crate::{Node, NodeId, Record};

type Stone = (Point, Colour);

/// The stones that each node of a [`Record`] adds and removes.
///
/// To step forward onto a node, lift its `removed` stones and then place its `added` ones. To step
/// back from it, lift `added` and then place `removed`.
///
/// ```
/// use ranka_rules::Colour;
///
/// let record = ranka_record::read(b"(;SZ[9]AW[aa]AB[ba](;B[ab])(;W[ab]))")?.record;
/// let replay = record.replay();
/// let capture = replay.step(record.end().id());
/// assert_eq!(capture.added, [(record.board().parse_point("A8")?, Colour::Black)]);
/// assert_eq!(capture.removed, [(record.board().parse_point("A9")?, Colour::White)]);
/// assert_eq!(capture.prisoners[Colour::Black], 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    summaries: Vec<Summary>,
    stones: Vec<Stone>,
}

/// What one node does, and how the game stands after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The stones that are there after the node and were not before, in point order.
    pub added: &'a [(Point, Colour)],
    /// The stones that were there before the node and are not after, in point order.
    pub removed: &'a [(Point, Colour)],
    /// The moves made from the root to here, passes included.
    pub moves: usize,
    /// The stones that each side has captured from the root to here.
    pub prisoners: ByColour<u32>,
    /// Whose turn it is.
    pub to_move: Colour,
}

#[derive(Clone, Debug)]
struct Summary {
    removed: Range<usize>,
    added: Range<usize>,
    moves: usize,
    prisoners: ByColour<u32>,
    to_move: Colour,
}

impl Replay {
    /// The step onto a node of the record as it was when it was replayed.
    pub fn step(&self, id: NodeId) -> Step<'_> {
        let Summary {
            removed,
            added,
            moves,
            prisoners,
            to_move,
        } = self.summaries[id.index()].clone();
        Step {
            added: &self.stones[added],
            removed: &self.stones[removed],
            moves,
            prisoners,
            to_move,
        }
    }
}

impl Record {
    /// Plays through every variation, at the cost of playing each node once.
    ///
    /// Setup stones capture nothing. A move replaces any stone on its point, captures, and then
    /// leaves the board with its chain if that has no liberty.
    pub fn replay(&self) -> Replay {
        self.replay_within(&mut { usize::MAX })
            .expect("no walk takes that many steps")
    }

    /// Replays while there are steps left in `budget`, or names the node where they ran out.
    pub(crate) fn replay_within(&self, budget: &mut usize) -> Result<Replay, NodeId> {
        let start = Summary {
            removed: 0..0,
            added: 0..0,
            moves: 0,
            prisoners: ByColour::default(),
            to_move: self.first_player(),
        };
        let mut walk = Walk {
            position: Position::new(self.board.clone()),
            replay: Replay {
                summaries: vec![start; self.tree.len()],
                stones: Vec::new(),
            },
            touched: Vec::new(),
            steps: self.board.point_count(),
        };
        let mut waiting = vec![self.root()];
        let mut current = None;
        while let Some(node) = waiting.pop() {
            while let Some(left) = current.filter(|&id| Some(id) != self.tree[node.id()].parent) {
                walk.leave(left);
                current = self.tree[left].parent;
            }
            walk.enter(node);
            current = Some(node.id());
            waiting.extend(node.children().rev());
            *budget = budget
                .checked_sub(std::mem::take(&mut walk.steps))
                .ok_or(node.id())?;
        }
        Ok(walk.replay)
    }
}

struct Walk {
    position: Position,
    replay: Replay,
    /// Each change within the present node, with what was on the point before it.
    touched: Vec<(Point, Option<Colour>)>,
    steps: usize,
}

impl Walk {
    fn set(&mut self, point: Point, stone: Option<Colour>) {
        // Taking a stone out of a chain makes the position work that chain out again.
        self.steps += 1 + self.position.chain_size(point);
        self.position.set(point, stone);
    }

    fn enter(&mut self, node: Node) {
        let mut summary = self.replay.summaries[node.parent().unwrap_or(node).id().index()].clone();
        for (point, stone) in node.setup() {
            let before = self.position.stone(point);
            if before != stone {
                self.touched.push((point, before));
                self.set(point, stone);
            }
        }
        if let Some(turn) = node.turn() {
            summary.moves += 1;
            summary.to_move = turn.colour.other();
            if let Move::Place(point) = turn.played {
                self.touched.push((point, self.position.stone(point)));
                self.set(point, None);
                self.position
                    .play_unchecked(turn.colour, point, |stone, owner| {
                        self.touched.push((stone, Some(owner)));
                        summary.prisoners[owner.other()] += 1;
                        self.steps += 1;
                    });
            }
        }
        summary.to_move = node.stated_player().unwrap_or(summary.to_move);

        // The sort is stable, so the entry kept for a point is how it stood before the node.
        let Walk {
            position,
            replay,
            touched,
            ..
        } = self;
        touched.sort_by_key(|&(point, _)| point);
        touched.dedup_by_key(|&mut (point, _)| point);
        touched.retain(|&(point, before)| position.stone(point) != before);
        let first = replay.stones.len();
        replay.stones.extend(
            touched
                .iter()
                .filter_map(|&(point, before)| Some((point, before?))),
        );
        summary.removed = first..replay.stones.len();
        replay.stones.extend(
            touched
                .drain(..)
                .filter_map(|(p, _)| Some((p, position.stone(p)?))),
        );
        summary.added = summary.removed.end..replay.stones.len();
        replay.summaries[node.id().index()] = summary;
    }

    fn leave(&mut self, id: NodeId) {
        let Summary { removed, added, .. } = self.replay.summaries[id.index()].clone();
        for index in added {
            self.set(self.replay.stones[index].0, None);
        }
        for index in removed {
            let (point, colour) = self.replay.stones[index];
            self.set(point, Some(colour));
        }
    }
}
