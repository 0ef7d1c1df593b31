//! What time does to a game: it runs the clocks, and lets one who is kept waiting end it.

use ranka_rules::{Colour, Outcome};

use crate::{
    Event, Refusal, Seats,
    clock::Clocks,
    event::Reading,
    play::{Play, Stage},
    refusal::require,
    wire::{Claim, ClockView, ErrorCode},
};

const MINUTE: u64 = 60_000;
/// How long a player may stay away while no clock runs: in a game whose clocks allow less than
/// `LONGEST_LIVE_TURN`, and in any other.
const LIVE_PATIENCE: u64 = 5 * MINUTE;
const SLOW_PATIENCE: u64 = 7 * 24 * 60 * MINUTE;
const LONGEST_LIVE_TURN: u64 = 12 * 60 * MINUTE;

fn out_of_time(colour: Colour) -> Refusal {
    Refusal::new(
        ErrorCode::WrongPhase,
        format!("{colour}'s time has run out."),
    )
}

impl Play {
    fn have_both_moved(&self) -> bool {
        self.steps.len() >= 2
    }

    /// Whose clock runs. Waiting for both to move spares a challenger who is away when it is taken.
    fn running(&self) -> Option<Colour> {
        let runs = matches!(self.stage, Stage::Playing) && self.have_both_moved();
        (runs && self.clocks.is_some()).then(|| self.game.to_move())
    }

    /// A server that was killed may wake a moment before its last event.
    fn elapsed(&self, now: u64) -> u64 {
        now.saturating_sub(self.since)
    }

    /// The first moment at which the running clock has run out.
    pub fn due_at(&self) -> Option<u64> {
        Some(self.since + self.clocks?.patience(self.running()?) + 1)
    }

    pub fn clock_view(&self, now: u64) -> Option<ClockView> {
        Some(self.clocks?.view(self.running(), self.elapsed(now)))
    }

    /// Gives an event of play its time, and charges the running clock.
    pub fn stamp(&self, event: Event, now: u64, spent: Option<u32>) -> Result<Event, Refusal> {
        if self.clocks.is_none() && self.meeting.is_none() {
            return Ok(event);
        }
        let (mut clock, elapsed) = (None, self.elapsed(now));
        if let Some((clocks, colour)) = self.clocks.zip(self.running()) {
            let reading = match event {
                Event::Moved { .. } => clocks.after_move(colour, elapsed, spent.map(u64::from)),
                _ => (elapsed <= clocks.patience(colour))
                    .then(|| clocks.after_pause(colour, elapsed)),
            };
            clock = Some((colour.into(), reading.ok_or_else(|| out_of_time(colour))?));
        }
        Ok(Event::Timed {
            at: now.max(self.since),
            clock,
            event: Box::new(event),
        })
    }

    /// The loss on time, if it has come.
    pub fn flag(&self, now: u64) -> Option<Event> {
        let loser = self.running().filter(|_| self.due_at() <= Some(now))?;
        let result = Outcome::Time(loser.other()).to_string();
        Some(Event::Timed {
            at: now,
            clock: Some((loser.into(), Reading::default())),
            event: Box::new(Event::Ended { result }),
        })
    }

    /// Who is kept waiting with no clock to end it, and what they would get.
    fn waiter(&self) -> Option<(Colour, Outcome)> {
        self.meeting.as_ref()?;
        let waiter = self.game.to_move().other();
        match &self.stage {
            Stage::Placing | Stage::Playing if !self.have_both_moved() => {
                Some((waiter, Outcome::Void))
            }
            Stage::Playing if self.clocks.is_none() => Some((waiter, Outcome::Forfeit(waiter))),
            Stage::Counting(marks) => {
                let waiter = Colour::BOTH
                    .into_iter()
                    .find(|&colour| marks.accepted[colour])?;
                Some((waiter, self.game.count(&marks.dead).outcome()))
            }
            _ => None,
        }
    }

    fn until_claim(&self, now: u64) -> u64 {
        let longest_turn = |timing| Clocks::new(timing).patience(Colour::Black);
        let patience = match self.settings.clock.map(longest_turn) {
            Some(..LONGEST_LIVE_TURN) => LIVE_PATIENCE,
            _ => SLOW_PATIENCE,
        };
        patience.saturating_sub(self.elapsed(now))
    }

    pub fn claim_view(&self, now: u64) -> Option<Claim> {
        let (by, outcome) = self.waiter()?;
        Some(Claim {
            by: by.into(),
            in_ms: self.until_claim(now) as u32,
            result: outcome.into(),
        })
    }

    pub fn claimed(&self, seats: Seats, now: u64) -> Result<Event, Refusal> {
        let Some((_, outcome)) = self.waiter().filter(|&(waiter, _)| seats[waiter]) else {
            let message = "You are not waiting for the other player.";
            return Err(Refusal::new(ErrorCode::WrongPhase, message));
        };
        let message = "The other player still has time to come back.";
        require(self.until_claim(now) == 0, ErrorCode::WrongPhase, message)?;
        let result = outcome.to_string();
        Ok(match self.stage {
            Stage::Counting(_) => Event::Accepted {
                by: Vec::new(),
                result: Some(result),
            },
            _ => Event::Ended { result },
        })
    }
}
