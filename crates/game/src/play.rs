//! The state of a game that is played here, and how each event changes it.

use std::sync::{Arc, OnceLock};

use ranka_rules::{Board, ByColour, Colour, Game, Move, Outcome, Point, RuleSet};

use crate::{
    Damaged, Event,
    boards::Furnished,
    clock::Clocks,
    consent::UndoRequest,
    event::{Settings, Stop, StoredPosition, StoredSurface},
    meeting::Meeting,
    position::{lift_smothered, parse_stones},
    recording::Recording,
    wire::{BoardInfo, Goal, ResultView},
};

/// Some of the two seats.
pub type Seats = ByColour<bool>;

/// What a game is waiting for the engine to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Move {
        level: u8,
    },
    /// A move in Capture Go.
    CaptureMove {
        level: u8,
    },
    Handicap {
        stones: usize,
    },
    DeadStones,
}

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    /// In point order.
    pub dead: Vec<Point>,
    pub accepted: Seats,
    /// The event that chose these stones.
    pub seq: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Stage {
    /// Nobody has joined the challenge.
    Waiting,
    Placing,
    Playing,
    /// A camera supplies the moves.
    Recording,
    /// A recording that ended without a count.
    Stopped(Option<ResultView>),
    /// Play has stopped, and no dead stones have been proposed yet.
    Proposing,
    Counting(Marks),
    /// With the agreed marks, if it was counted.
    Finished(ResultView, Option<Marks>),
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub seq: u32,
    pub colour: Colour,
    pub played: Move,
    pub captures: Box<[(Point, Colour)]>,
    pub prisoners: ByColour<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub settings: Settings,
    /// Made for the first view, and shared by every later state of the game.
    pub board_info: Arc<OnceLock<BoardInfo>>,
    pub rule_set: RuleSet,
    pub game: Game,
    pub setup: Vec<Point>,
    /// The stones of a given position, or those that a camera saw before the first move.
    pub start: Vec<(Point, Colour)>,
    /// The colour that makes the first move.
    pub first: Colour,
    pub recording: Option<Recording>,
    /// While dead stones are proposed, the game without the chains that have no liberties, and
    /// those stones. The engine would take them for walls.
    pub cleared: Option<(Game, Vec<Point>)>,
    pub placed_freely: bool,
    pub steps: Vec<Step>,
    pub stage: Stage,
    /// The last event that took something back: a move, a stone or the count.
    pub taken_back_at: u32,
    pub undo_request: UndoRequest,
    pub clocks: Option<Clocks>,
    /// The time of the last event of play, in a game that has a clock or is online.
    pub since: u64,
    pub meeting: Option<Meeting>,
}

impl Play {
    pub fn new(settings: &Settings, surface: Option<&StoredSurface>) -> Result<Play, Damaged> {
        let board = match surface {
            Some(stored) => {
                Board::surface(&stored.name, stored.positions.clone(), &stored.polygons)
                    .map(Furnished::new)
            }
            None => settings.board.parse().map(Furnished::flat),
        };
        Play::on_board(settings, board.map_err(Damaged::by)?)
    }

    pub fn on_board(
        settings: &Settings,
        Furnished { board, info }: Furnished,
    ) -> Result<Play, Damaged> {
        let pairing = settings
            .online
            .as_ref()
            .map(|challenge| challenge.pairing.as_ref());
        let rule_set: RuleSet = settings.rules.parse().map_err(Damaged::by)?;
        let mut game = Game::new(board, rule_set.rules());
        game.set_komi(settings.komi);
        game.set_handicap(settings.handicap);
        let camera = settings.camera.as_deref();
        let mut play = Play {
            start: Vec::new(),
            first: Colour::Black,
            recording: camera.map(|camera| Recording::new(camera, game.board())),
            cleared: None,
            settings: settings.clone(),
            board_info: info,
            rule_set,
            game,
            setup: Vec::new(),
            placed_freely: settings.setup.is_empty(),
            steps: Vec::new(),
            stage: Stage::Playing,
            taken_back_at: 0,
            undo_request: UndoRequest::None,
            clocks: settings.clock.map(Clocks::new),
            since: pairing.flatten().map_or(0, |pairing| pairing.at),
            meeting: pairing.map(|_| Meeting {
                joined_at: 1,
                ..Meeting::default()
            }),
        };
        if let Some(position) = &settings.position {
            play.take_up(position)?;
        } else if camera.is_some() {
            play.stage = Stage::Recording;
        } else if settings.handicap >= 2 {
            play.first = Colour::White;
            play.place(&settings.setup)?;
        }
        if pairing == Some(None) {
            play.stage = Stage::Waiting;
        }
        Ok(play)
    }

    fn take_up(&mut self, position: &StoredPosition) -> Result<(), Damaged> {
        let stones = parse_stones(self.game.board(), &position.stones)?;
        self.start_from(stones, position.to_move.into());
        let [black, white] = position.prisoners;
        self.game.set_prisoners(ByColour { black, white });
        if position.counting {
            self.begin_count();
        }
        Ok(())
    }

    pub fn start_from(&mut self, stones: Vec<(Point, Colour)>, first: Colour) {
        for &(point, colour) in &stones {
            self.game.set_up(point, Some(colour));
        }
        self.game.set_to_move(first);
        (self.start, self.first) = (stones, first);
    }

    fn begin_count(&mut self) {
        self.stage = Stage::Proposing;
        let (mut position, to_move) = (self.game.position().clone(), self.game.to_move());
        let lifted = lift_smothered(&mut position, to_move);
        self.cleared = (!lifted.is_empty()).then(|| {
            let game = Game::from_position(position, to_move, self.game.rules());
            (game, lifted.into_iter().map(|(point, _)| point).collect())
        });
    }

    /// The game in which the engine is to do its job.
    pub fn engines_game(&self) -> &Game {
        match (&self.stage, &self.cleared) {
            (Stage::Proposing, Some((cleared, _))) => cleared,
            _ => &self.game,
        }
    }

    /// The seats that the engine does not play.
    pub fn people(&self) -> Seats {
        ByColour::from_fn(|colour| self.settings.level(colour).is_none())
    }

    pub fn job(&self) -> Option<Job> {
        let level = self.settings.level(self.game.to_move());
        match self.stage {
            Stage::Placing => level.map(|_| Job::Handicap {
                stones: self.settings.handicap,
            }),
            Stage::Playing if self.settings.first_capture_wins => {
                level.map(|level| Job::CaptureMove { level })
            }
            Stage::Playing => level.map(|level| Job::Move { level }),
            Stage::Proposing => Some(Job::DeadStones),
            Stage::Waiting
            | Stage::Counting(_)
            | Stage::Finished(..)
            | Stage::Recording
            | Stage::Stopped(_) => None,
        }
    }

    pub fn marks(&self) -> Option<&Marks> {
        match &self.stage {
            Stage::Counting(marks) | Stage::Finished(_, Some(marks)) => Some(marks),
            _ => None,
        }
    }

    pub fn goal(&self) -> Goal {
        if self.settings.first_capture_wins {
            Goal::Capture
        } else {
            Goal::Territory
        }
    }

    pub fn result(&self) -> Option<ResultView> {
        match &self.stage {
            Stage::Finished(result, _) => Some(result.clone()),
            Stage::Stopped(result) => result.clone(),
            _ => None,
        }
    }

    pub fn names(&self, points: &[Point]) -> Vec<String> {
        points
            .iter()
            .map(|&point| self.game.board().name(point))
            .collect()
    }

    fn points(&self, names: &[String]) -> Result<Vec<Point>, Damaged> {
        let parse = |name: &String| self.game.board().parse_point(name).map_err(Damaged::by);
        names.iter().map(parse).collect()
    }

    pub fn apply(&mut self, seq: u32, event: &Event) -> Result<(), Damaged> {
        match event {
            Event::Timed { at, clock, event } => {
                self.since = *at;
                if let Some((clocks, (side, reading))) = self.clocks.as_mut().zip(*clock) {
                    clocks.readings[side.into()] = reading;
                }
                return self.apply_play(seq, event);
            }
            Event::UndoAsked { by } => {
                self.undo_request = UndoRequest::Open {
                    by: (*by).into(),
                    seq,
                }
            }
            Event::UndoDeclined => {
                let declined = self.undo_asked_by().map(|by| UndoRequest::Declined { by });
                self.undo_request = declined.unwrap_or_default();
            }
            Event::Joined { .. }
            | Event::Said { .. }
            | Event::Struck { .. }
            | Event::RematchAsked { .. }
            | Event::RematchDeclined
            | Event::Rematched { .. }
            | Event::Left { .. } => return self.apply_meeting(seq, event),
            _ => return self.apply_play(seq, event),
        }
        Ok(())
    }

    fn apply_play(&mut self, seq: u32, event: &Event) -> Result<(), Damaged> {
        self.undo_request = UndoRequest::None;
        if matches!(
            event,
            Event::Unplaced | Event::Undone { .. } | Event::Resumed
        ) {
            self.taken_back_at = seq;
        }
        let is_recording = self.recording.is_some();
        match (event, &mut self.stage) {
            (Event::Recorded(amendment), Stage::Recording | Stage::Stopped(_)) => {
                self.amend(seq, amendment)?
            }
            (Event::Stopped { result }, Stage::Recording | Stage::Stopped(_)) => {
                self.stage = Stage::Stopped(result.as_deref().map(ResultView::from_text));
            }
            (Event::Resumed, _) if is_recording => self.stage = Stage::Recording,
            (Event::CountBegun, stage) if is_recording || matches!(stage, Stage::Playing) => {
                self.begin_count()
            }
            (Event::Placed { at }, Stage::Placing) => self.place(at)?,
            (Event::Unplaced, Stage::Placing | Stage::Playing) if self.steps.is_empty() => {
                let point = self
                    .setup
                    .pop()
                    .ok_or(Damaged::by("no stone to take back"))?;
                self.game.set_up(point, None);
                self.place(&[])?;
            }
            (Event::Moved { at, then }, Stage::Playing) => self.make_move(seq, at, *then)?,
            (Event::Undone { moves }, Stage::Playing | Stage::Proposing | Stage::Counting(_))
                if *moves <= self.steps.len() =>
            {
                self.steps.truncate(self.steps.len() - moves);
                self.game.jump_to(self.steps.len());
                self.stage = Stage::Playing;
            }
            (Event::Resigned { by }, stage) if !matches!(stage, Stage::Finished(..)) => {
                let outcome = Outcome::Resignation(Colour::from(*by).other());
                *stage = Stage::Finished(outcome.into(), None);
            }
            (Event::Ended { result }, stage) if !matches!(stage, Stage::Finished(..)) => {
                *stage = Stage::Finished(ResultView::from_text(result), None);
            }
            (Event::Marked { dead }, Stage::Proposing | Stage::Counting(_)) => {
                let accepted = ByColour::from_fn(|colour| !self.people()[colour]);
                self.stage = Stage::Counting(Marks {
                    dead: self.points(dead)?,
                    accepted,
                    seq,
                });
            }
            (Event::Accepted { by, result }, Stage::Counting(marks)) => {
                by.iter()
                    .for_each(|&side| marks.accepted[side.into()] = true);
                if let Some(result) = result {
                    let outcome: Outcome = result.parse().map_err(Damaged::by)?;
                    self.stage = Stage::Finished(outcome.into(), Some(marks.clone()));
                }
            }
            (Event::Resumed, Stage::Proposing | Stage::Counting(_)) => {
                self.game.resume();
                self.stage = Stage::Playing;
            }
            _ => return Err(Damaged::by(format!("event {seq} is out of place"))),
        }
        Ok(())
    }

    fn place(&mut self, names: &[String]) -> Result<(), Damaged> {
        for point in self.points(names)? {
            self.game.set_up(point, Some(Colour::Black));
            self.setup.push(point);
        }
        let done = self.setup.len() >= self.settings.handicap;
        self.game
            .set_to_move(if done { Colour::White } else { Colour::Black });
        self.stage = if done { Stage::Playing } else { Stage::Placing };
        Ok(())
    }

    pub fn add_step(&mut self, seq: u32, colour: Colour, at: &str) -> Result<(), Damaged> {
        let played = self.game.board().parse_move(at).map_err(Damaged::by)?;
        // Only a recording can put one stone on another.
        let replaced = played
            .point()
            .and_then(|point| Some((point, self.game.position().stone(point)?)));
        self.game.play_unchecked(colour, played);
        let captures = self
            .game
            .last_captures()
            .iter()
            .copied()
            .chain(replaced)
            .collect();
        let prisoners = self.game.prisoners();
        // A copy, which each move makes, has no room to spare, and a push would double it.
        self.steps.reserve_exact(32 - self.steps.len() % 32);
        self.steps.push(Step {
            seq,
            colour,
            played,
            captures,
            prisoners,
        });
        Ok(())
    }

    fn make_move(&mut self, seq: u32, at: &str, then: Option<Stop>) -> Result<(), Damaged> {
        self.add_step(seq, self.game.to_move(), at)?;
        match then {
            None => {}
            Some(Stop::Count) => self.begin_count(),
            Some(Stop::Void) => self.stage = Stage::Finished(Outcome::Void.into(), None),
            Some(Stop::CapturedBy(side)) => {
                self.stage = Stage::Finished(ResultView::capture(side.into()), None)
            }
        }
        Ok(())
    }
}
