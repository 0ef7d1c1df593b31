//! Taking a move back when the other player agrees.

use ranka_rules::Colour;

use crate::{
    Event, Refusal, Seats,
    command::require_seen,
    play::{Play, Stage},
    refusal::require,
    wire::ErrorCode,
};

/// Where a request to undo stands. Any move, and any change to the count, clears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum UndoRequest {
    #[default]
    None,
    Open {
        by: Colour,
        seq: u32,
    },
    /// Remembered so that nobody is pestered.
    Declined {
        by: Colour,
    },
}

impl Play {
    /// The seat of someone who plays one side against another person.
    pub fn lone_seat(&self, seats: Seats) -> Option<Colour> {
        let is_lone = |colour: &Colour| {
            seats[*colour] && !seats[colour.other()] && self.people()[colour.other()]
        };
        Colour::BOTH.into_iter().find(is_lone)
    }

    pub fn undo_asked_by(&self) -> Option<Colour> {
        match self.undo_request {
            UndoRequest::Open { by, .. } => Some(by),
            _ => None,
        }
    }

    fn last_move_of(&self, colour: Colour) -> Option<usize> {
        self.steps.iter().rposition(|step| step.colour == colour)
    }

    pub fn undo_asked(&self, seats: Seats, after: Option<u32>) -> Result<Event, Refusal> {
        let nothing = |message| Refusal::new(ErrorCode::NothingToUndo, message);
        let by = self
            .lone_seat(seats)
            .ok_or_else(|| nothing("You have nobody to ask."))?;
        let last = self
            .last_move_of(by)
            .filter(|_| matches!(self.stage, Stage::Playing));
        let last = last.ok_or_else(|| nothing("You have no move to take back."))?;
        require_seen(after, self.steps[last].seq)?;
        match self.undo_request {
            UndoRequest::Open { .. } => Err(nothing("An undo has been asked for already.")),
            declined if declined == (UndoRequest::Declined { by }) => {
                Err(nothing("That undo was declined."))
            }
            _ => Ok(Event::UndoAsked { by: by.into() }),
        }
    }

    /// Goes back to the asker's turn, if the other agrees. Either may say no.
    pub fn undo_answered(
        &self,
        seats: Seats,
        after: Option<u32>,
        agreed: bool,
    ) -> Result<Event, Refusal> {
        let UndoRequest::Open { by, seq } = self.undo_request else {
            return Err(Refusal::new(
                ErrorCode::NothingToUndo,
                "Nobody is asking for an undo.",
            ));
        };
        require_seen(after, seq)?;
        let Some(last) = self.last_move_of(by).filter(|_| agreed) else {
            return Ok(Event::UndoDeclined);
        };
        require(
            seats[by.other()],
            ErrorCode::WrongSeat,
            "Only the other player can allow that.",
        )?;
        Ok(Event::Undone {
            moves: self.steps.len() - last,
        })
    }
}
