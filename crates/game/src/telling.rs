//! What brings a follower of a game up to date.

use crate::{Document, Onlooker, wire::SocketMessage};

#[derive(Clone, Copy)]
pub enum Telling {
    /// The whole view with its surface.
    First,
    Whole,
    /// The last event alone, where a short message can tell it.
    Change,
}

impl Document {
    /// For a follower who has had the events up to `shown`; 0 for none.
    pub fn telling(&self, shown: u32, takes_changes: bool) -> Telling {
        match shown {
            0 => Telling::First,
            _ if takes_changes && shown == self.seq() - 1 => Telling::Change,
            _ => Telling::Whole,
        }
    }

    pub fn tell(&self, id: &str, onlooker: Onlooker, telling: Telling) -> SocketMessage {
        let change = matches!(telling, Telling::Change).then(|| self.change(onlooker));
        change.flatten().unwrap_or_else(|| {
            let mut game = Box::new(self.view(id, onlooker));
            let is_known = !matches!(telling, Telling::First);
            game.board.surface.take_if(|_| is_known);
            SocketMessage::Game { game }
        })
    }
}
