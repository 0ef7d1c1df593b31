//! Turns what someone asks of a record into the edit that is stored.

use ranka_record::Node;

use super::{
    Actor, Editable, MAX_EDITED_BYTES, MAX_EDITS, MAX_IDS, MAX_WRITTEN_BYTES, information,
    outline::Outline,
    paste,
    place::Place,
    require_room,
    stored::{Change, Edition, History, properties_of, weight},
};
use crate::{
    Event, Refusal, Verdict,
    refusal::require,
    wire::{Edit, EditRequest, ErrorCode},
};

const MAX_TOKEN_CHARACTERS: usize = 64;

pub(super) fn bad(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::BadRequest, message)
}

pub(super) fn check_length(text: &str, most: usize, what: &str) -> Result<(), Refusal> {
    let message = format!("{what} may have at most {most} characters.");
    require(text.chars().count() <= most, ErrorCode::TooLarge, &message)
}

/// Text as it would come back from a file.
pub(super) fn plain_text(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ")
}

impl Editable {
    pub fn decide(&self, actor: &Actor, request: &EditRequest) -> Result<Verdict, Refusal> {
        let token = &request.token;
        let mut recent = self.recent.iter();
        if let Some(done) = recent.find(|done| token.is_some() && done.token == *token) {
            return Ok(Verdict::Done(done.seq));
        }
        self.require_control(actor)?;
        let text = token.as_deref().unwrap_or_default();
        check_length(text, MAX_TOKEN_CHARACTERS, "A token")?;
        let message = "The record was changed elsewhere since you last saw it.";
        require(request.after >= self.changed_at, ErrorCode::Stale, message)?;
        self.require_more()?;
        let mut edition = self.edition(&request.edit)?;
        edition.token.clone_from(token);
        if self.outline.is_none() && !edition.is_idle() {
            let parent = |node: Node| node.parent().unwrap_or(node).id().index() as u32;
            let nodes = self.record().nodes();
            edition.base = nodes.map(|n| (parent(n), properties_of(n))).collect();
            let properties = edition.base.iter().flat_map(|(_, properties)| properties);
            require_room(properties.map(weight).sum::<usize>() <= MAX_EDITED_BYTES)?;
        }
        Ok(Verdict::New(Event::Edited(Box::new(edition))))
    }

    pub(super) fn require_more(&self) -> Result<(), Refusal> {
        let has_room =
            self.edits < MAX_EDITS && self.written < MAX_WRITTEN_BYTES && self.next_id() < MAX_IDS;
        let message = "This record has had as many edits as one can. Go on in a copy of it.";
        require(has_room, ErrorCode::TooLarge, message)
    }

    fn next_id(&self) -> u32 {
        let as_read = || self.record().nodes().len() as u32;
        self.outline
            .as_deref()
            .map_or_else(as_read, Outline::next_id)
    }

    fn edition(&self, edit: &Edit) -> Result<Edition, Refusal> {
        let at = |id: u32| {
            let gone = || Refusal::new(ErrorCode::NotFound, "The record has no such node.");
            Ok::<_, Refusal>(Place {
                shown: self.shown(),
                node: self.shown().node(id).ok_or_else(gone)?,
                id,
                next_id: self.next_id(),
            })
        };
        match edit {
            Edit::Move {
                node,
                at: to,
                colour,
            } => at(*node)?.play(to, *colour),
            Edit::Setup {
                node,
                stones,
                to_move,
            } => at(*node)?.set_up(stones, *to_move),
            Edit::Comment { node, text } => at(*node)?.comment(text, self.commented),
            Edit::Marks { node, remove, add } => at(*node)?.mark(remove, add),
            Edit::Delete { node: 0 } => Err(bad("The start of a record cannot be deleted.")),
            Edit::Delete { node } => Ok(at(*node)?.does(vec![Change::Remove(*node)])),
            Edit::Shift { node, by } => Ok(at(*node)?.shift(*by)),
            Edit::Promote { node } => Ok(at(*node)?.promote()),
            Edit::Paste {
                node,
                sgf,
                moves_only,
            } => paste::graft(at(*node)?, sgf, *moves_only == Some(true)),
            Edit::Information { values } => Ok(Edition {
                changes: information::set(self.shown(), values)?,
                ..Edition::default()
            }),
            Edit::Undo => self.retrace(History::Undo, Outline::can_undo, "undo"),
            Edit::Redo => self.retrace(History::Redo, Outline::can_redo, "redo"),
        }
    }

    fn retrace(
        &self,
        way: History,
        can: fn(&Outline) -> bool,
        verb: &str,
    ) -> Result<Edition, Refusal> {
        let (can, code) = (
            self.outline.as_deref().is_some_and(can),
            ErrorCode::NothingToUndo,
        );
        require(can, code, &format!("There is no edit to {verb}."))?;
        Ok(Edition {
            history: Some(way),
            ..Edition::default()
        })
    }
}
