//! A game or an opened record: the fold of its numbered events.

use std::borrow::Cow;

use ranka_record::Record;
use ranka_rules::Game;

use crate::{
    Command, Damaged, Event, Job, Occasion, Refusal, Scene, Seats, Verdict,
    editor::Editable,
    opened,
    play::Play,
    recording,
    refusal::require,
    settings,
    wire::{ErrorCode, GameView, NewGame, NewRecording},
};

#[derive(Clone, Debug)]
enum Body {
    Play(Box<Play>),
    Record(Box<Editable>),
}

#[derive(Clone, Debug)]
pub struct Document {
    seq: u32,
    title: String,
    body: Body,
    latest: Latest,
}

/// What the last event was, as far as short messages care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Latest {
    Move,
    Message,
    Other,
}

impl Latest {
    fn of(event: &Event) -> Latest {
        match event {
            Event::Timed { event, .. } => Latest::of(event),
            Event::Moved { .. } => Latest::Move,
            Event::Said { .. } => Latest::Message,
            _ => Latest::Other,
        }
    }
}

/// A command's event with the document after it, or the number of the event that did it already.
pub enum Outcome {
    New(Event, Document),
    Done(u32),
}

/// Who looks at a document, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Onlooker {
    pub seats: Seats,
    pub owner: bool,
    /// On the scale of the times that commands are given.
    pub now: u64,
}

impl Document {
    /// A new game, and its first event.
    pub fn create(request: &NewGame, occasion: Occasion) -> Result<(Document, Event), Refusal> {
        Document::beginning_with(settings::create(request, None, occasion)?)
    }

    /// A game for a [`Camera`](crate::Camera) to fill, and its first event.
    pub fn record(
        request: &NewRecording,
        occasion: Occasion,
    ) -> Result<(Document, Event), Refusal> {
        Document::beginning_with(recording::create(request, occasion)?)
    }

    pub(crate) fn beginning_with(event: Event) -> Result<(Document, Event), Refusal> {
        let document = Document::replay(std::slice::from_ref(&event), None)
            .map_err(|damaged| Refusal::new(ErrorCode::Internal, damaged.to_string()))?;
        Ok((document, event))
    }

    /// The record in a file, and its first event. The name may be empty.
    pub fn open(name: &str, file: Vec<u8>) -> Result<(Document, Event), Refusal> {
        Document::open_as(file, |record| opened::title(record, name))
    }

    pub(crate) fn open_as(
        file: Vec<u8>,
        title: impl FnOnce(&Record) -> String,
    ) -> Result<(Document, Event), Refusal> {
        let record = Editable::read(file)?;
        let title = title(record.record());
        let event = Event::Opened {
            title: title.clone(),
        };
        Ok((
            Document {
                seq: 1,
                title,
                body: Body::Record(Box::new(record)),
                latest: Latest::Other,
            },
            event,
        ))
    }

    /// Rebuilds a document from all its events, and from its [`file`](Document::file) if it has one.
    pub fn replay(events: &[Event], file: Option<Vec<u8>>) -> Result<Document, Damaged> {
        let (title, body) = match (events.first(), file) {
            (
                Some(Event::Created {
                    title,
                    settings,
                    surface,
                }),
                _,
            ) => (
                title,
                Body::Play(Box::new(Play::new(settings, surface.as_deref())?)),
            ),
            (Some(Event::Opened { title }), Some(file)) => (
                title,
                Body::Record(Box::new(Editable::read(file).map_err(Damaged::by)?)),
            ),
            _ => return Err(Damaged::by("its beginning is missing")),
        };
        let mut document = Document {
            seq: 1,
            title: title.clone(),
            body,
            latest: Latest::Other,
        };
        events[1..]
            .iter()
            .try_for_each(|event| document.apply(event))?;
        document.settle();
        Ok(document)
    }

    /// What a command would do at this time, in milliseconds from any fixed start. Nothing changes
    /// until its event is [applied](Document::apply).
    pub fn decide(&self, command: &Command, now: u64) -> Result<Verdict, Refusal> {
        let after = match command {
            Command::Move(_, request) => request.after,
            Command::Act(_, request) => request.after,
            Command::Edit(_, request) => Some(request.after),
            _ => None,
        };
        let message = "That follows an event which this game has not had.";
        require(
            after.is_none_or(|after| after <= self.seq),
            ErrorCode::Stale,
            message,
        )?;
        let perhaps = |event: Option<Event>| event.map_or(Verdict::Done(self.seq), Verdict::New);
        let event = match (command, &self.body) {
            (Command::Rename(title), _) => Event::Renamed {
                title: settings::check_title(title)?,
            },
            (Command::Move(seats, request), Body::Play(play)) => {
                return play.decide_move(*seats, request, now);
            }
            (Command::Act(seats, request), Body::Play(play)) => {
                play.decide_action(*seats, request, now)?
            }
            (Command::Engine(answer), Body::Play(play)) => {
                play.stamp(play.decide_answer(answer)?, now, None)?
            }
            (Command::Revise(revision), Body::Play(play)) => {
                return play.decide_revision(revision, self.seq);
            }
            (Command::Stop(result), Body::Play(play)) => play.decide_stop(result.as_deref())?,
            (
                Command::Join {
                    joiner,
                    takes_black,
                },
                Body::Play(play),
            ) => {
                return play.decide_join(joiner, *takes_black, now);
            }
            (Command::Say(person, text), Body::Play(play)) => play.said(person, text)?,
            (Command::Strike(seq), Body::Play(play)) => play.struck(*seq)?,
            (Command::CheckClock, Body::Play(play)) => return Ok(perhaps(play.flag(now))),
            (Command::Forfeit(person), Body::Play(play)) => {
                return Ok(perhaps(play.forfeited(person, now)));
            }
            (Command::AskRematch(seats), Body::Play(play)) => {
                return play.rematch_asked(*seats).map(perhaps);
            }
            (Command::Rematch(seats, id), Body::Play(play)) => {
                let message = "Nobody is asking for a rematch.";
                require(
                    play.can_agree_to_rematch(*seats),
                    ErrorCode::WrongPhase,
                    message,
                )?;
                Event::Rematched { game: id.clone() }
            }
            (Command::Leave(seats), Body::Play(play)) => return play.left(*seats).map(perhaps),
            (Command::Edit(actor, request), _) => return self.editable()?.decide(actor, request),
            (Command::Present(actor, request), _) => {
                return self.editable()?.decide_presenting(actor, request, self.seq);
            }
            (_, Body::Record(_)) => {
                return Err(Refusal::new(
                    ErrorCode::WrongPhase,
                    "A record cannot be played in.",
                ));
            }
        };
        Ok(Verdict::New(event))
    }

    /// What a command would make of it.
    pub fn work_out(&self, command: &Command, now: u64) -> Result<Outcome, Refusal> {
        let event = match self.decide(command, now)? {
            Verdict::New(event) => event,
            Verdict::Done(seq) => return Ok(Outcome::Done(seq)),
        };
        let mut next = self.clone();
        next.apply(&event)?;
        if matches!(command, Command::Edit(..)) {
            next.check_limits()?;
        }
        Ok(Outcome::New(event, next))
    }

    pub fn apply(&mut self, event: &Event) -> Result<(), Damaged> {
        match (event, &mut self.body) {
            (_, Body::Record(record)) => record.apply(self.seq + 1, event)?,
            (Event::Renamed { .. }, _) => {}
            (_, Body::Play(play)) => play.apply(self.seq + 1, event)?,
        }
        if let Event::Renamed { title } = event {
            self.title.clone_from(title);
        }
        self.seq += 1;
        self.latest = Latest::of(event);
        Ok(())
    }

    /// The number of the last event.
    pub fn seq(&self) -> u32 {
        self.seq
    }

    pub(crate) fn latest(&self) -> Latest {
        self.latest
    }

    /// Whether a view of it is made in so little time that other requests may wait for that.
    pub fn is_small(&self) -> bool {
        self.play()
            .is_some_and(|play| play.steps.len() + play.game.board().point_count() <= 1000)
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn play(&self) -> Option<&Play> {
        match &self.body {
            Body::Play(play) => Some(play),
            Body::Record(_) => None,
        }
    }

    pub(crate) fn editable(&self) -> Result<&Editable, Refusal> {
        match &self.body {
            Body::Play(_) => {
                let message = "A game that was played here stays as it is. Make a copy of it.";
                Err(Refusal::new(ErrorCode::WrongPhase, message))
            }
            Body::Record(record) => Ok(record),
        }
    }

    /// The seats that people play; none in a record.
    pub fn people(&self) -> Seats {
        self.play().map(Play::people).unwrap_or_default()
    }

    /// What the engine is to do next, and the position to do it in.
    pub fn job(&self) -> Option<(Job, &Game)> {
        let play = self.play()?;
        Some((play.job()?, play.engines_game()))
    }

    /// The name of the outside engine that is to make the next move, if any is.
    pub fn outside_engine_to_move(&self) -> Option<&str> {
        let play = self.play()?;
        let is_its_move = matches!(play.job()?, Job::Move { .. });
        play.settings.engine.as_deref().filter(|_| is_its_move)
    }

    /// The position at a node of the [`view`](Document::view), or else at its `current` one.
    pub fn scene(&self, node: Option<u32>) -> Result<Scene, Refusal> {
        let scene = match &self.body {
            Body::Play(play) => {
                Scene::of_play(play, self.seq, node.unwrap_or(play.steps.len() as u32))
            }
            Body::Record(opened) => {
                let record = opened.record();
                let end = || record.end().id().index() as u32;
                Scene::of_record(record, self.seq, node.unwrap_or_else(end))
            }
        };
        let message = "The game has no such node. A move may have been taken back.";
        scene.ok_or_else(|| Refusal::new(ErrorCode::NotFound, message))
    }

    /// The file that a record was opened from, byte for byte.
    pub fn file(&self) -> Option<&[u8]> {
        match &self.body {
            Body::Play(_) => None,
            Body::Record(record) => Some(record.file()),
        }
    }

    /// The same, for someone who asks for it.
    pub fn original(&self) -> Result<&[u8], Refusal> {
        let none = || Refusal::new(ErrorCode::NotFound, "This game came from no file.");
        self.file().ok_or_else(none)
    }

    /// Whether its result moves the adaptive opponent's level.
    pub fn is_adaptive(&self) -> bool {
        self.play().is_some_and(|play| play.settings.adaptive)
    }

    /// A game as SGF; for a record that was never edited, the file as it came, so that nothing in it is lost.
    pub fn sgf(&self) -> Result<Vec<u8>, Damaged> {
        match &self.body {
            Body::Play(_) => Ok(self.to_record()?.to_sgf().into_bytes()),
            Body::Record(record) => Ok(record.sgf()),
        }
    }

    pub fn view(&self, id: &str, onlooker: Onlooker) -> GameView {
        let mut view = match &self.body {
            Body::Play(play) => play.view(onlooker),
            Body::Record(record) => record.view(),
        };
        view.you.owner = onlooker.owner;
        GameView {
            id: id.to_owned(),
            seq: self.seq,
            title: self.title.clone(),
            ..view
        }
    }

    /// The tree of an opened record.
    pub fn opened(&self) -> Option<&Record> {
        match &self.body {
            Body::Play(_) => None,
            Body::Record(opened) => Some(opened.record()),
        }
    }

    /// A game or a record as a tree, whose nodes are numbered as in its [`view`](Document::view).
    pub fn to_record(&self) -> Result<Cow<'_, Record>, Damaged> {
        match &self.body {
            Body::Play(play) => play
                .to_record(&self.title)
                .map(Cow::Owned)
                .map_err(Damaged::by),
            Body::Record(opened) => Ok(Cow::Borrowed(opened.record())),
        }
    }

    /// What was repaired or skipped in reading a record, or is odd about a starting position.
    pub fn warnings(&self) -> &[String] {
        match &self.body {
            Body::Play(play) => play.warnings(),
            Body::Record(record) => record.warnings(),
        }
    }
}
