//! Decides what a command does to a game: one new event, nothing, or a refusal.

use ranka_rules::{Colour, Ending, Illegal, Move, Point};

use crate::{
    Event, Person, Refusal, Revision, Seats,
    editor::Actor,
    event::Stop,
    play::{Marks, Play, Stage},
    refusal::require,
    wire::{Action, ActionRequest, EditRequest, ErrorCode, MoveRequest, PresentingRequest},
};

/// A person may not play on past this many moves.
pub(crate) const MAX_MOVES: usize = 20_000;

#[derive(Clone, Debug)]
pub enum Command {
    /// A move by whoever holds these seats.
    Move(Seats, MoveRequest),
    /// Another action by whoever holds these seats.
    Act(Seats, ActionRequest),
    Rename(String),
    /// What the engine made of the game's [`Job`](crate::Job).
    Engine(Answer),
    /// What a [`Camera`](crate::Camera) makes of a recording.
    Revise(Revision),
    /// Ends a recording, perhaps with a result.
    Stop(Option<String>),
    /// Takes up a challenge, with a tossed coin in case the colours are left to chance.
    Join {
        joiner: Person,
        takes_black: bool,
    },
    Say(Person, String),
    /// Removes the message with this number.
    Strike(u32),
    /// Ends the game if the running clock has run out.
    CheckClock,
    /// Ends the game as a loss for the person with this id.
    Forfeit(String),
    AskRematch(Seats),
    /// Agrees to a rematch, which has been stored under this id.
    Rematch(Seats, String),
    /// Takes a finished online game off a player's list.
    Leave(Seats),
    Edit(Actor, EditRequest),
    Present(Actor, PresentingRequest),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Move),
    Resign,
    Handicap(Vec<Point>),
    DeadStones(Vec<Point>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Store this event, then apply it.
    New(Event),
    /// The event with this number did it already.
    Done(u32),
}

pub(crate) fn illegal_move(name: &str, illegal: Illegal) -> Refusal {
    let why = match illegal {
        Illegal::Occupied => "is occupied",
        Illegal::Suicide => "would be suicide: the stone would have no liberties",
        Illegal::Ko => "would take the ko back at once: play elsewhere first",
        _ => "would repeat an earlier position (superko)",
    };
    Refusal::new(ErrorCode::IllegalMove, format!("{name} {why}."))
}

pub(crate) fn wrong_phase(stage: &Stage) -> Refusal {
    let message = match stage {
        Stage::Waiting => "Nobody has joined this game yet.",
        Stage::Placing => "Black is still placing the handicap stones.",
        Stage::Playing => "That cannot be done while moves are being played.",
        Stage::Recording => "This game is played on a real board, and only recorded here.",
        Stage::Stopped(_) => "The recording is finished.",
        Stage::Proposing => "The dead stones are still being found.",
        Stage::Counting(_) => "The game is being counted.",
        Stage::Finished(..) => "The game is over.",
    };
    Refusal::new(ErrorCode::WrongPhase, message)
}

/// Refuses a request that was sent before the client had seen event `seq`.
pub(crate) fn require_seen(after: Option<u32>, seq: u32) -> Result<(), Refusal> {
    let message = "The game changed before that arrived. Look at it again.";
    require(
        after.is_none_or(|after| after >= seq),
        ErrorCode::Stale,
        message,
    )
}

fn require_turn(seats: Seats, colour: Colour) -> Result<(), Refusal> {
    require(
        seats[colour],
        ErrorCode::WrongSeat,
        &format!("That move is {colour}'s to make."),
    )
}

impl Play {
    pub fn decide_move(
        &self,
        seats: Seats,
        request: &MoveRequest,
        now: u64,
    ) -> Result<Verdict, Refusal> {
        if self.recording.is_some() {
            return Err(wrong_phase(&Stage::Recording));
        }
        let played = self.game.board().parse_move(&request.at)?;
        let earlier = (request.number as usize)
            .checked_sub(1)
            .and_then(|at| self.steps.get(at));
        if let Some(step) = earlier.filter(|step| step.played == played) {
            require_turn(seats, step.colour)?;
            return Ok(Verdict::Done(step.seq));
        }
        require_seen(request.after, self.taken_back_at)?;
        let next = self.steps.len() + 1;
        let message = format!("The next move is number {next}, not {}.", request.number);
        require(
            request.number as usize == next,
            ErrorCode::WrongNumber,
            &message,
        )?;
        if !matches!(self.stage, Stage::Playing) {
            return Err(wrong_phase(&self.stage));
        }
        require_turn(seats, self.game.to_move())?;
        let message = format!("A game is limited to {MAX_MOVES} moves.");
        require(next <= MAX_MOVES, ErrorCode::TooLarge, &message)?;
        self.stamp(self.moved(played)?, now, request.spent)
            .map(Verdict::New)
    }

    fn moved(&self, played: Move) -> Result<Event, Refusal> {
        self.check(played)?;
        let mut game = self.game.clone();
        game.play_unchecked(game.to_move(), played);
        let then = match (game.last_captures().first(), game.ending()) {
            // By the colour of the stones taken, so that a suicide loses.
            (Some(&(_, loser)), _) if self.settings.first_capture_wins => {
                Some(Stop::CapturedBy(loser.other().into()))
            }
            (_, Some(Ending::Cycle)) => Some(Stop::Void),
            (_, ending) => ending.map(|_| Stop::Count),
        };
        Ok(Event::Moved {
            at: game.board().move_name(played),
            then,
        })
    }

    fn check(&self, played: Move) -> Result<(), Refusal> {
        let refuse = |why| illegal_move(&self.game.board().move_name(played), why);
        self.game.check(played).map_err(refuse)
    }

    pub fn decide_action(
        &self,
        seats: Seats,
        request: &ActionRequest,
        now: u64,
    ) -> Result<Event, Refusal> {
        require(
            seats.black || seats.white,
            ErrorCode::WrongSeat,
            "Only a player can do that.",
        )?;
        // Resigning means the same whatever has happened since.
        if !matches!(request.action, Action::Resign { .. }) {
            require_seen(request.after, self.taken_back_at)?;
        }
        if let Some(decided) = self.decide_for_recording(&request.action) {
            return decided;
        }
        let event = match (&request.action, &self.stage) {
            // These leave the clocks and the wait for a claim as they are.
            (Action::DeclineRematch, _) => return self.rematch_declined(seats),
            (_, Stage::Waiting | Stage::Finished(..)) => Err(wrong_phase(&self.stage)),
            (Action::AskUndo, _) => return self.undo_asked(seats, request.after),
            (Action::DeclineUndo, _) => return self.undo_answered(seats, request.after, false),

            (Action::AllowUndo, _) => self.undo_answered(seats, request.after, true),
            (Action::Claim, _) => self.claimed(seats, now),
            (Action::Place { at }, Stage::Placing) => {
                require_turn(seats, Colour::Black)?;
                self.placed(&[self.game.board().parse_point(at)?])
            }
            (Action::Undo, _) => self.undone(seats, request.after),
            (Action::Resign { colour }, _) => self.resigned(seats, colour.map(Colour::from)),
            (Action::Mark { at, dead }, Stage::Counting(marks)) => self.marked(marks, at, *dead),
            (Action::Accept, Stage::Counting(marks)) => {
                require_seen(request.after, marks.seq)?;
                Ok(self.accepted(marks, seats))
            }
            (Action::Count, Stage::Playing) => {
                let message = "Only someone who plays both sides can count before two passes.";
                require(self.holds_all(seats), ErrorCode::WrongSeat, message)?;
                Ok(Event::CountBegun)
            }
            (Action::Resume, Stage::Proposing | Stage::Counting(_)) => Ok(Event::Resumed),
            (_, stage) => Err(wrong_phase(stage)),
        };
        self.stamp(event?, now, None)
    }

    pub fn decide_answer(&self, answer: &Answer) -> Result<Event, Refusal> {
        match (answer, &self.stage) {
            _ if self.job().is_none() => Err(wrong_phase(&self.stage)),
            (Answer::Move(played), Stage::Playing) => self.moved(*played),
            (Answer::Resign, Stage::Playing) => Ok(Event::Resigned {
                by: self.game.to_move().into(),
            }),
            (Answer::Handicap(points), Stage::Placing) => {
                let mut distinct = points.clone();
                distinct.sort_unstable();
                distinct.dedup();
                let whole = [points.len(), distinct.len()] == [self.settings.handicap; 2];
                require(
                    whole,
                    ErrorCode::IllegalMove,
                    "Those stones do not make the handicap.",
                )?;
                self.placed(points)
            }
            (Answer::DeadStones(points), Stage::Proposing) => {
                let smothered = self.cleared.as_ref().map_or(&[][..], |(_, stones)| stones);
                Ok(self.all_marked(&[points, smothered].concat()))
            }
            (_, stage) => Err(wrong_phase(stage)),
        }
    }

    fn placed(&self, points: &[Point]) -> Result<Event, Refusal> {
        points
            .iter()
            .try_for_each(|&point| self.check(Move::Place(point)))?;
        Ok(Event::Placed {
            at: self.names(points),
        })
    }

    fn holds_all(&self, seats: Seats) -> bool {
        let people = self.people();
        Colour::BOTH
            .into_iter()
            .all(|colour| seats[colour] || !people[colour])
    }

    /// Takes back the last thing that a person did, with the engine's replies to it.
    pub fn undone(&self, seats: Seats, after: Option<u32>) -> Result<Event, Refusal> {
        let people = self.people();
        require(
            self.holds_all(seats),
            ErrorCode::WrongSeat,
            "Only someone who plays both sides can undo.",
        )?;
        if let Some(index) = self.steps.iter().rposition(|step| people[step.colour]) {
            require_seen(after, self.steps[index].seq)?;
            return Ok(Event::Undone {
                moves: self.steps.len() - index,
            });
        }
        let placed = self.placed_freely && people.black && !self.setup.is_empty();
        let message = "There is no move to take back.";
        require(
            placed && self.steps.is_empty(),
            ErrorCode::NothingToUndo,
            message,
        )?;
        Ok(Event::Unplaced)
    }

    fn resigned(&self, seats: Seats, colour: Option<Colour>) -> Result<Event, Refusal> {
        let to_move = self.game.to_move();
        let colour = colour.unwrap_or(if seats[to_move] {
            to_move
        } else {
            to_move.other()
        });
        require(
            seats[colour],
            ErrorCode::WrongSeat,
            &format!("You do not play {colour}."),
        )?;
        Ok(Event::Resigned { by: colour.into() })
    }

    fn marked(&self, marks: &Marks, at: &str, dead: bool) -> Result<Event, Refusal> {
        let point = self.game.board().parse_point(at)?;
        let chain: Vec<Point> = self.game.position().chain(point).collect();
        let message = format!("There is no stone on {}.", self.game.board().name(point));
        require(!chain.is_empty(), ErrorCode::BadPoint, &message)?;
        let others = marks
            .dead
            .iter()
            .copied()
            .filter(|stone| !chain.contains(stone));
        Ok(self.all_marked(&others.chain(dead.then_some(point)).collect::<Vec<_>>()))
    }

    /// Marks the whole chains on these points, and no others.
    fn all_marked(&self, points: &[Point]) -> Event {
        let position = self.game.position();
        let mut is_dead = vec![false; self.game.board().point_count()];
        points
            .iter()
            .for_each(|&point| is_dead[position.chain_head(point).index()] = true);
        let stones = position.stones().map(|(point, _)| point);
        let dead: Vec<_> = stones
            .filter(|&at| is_dead[position.chain_head(at).index()])
            .collect();
        Event::Marked {
            dead: self.names(&dead),
        }
    }

    fn accepted(&self, marks: &Marks, seats: Seats) -> Event {
        let by = Colour::BOTH
            .into_iter()
            .filter(|&colour| seats[colour])
            .map(Into::into)
            .collect();
        let agreed = Colour::BOTH
            .into_iter()
            .all(|colour| seats[colour] || marks.accepted[colour]);
        let result = agreed.then(|| self.game.count(&marks.dead).outcome().to_string());
        Event::Accepted { by, result }
    }
}
