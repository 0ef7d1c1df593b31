//! What is said at an online game.

use std::sync::Arc;

use crate::{
    Event, Person, Refusal, Seats,
    person::one_line,
    play::{Play, Stage},
    refusal::require,
    wire::{ChatMessage, ErrorCode},
};

const MAX_CHARACTERS: usize = 500;
const MAX_MESSAGES: usize = 5_000;
const MOST_SHOWN: usize = 200;

/// Shared, since a game is copied at every event.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chat {
    messages: Arc<Vec<Arc<ChatMessage>>>,
    /// The removed ones too.
    said: usize,
}

impl Chat {
    pub fn add(&mut self, message: ChatMessage) {
        Arc::make_mut(&mut self.messages).push(Arc::new(message));
        self.said += 1;
    }

    pub fn strike(&mut self, seq: u32) {
        Arc::make_mut(&mut self.messages).retain(|message| message.seq != seq);
    }
}

impl Play {
    pub fn said(&self, person: &Person, text: &str) -> Result<Event, Refusal> {
        let meeting = self.met()?;
        let text = one_line(text, MAX_CHARACTERS).ok_or_else(|| {
            let message = format!("A message is one line of 1 to {MAX_CHARACTERS} characters.");
            Refusal::new(ErrorCode::BadRequest, message)
        })?;
        let message = format!("A game's chat is limited to {MAX_MESSAGES} messages.");
        require(
            meeting.chat.said < MAX_MESSAGES,
            ErrorCode::TooMany,
            &message,
        )?;
        Ok(Event::Said {
            by: person.clone(),
            text,
        })
    }

    pub fn struck(&self, seq: u32) -> Result<Event, Refusal> {
        let exists = self
            .met()?
            .chat
            .messages
            .iter()
            .any(|message| message.seq == seq);
        require(exists, ErrorCode::NotFound, "There is no such message.")?;
        Ok(Event::Struck { seq })
    }

    /// The messages that the holder of these seats may read, the newest first. A spectator's could
    /// be advice.
    pub fn readable(&self, seats: Seats) -> impl Iterator<Item = &ChatMessage> {
        let hears_all = matches!(self.stage, Stage::Finished(..)) || !(seats.black || seats.white);
        let all = self
            .meeting
            .iter()
            .flat_map(|meeting| meeting.chat.messages.iter().rev());
        all.filter(move |message| hears_all || message.seat.is_some())
            .map(Arc::as_ref)
            .take(MOST_SHOWN)
    }
}
