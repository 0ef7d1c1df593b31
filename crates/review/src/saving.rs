//! A review written into its record, and read back.
//!
//! Three private properties go with the standard ones. `RKE` on the root names an outside engine.
//! `RKN` holds notes. `RKW` lists what the review wrote on a node, so that the next one replaces
//! that and nothing of the user's: a property, a line of the comment by its hash, or the node.

use std::collections::HashSet;

use ranka_game::wire::{Colour, Grade, NodeMove, PlayerSummary, ReviewedMove, Variation};
use ranka_record::{Error, Node, NodeId, Record};
use ranka_rules::{Move, Turn};

use crate::{
    Reviewer,
    line::{Line, hash},
    words,
};

const ENGINE: &str = "RKE";
const NOTES: &str = "RKN";
const WRITTEN: &str = "RKW";
const WHOLE_NODE: &str = "node";
/// A move has at most one of these.
const MOVE_MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];
const VALUE: &str = "V";

pub(crate) fn saved_by(record: &Record) -> Option<&str> {
    record.root().values(ENGINE).next()
}

pub(crate) fn saved_notes(record: &Record) -> impl Iterator<Item = &str> {
    record.main_line().flat_map(|node| node.values(NOTES))
}

fn fingerprint(line: &str) -> String {
    format!("{:x}", hash(line.trim().bytes().map(u64::from)) >> 32)
}

fn wrote(node: Node, what: &str) -> bool {
    node.values(WRITTEN).any(|written| written == what)
}

impl Reviewer {
    /// The record that it was made from, with this review in place of any earlier one.
    pub fn annotate(&self, record: &Record) -> Result<Record, Error> {
        let mut pen = Pen(record.clone());
        pen.erase()?;
        pen.prune()?;
        // Pruning renumbers the nodes, but notes go by position.
        let pruned = Reviewer {
            line: Line::main(&pen.0),
            notes: self.notes.clone(),
            engine: self.engine.clone(),
        };
        pruned.write(pen)
    }

    fn write(&self, mut pen: Pen) -> Result<Record, Error> {
        let review = self.report(0, 1);
        pen.0
            .set_property(NodeId::ROOT, ENGINE, self.engine.as_deref().as_slice())?;
        let engine = self.engine.as_deref().unwrap_or("Ranka");
        pen.say(NodeId::ROOT, &format!("Reviewed with {engine}."))?;
        let summaries = [
            (Colour::Black, review.summary.black),
            (Colour::White, review.summary.white),
        ];
        for (colour, summary) in summaries {
            if summary.whole.moves > 0 {
                pen.say(NodeId::ROOT, &summary_text(colour, summary))?;
            }
        }
        let mut written = HashSet::new();
        for (ply, made) in self.line.plies.iter().zip(&review.moves) {
            let notes = self.texts(ply, &mut written);
            let notes = Vec::from_iter(notes.iter().map(String::as_str));
            pen.0.set_property(ply.node, NOTES, &notes)?;
            pen.judge(ply.node, made)?;
        }
        Ok(pen.0)
    }
}

fn summary_text(colour: Colour, summary: PlayerSummary) -> String {
    let parts = [
        ("opening", summary.opening),
        ("middle game", summary.middle),
        ("endgame", summary.end),
    ];
    let parts = parts.into_iter().filter(|(_, tally)| tally.moves > 0);
    let parts = parts.map(|(part, tally)| format!("{} in the {part}", words::mean_loss(tally)));
    format!(
        "{} lost {} a move: {}.",
        words::colour(colour),
        words::mean_loss(summary.whole),
        Vec::from_iter(parts).join(", ")
    )
}

/// Writes on a record, and lists what it writes.
struct Pen(Record);

impl Pen {
    fn list(&mut self, id: NodeId, what: &str) -> Result<(), Error> {
        let listed = Vec::from_iter(self.0.node(id).values(WRITTEN).map(str::to_owned));
        let all = Vec::from_iter(listed.iter().map(String::as_str).chain([what]));
        self.0.set_property(id, WRITTEN, &all)
    }

    fn set(&mut self, id: NodeId, name: &str, value: &str) -> Result<(), Error> {
        self.0.set_property(id, name, &[value])?;
        self.list(id, name)
    }

    fn say(&mut self, id: NodeId, line: &str) -> Result<(), Error> {
        let node = self.0.node(id);
        let is_ours = |line| wrote(node, &fingerprint(line));
        let text = match node.comment() {
            Some(said) if said.lines().last().is_some_and(is_ours) => format!("{said}\n{line}"),
            Some(said) => format!("{said}\n\n{line}"),
            None => line.to_owned(),
        };
        self.0.set_comment(id, &text);
        self.list(id, &fingerprint(line))
    }

    fn judge(&mut self, id: NodeId, made: &ReviewedMove) -> Result<(), Error> {
        let (Some(outlook), Some(loss)) = (made.outlook, made.loss) else {
            return Ok(());
        };
        let (node, board) = (self.0.node(id), self.0.board().clone());
        let has = |name: &str| node.values(name).len() > 0;
        let (is_valued, is_marked) = (has(VALUE), MOVE_MARKS.into_iter().any(has));
        // A variation leaves from the parent, which lacks any stones that this node sets up.
        let fork = node.parent().filter(|_| node.setup().next().is_none());
        let fork = fork.map(Node::id);
        if let Some(lead) = outlook.lead.filter(|_| !is_valued) {
            self.set(id, VALUE, &format!("{lead:.1}"))?;
        }
        match loss.grade {
            Grade::Best | Grade::Good => return Ok(()),
            _ if is_marked => {}
            Grade::Inaccuracy => self.set(id, "DO", "")?,
            Grade::Mistake => self.set(id, "BM", "1")?,
            Grade::Blunder => self.set(id, "BM", "2")?,
        }
        let played = words::place(&board, made.point);
        let mut text = format!(
            "{} {played} is {}: it loses about {}.",
            words::colour(made.colour),
            words::grade(loss.grade),
            words::loss(loss)
        );
        if let Some(better) = &made.better {
            text += &format!(
                " Better is {}.",
                words::place(&board, better.moves[0].point)
            );
        }
        self.say(id, &format!("{text} Now {}.", words::outlook(outlook)))?;
        match fork.zip(made.better.as_ref()) {
            Some((fork, better)) if loss.grade >= Grade::Mistake => {
                let text = format!("Better than {played}, by about {}.", words::loss(loss));
                self.branch(fork, better, &text)
            }
            _ => Ok(()),
        }
    }

    /// Adds a variation, by way of any of its moves that are there already.
    fn branch(&mut self, mut at: NodeId, variation: &Variation, text: &str) -> Result<(), Error> {
        for (number, &NodeMove { colour, point }) in variation.moves.iter().enumerate() {
            let point = point.and_then(|index| self.0.board().point(index as usize));
            let turn = Turn {
                colour: colour.into(),
                played: point.map_or(Move::Pass, Move::Place),
            };
            let found = self
                .0
                .node(at)
                .children()
                .find(|child| child.turn() == Some(turn));
            at = match found.map(Node::id) {
                Some(child) => child,
                None => {
                    let added = self.0.add_move(at, turn);
                    self.list(added, WHOLE_NODE)?;
                    added
                }
            };
            if number == 0 {
                self.say(at, text)?;
            }
        }
        Ok(())
    }

    /// Takes out an earlier review's words and marks.
    fn erase(&mut self) -> Result<(), Error> {
        let has_any = |node: &Node| node.values(WRITTEN).len() + node.values(NOTES).len() > 0;
        for id in Vec::from_iter(self.0.nodes().filter(has_any).map(Node::id)) {
            let node = self.0.node(id);
            let lines = Vec::from_iter(node.comment().unwrap_or_default().split('\n'));
            let is_users = |line: &&str| !wrote(node, &fingerprint(line));
            let kept = Vec::from_iter(lines.iter().copied().filter(is_users));
            let comment = (kept.len() < lines.len()).then(|| kept.join("\n"));
            let marks = MOVE_MARKS.into_iter().chain([VALUE]);
            let marks = Vec::from_iter(marks.filter(|name| wrote(node, name)));
            let still = wrote(node, WHOLE_NODE).then_some(WHOLE_NODE);
            if let Some(comment) = comment {
                self.0.set_comment(id, comment.trim_end());
            }
            for name in marks.into_iter().chain([NOTES]) {
                self.0.set_property(id, name, &[])?;
            }
            self.0.set_property(id, WRITTEN, still.as_slice())?;
        }
        Ok(())
    }

    /// Drops an earlier review's variations, but for what the user has built on or made the main line.
    fn prune(&mut self) -> Result<(), Error> {
        let old = &self.0;
        let is_bare = |node: Node| wrote(node, WHOLE_NODE) && node.properties().len() == 2;
        let mut stays = Vec::from_iter(old.nodes().map(|node| !is_bare(node)));
        stays[old.end().id().index()] = true;
        for node in Vec::from_iter(old.nodes()).into_iter().rev() {
            if let Some(parent) = node.parent() {
                stays[parent.id().index()] |= stays[node.id().index()];
            }
        }
        if stays.iter().all(|&stays| stays) {
            return Ok(());
        }
        let mut new = Record::new(old.board().clone())?;
        let mut waiting = vec![(old.root(), NodeId::ROOT)];
        while let Some((node, id)) = waiting.pop() {
            new.set_setup(id, node.setup());
            for property in node.properties() {
                let values = Vec::from_iter(node.values(property.name()));
                // Those that it refuses are the board's, the move and the setup.
                let _ = new.set_property(id, property.name(), &values);
            }
            for child in node.children().filter(|child| stays[child.id().index()]) {
                waiting.push(match child.turn() {
                    Some(turn) => (child, new.add_move(id, turn)),
                    None => (child, new.add_node(id)),
                });
            }
        }
        self.0 = new;
        Ok(())
    }
}
