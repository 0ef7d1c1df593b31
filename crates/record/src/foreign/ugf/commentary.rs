//! What follows the game: a newspaper's `[Figure]` section, or the tree and the talk of a review
//! in `[ReviewNode]` and `[ReviewComment]`. Both become comments, labels and variations.

use std::collections::{BTreeMap, HashMap};

use ranka_rules::{Colour, Move, Point, Position, Turn};

use super::{Axes, Stone};
use crate::NodeId;
use crate::foreign::draft::Draft;
use crate::foreign::lines::Line;
use crate::notes::Fault;

type Body<'b, 'a> = &'b mut dyn Iterator<Item = Line<'a>>;
type Stones = BTreeMap<Point, Colour>;

pub(super) struct Commentary<'d> {
    draft: &'d mut Draft,
    axes: Axes,
    first_stones: Stones,
    /// The node that each move leads to from each node.
    followers: HashMap<(NodeId, Colour, Option<Point>), NodeId>,
    /// The first node of the game with each position, by its key.
    positions: Option<HashMap<u64, NodeId>>,
    /// The nodes of a review by their numbers.
    numbered: HashMap<u32, NodeId>,
    /// A copy of the game's last move, for lines that would otherwise lengthen the game.
    sequel: Option<NodeId>,
}

impl<'d> Commentary<'d> {
    pub fn new(draft: &'d mut Draft, axes: Axes) -> Self {
        let record = &draft.record;
        let setup = record.root().setup();
        let followers = record.main_line().filter_map(|node| {
            let Turn { colour, played } = node.turn()?;
            Some(((node.parent()?.id(), colour, played.point()), node.id()))
        });
        Commentary {
            first_stones: setup.filter_map(|(at, stone)| Some((at, stone?))).collect(),
            followers: followers.collect(),
            positions: None,
            numbered: HashMap::new(),
            sequel: None,
            draft,
            axes,
        }
    }

    /// Reads one section, and says whether it is whole.
    pub fn read(&mut self, name: &str, heading: Line, lines: Body) -> Result<bool, Fault> {
        match name {
            "figure" => return self.figures(lines),
            "reviewnode" => return self.review(lines),
            "reviewcomment" => self.review_comments(lines),
            "comment" | "messageline" => {
                lines.for_each(|line| self.draft.comment(NodeId::ROOT, line.text));
            }
            // Where the game was broadcast from.
            "remote" => {}
            _ if lines.map(|line| line.text).all(str::is_empty) => {}
            _ => {
                let message = format!("the section {} was left out", heading.text);
                self.draft.notes.add(heading.offset, message);
            }
        }
        Ok(true)
    }

    /// The node that a move leads to, which is added if it is new.
    fn follow(
        &mut self,
        from: NodeId,
        colour: Colour,
        point: Option<Point>,
        offset: usize,
    ) -> Result<NodeId, Fault> {
        if let Some(&known) = self.followers.get(&(from, colour, point)) {
            return Ok(known);
        }
        let last = self.draft.record.node(from);
        let parent = match (last.parent().map(|node| node.id()), self.sequel) {
            _ if from != self.draft.end() => from,
            (None, _) => from,
            (_, Some(sequel)) => sequel,
            (Some(before), None) => {
                let copy = self.draft.add(before, last.turn(), offset)?;
                *self.sequel.insert(copy)
            }
        };
        let played = point.map_or(Move::Pass, Move::Place);
        let id = self
            .draft
            .add(parent, Some(Turn { colour, played }), offset)?;
        self.followers.insert((from, colour, point), id);
        Ok(id)
    }

    /// `NODE,number,colour,column,row`, and variations on the node before them.
    fn review(&mut self, lines: Body) -> Result<bool, Fault> {
        let (mut at, mut forks, mut is_whole) = (NodeId::ROOT, Vec::new(), true);
        for line in lines.filter(|line| !line.text.is_empty()) {
            let fields: Vec<_> = line.text.split(',').take(5).collect();
            match fields[..] {
                ["VARIATION", ..] => forks.push(at),
                ["VARIATIONEND", ..] => at = forks.pop().unwrap_or(at),
                ["NODE", number, "0", _, _] => self.number(number, at),
                _ if !line.is_ended => is_whole = false,
                ["NODE", number, colour @ ("1" | "2"), column, row] => {
                    let colour = Colour::BOTH[usize::from(colour == "2")];
                    let point = self.point(column, row);
                    let first_stone = point.and_then(|point| self.first_stones.get(&point));
                    if at != NodeId::ROOT || first_stone != Some(&colour) {
                        at = self.follow(at, colour, point, line.offset)?;
                    }
                    self.number(number, at);
                }
                _ => self.draft.note_skipped(line.offset, line.text),
            }
        }
        Ok(is_whole && forks.is_empty())
    }

    fn number(&mut self, number: &str, id: NodeId) {
        self.numbered.extend(number.parse().map(|n: u32| (n, id)));
    }

    fn point(&self, column: &str, row: &str) -> Option<Point> {
        self.axes.point(column.parse().ok()?, row.parse().ok()?)
    }

    /// `.Comment,number`, then its lines.
    fn review_comments(&mut self, lines: Body) {
        let mut id = NodeId::ROOT;
        for line in lines {
            match line.text.strip_prefix(".Comment,") {
                Some(number) => {
                    let known = number.parse().ok().and_then(|n| self.numbered.get(&n));
                    id = known.copied().unwrap_or(self.draft.end());
                }
                None => self.draft.comment(id, line.text),
            }
        }
    }

    /// `.Text,move` up to `.EndText`, and `.Fig,move,…` up to `.EndFig`.
    fn figures(&mut self, lines: Body) -> Result<bool, Fault> {
        let mut is_whole = true;
        while let Some(line) = lines.next() {
            let mut fields = line.text.split(',');
            match fields.next() {
                Some(".Text") => {
                    let number = fields.next().and_then(|n| n.parse().ok()).unwrap_or(0);
                    let id = self.draft.game[self.draft.moves().min(number)];
                    is_whole = self.text(id, lines);
                }
                Some(".Fig") => is_whole = self.figure(fields.nth(5).unwrap_or_default(), lines)?,
                Some("") => {}
                _ if !line.is_ended => is_whole = false,
                _ => self.draft.note_skipped(line.offset, line.text),
            }
        }
        Ok(is_whole)
    }

    /// Reads a comment and its labels, each `.#,column,row,text`, and says whether it had an end.
    fn text(&mut self, id: NodeId, lines: Body) -> bool {
        for line in lines {
            let label = line.text.strip_prefix(".#,").and_then(|rest| {
                let mut fields = rest.splitn(3, ',');
                Some((self.point(fields.next()?, fields.next()?)?, fields.next()?))
            });
            match label {
                Some((point, text)) => self.draft.label(id, point, text),
                None if line.text.starts_with(".EndText") => return true,
                None => self.draft.comment(id, line.text),
            }
        }
        false
    }

    /// A figure draws a whole position and then plays from it. Says whether it had an end.
    fn figure(&mut self, title: &str, lines: Body) -> Result<bool, Fault> {
        let first_new = self.draft.record.tree.len();
        let (mut stones, mut at, mut title) = (Stones::new(), None, Some(title));
        while let Some(line) = lines.next() {
            if line.text.starts_with(".EndFig") {
                return Ok(true);
            }
            let stone = Stone::parse(line.text, self.axes);
            if let Some(stone) = stone.as_ref().filter(|s| s.is_set_up && at.is_none()) {
                stones.extend(stone.point.map(|point| (point, stone.colour)));
            } else if stone.is_some() || line.text.starts_with(".Text") {
                let mut id = match at {
                    Some(id) => id,
                    None => self.node_showing(&stones, line.offset)?,
                };
                match stone {
                    Some(stone) => id = self.follow(id, stone.colour, stone.point, line.offset)?,
                    None => _ = self.text(id, lines),
                }
                if let Some(title) = title.take_if(|_| id.index() >= first_new) {
                    self.draft.set(id, "N", title);
                }
                at = Some(id);
            } else if line.is_ended && !line.text.is_empty() {
                self.draft.note_skipped(line.offset, line.text);
            }
        }
        Ok(false)
    }

    /// The node of the game with these stones, or else a variation that sets them up.
    fn node_showing(&mut self, stones: &Stones, offset: usize) -> Result<NodeId, Fault> {
        let record = &self.draft.record;
        let with = |stones: &Stones| {
            let mut position = Position::new(record.board.clone());
            for (&point, &colour) in stones {
                position.set(point, Some(colour));
            }
            position
        };
        let positions = self.positions.get_or_insert_with(|| {
            let (mut position, mut positions) = (with(&self.first_stones), HashMap::new());
            for &id in &self.draft.game {
                if let Some(turn) = record.node(id).turn()
                    && let Move::Place(point) = turn.played
                {
                    position.play_unchecked(turn.colour, point, |_, _| {});
                }
                positions.entry(position.key()).or_insert(id);
            }
            positions
        });
        if let Some(&id) = positions.get(&with(stones).key()) {
            return Ok(id);
        }
        let emptied = self.first_stones.keys().map(|&point| (point, None));
        let placed = stones.iter().map(|(&point, &colour)| (point, Some(colour)));
        let id = self.draft.add(NodeId::ROOT, None, offset)?;
        self.draft
            .set_up(id, emptied.chain(placed).collect(), offset)?;
        Ok(id)
    }
}
