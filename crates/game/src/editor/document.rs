//! What a server asks of a document to have it edited and presented.

use super::{Actor, Editable};
use crate::{
    Document, Refusal,
    wire::{Edited, Patch},
};

impl Document {
    /// Builds an edited record's tree now, so that no later look at it has to.
    pub fn settle(&self) {
        self.opened();
    }

    /// Refuses a record that the edit just applied has taken past a limit. It is heavy work.
    pub fn check_limits(&self) -> Result<(), Refusal> {
        self.editable().map_or(Ok(()), Editable::check)
    }

    /// The reply for the edit that became this event.
    pub fn edited(&self, seq: u32) -> Edited {
        let known = self.editable().ok().and_then(|record| record.outcome(seq));
        known.unwrap_or(Edited {
            seq,
            node: None,
            token: None,
        })
    }

    pub fn is_presented(&self) -> bool {
        self.editable().is_ok_and(Editable::is_presented)
    }

    /// Whether someone may show this node to those who follow.
    pub fn check_pointing(&self, actor: &Actor, node: u32) -> Result<(), Refusal> {
        self.editable()?.check_pointing(actor, node)
    }

    pub(crate) fn patch(&self) -> Option<Patch> {
        Some(Patch {
            seq: self.seq(),
            title: self.title().to_owned(),
            ..self.editable().ok()?.patch()?
        })
    }
}
