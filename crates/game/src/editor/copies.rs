//! New records, copies, and SGF that is made of an edited record or of a part of one.

use std::iter;

use ranka_record::{Node, NodeId, Record};

use super::{Editable, place::game_at, shown::blank};
use crate::{
    Damaged, Document, Event, Refusal, Seats, boards,
    opened::{one_line, refuse},
    refusal::require,
    settings::MAX_TITLE_CHARACTERS,
    wire::{ErrorCode, NewRecord},
};

const COPY: &str = " (copy)";

impl Editable {
    /// The file as it came until it is edited. Then clean SGF, with the file's other games after it.
    pub fn sgf(&self) -> Vec<u8> {
        if self.outline.is_none() {
            return self.file().to_vec();
        }
        let others = ranka_record::games(self.file()).flatten().skip(1);
        let texts = iter::once(self.record().to_sgf()).chain(others.map(|o| o.record.to_sgf()));
        texts.collect::<String>().into_bytes()
    }
}

fn internal(damaged: Damaged) -> Refusal {
    Refusal::new(ErrorCode::Internal, damaged.to_string())
}

fn node_at(record: &Record, index: u32) -> Result<Node<'_>, Refusal> {
    let gone = || Refusal::new(ErrorCode::NotFound, "The game has no such node.");
    record.node_at(index as usize).ok_or_else(gone)
}

impl Document {
    /// A record with an empty board, and its first event.
    pub fn new_record(request: &NewRecord) -> Result<(Document, Event), Refusal> {
        let board = boards::chosen(&request.board)?;
        let title = format!("{} record", boards::title_opening(&board));
        let record = Record::new(board).map_err(refuse)?;
        Document::open_as(record.to_sgf().into_bytes(), |_| title)
    }

    /// A record of this one as it stands, its first event, and the index that a node has in it.
    pub fn copy(&self, node: u32, seats: Seats) -> Result<(Document, Event, u32), Refusal> {
        let message = "This game is played without aids, so it can be studied once it is over.";
        require(!self.are_aids_off(seats), ErrorCode::AidsOff, message)?;
        let record = self.to_record().map_err(internal)?;
        let line = iter::successors(Some(node_at(&record, node)?), |node| node.parent());
        let place = |node: Node| node.parent()?.children().position(|c| c.id() == node.id());
        let places: Vec<_> = line.filter_map(place).collect();

        let name = self.title().trim_end_matches(COPY);
        let most = MAX_TITLE_CHARACTERS - COPY.len();
        let title = one_line(&format!("{name:.most$}{COPY}"));
        let (copy, first) = Document::open_as(self.sgf().map_err(internal)?, |_| title)?;
        let root = copy.opened().expect("it was just opened").root();
        let same = (places.into_iter().rev()).try_fold(root, |at, place| at.children().nth(place));
        let index = same.map_or(0, |node| node.id().index() as u32);
        Ok((copy, first, index))
    }

    /// A node and all that follows it as clean SGF, on the position that it is played in.
    pub fn variation(&self, node: u32) -> Result<String, Refusal> {
        let record = self.to_record().map_err(internal)?;
        let first = node_at(&record, node)?;
        let Some(parent) = first.parent() else {
            return Ok(record.to_sgf());
        };
        let mut part = blank(record.board());
        record.komi().inspect(|&komi| part.set_komi(komi));
        record.rule_set().inspect(|&rules| part.set_rule_set(rules));
        let game = game_at(&record, parent);
        let stones = game.position().stones();
        part.set_setup(NodeId::ROOT, stones.map(|(at, colour)| (at, Some(colour))));
        let mut waiting = vec![(NodeId::ROOT, first)];
        while let Some((parent, node)) = waiting.pop() {
            let id = part.add_node(parent);
            part.set_properties(id, node.properties().map(|p| (p.name(), p.values())));
            waiting.extend(node.children().rev().map(|child| (id, child)));
        }
        Ok(part.to_sgf())
    }
}
