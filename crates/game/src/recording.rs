//! A game that a camera fills: how it is made, and how a follower's transcript is stored in it.

use std::sync::Arc;

use ranka_rules::{Board, Colour, Game, Outcome};
use ranka_vision::{Hints, ScanError, Transcript};

use crate::{
    Damaged, Event, Occasion, Refusal, Verdict,
    command::{MAX_MOVES, require_seen, wrong_phase},
    event::{Amendment, CameraSettings, Opening},
    opened::one_line,
    play::{Play, Stage},
    position::{name_stones, parse_stones},
    question,
    refusal::require,
    settings,
    wire::{Action, BoardChoice, ErrorCode, NewGame, NewRecording, RecordingView},
};

const USUAL_SIZE: usize = 19;
const MAX_NAME_CHARACTERS: usize = 80;

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    /// Until it is given or seen, the board is only a stand-in.
    pub size: Option<usize>,
    pub transcript: Transcript,
    opening: Option<Opening>,
    /// The last event that changed the transcript.
    changed_at: u32,
    /// The last event that changed its moves.
    pub moved_at: u32,
}

/// All that a follower now holds, worked out from the recording as it was at event `after`.
#[derive(Clone, Debug)]
pub struct Revision {
    pub after: u32,
    pub size: usize,
    pub transcript: Transcript,
}

pub(crate) fn create(request: &NewRecording, occasion: Occasion) -> Result<Event, Refusal> {
    let size = request.size.map_or(USUAL_SIZE, |size| size as usize);
    if !Hints::SIZES.contains(&size) {
        return Err(ScanError::BadSize(size).into());
    }
    let (black, white) = (check_name(&request.black)?, check_name(&request.white)?);
    let usual_title = if black.is_empty() || white.is_empty() {
        format!("Recorded on {}", occasion.date)
    } else {
        format!("{black} vs {white}")
    };
    let title = request
        .title
        .clone()
        .filter(|title| !title.trim().is_empty());
    let game = NewGame {
        board: BoardChoice::Named(size.to_string()),
        rules: request.rules,
        komi: request.komi,
        title: title.or(Some(usual_title)),
        ..NewGame::default()
    };
    let mut event = settings::create(&game, None, occasion)?;
    if let Event::Created { settings, .. } = &mut event {
        settings.camera = Some(Box::new(CameraSettings {
            black,
            white,
            size_given: request.size.is_some(),
            komi_given: request.komi.is_some(),
        }));
    }
    Ok(event)
}

fn check_name(name: &Option<String>) -> Result<String, Refusal> {
    let name = one_line(name.as_deref().unwrap_or_default());
    let message = format!("A name has up to {MAX_NAME_CHARACTERS} characters.");
    require(
        name.chars().count() <= MAX_NAME_CHARACTERS,
        ErrorCode::BadSettings,
        &message,
    )?;
    Ok(name)
}

pub(crate) fn not_a_recording() -> Refusal {
    Refusal::new(ErrorCode::WrongPhase, "This game is not a recording.")
}

pub(crate) fn no_board_yet() -> Refusal {
    Refusal::new(
        ErrorCode::WrongPhase,
        "The camera has not seen the board yet.",
    )
}

impl Recording {
    pub fn new(camera: &CameraSettings, board: &Board) -> Recording {
        let width = board.as_grid().map(|grid| grid.width());
        Recording {
            size: width.filter(|_| camera.size_given),
            transcript: Transcript::default(),
            opening: None,
            changed_at: 0,
            moved_at: 0,
        }
    }

    pub fn view(&self, board: &Board) -> RecordingView {
        let Transcript {
            moves, questions, ..
        } = &self.transcript;
        RecordingView {
            size_known: self.size.is_some(),
            questions: questions
                .iter()
                .map(|asked| question::view(asked, board, moves))
                .collect(),
        }
    }
}

impl Play {
    /// The recording, if it may be changed now: it is neither being counted nor counted.
    pub fn open_recording(&self) -> Result<&Recording, Refusal> {
        let recording = self.recording.as_ref().ok_or_else(not_a_recording)?;
        match self.stage {
            Stage::Recording | Stage::Stopped(_) => Ok(recording),
            _ => Err(wrong_phase(&self.stage)),
        }
    }

    pub fn decide_revision(&self, revision: &Revision, seq: u32) -> Result<Verdict, Refusal> {
        let recording = self.open_recording()?;
        require_seen(Some(revision.after), recording.changed_at)?;
        let (old, new) = (&recording.transcript, &revision.transcript);
        if recording.size == Some(revision.size) && old == new {
            return Ok(Verdict::Done(seq));
        }
        let message = format!("A game is limited to {MAX_MOVES} moves.");
        require(new.moves.len() <= MAX_MOVES, ErrorCode::TooLarge, &message)?;
        let board = Board::grid(revision.size, revision.size);
        let board = board.map_err(|_| ScanError::BadSize(revision.size))?;
        let opening = Some(self.opening(&board, revision))
            .filter(|new| Some(new) != recording.opening.as_ref());
        let same = old.moves.iter().zip(&new.moves).take_while(|(a, b)| a == b);
        let keep = if opening.is_some() { 0 } else { same.count() };
        let moves = new.moves[keep..]
            .iter()
            .map(|turn| (turn.colour.into(), board.move_name(turn.played)));
        let questions = new
            .questions
            .iter()
            .map(|asked| question::store(asked, &board));
        Ok(Verdict::New(Event::Recorded(Box::new(Amendment {
            opening,
            keep,
            moves: moves.collect(),
            questions: (old.questions != new.questions).then(|| questions.collect()),
        }))))
    }

    fn opening(&self, board: &Board, revision: &Revision) -> Opening {
        let transcript = &revision.transcript;
        let handicap = transcript.handicap();
        let usual_first = if handicap > 0 {
            Colour::White
        } else {
            Colour::Black
        };
        let first = transcript
            .moves
            .first()
            .map_or(usual_first, |turn| turn.colour);
        let komi_given = self
            .settings
            .camera
            .as_ref()
            .is_some_and(|camera| camera.komi_given);
        Opening {
            size: revision.size,
            komi: if komi_given {
                self.settings.komi
            } else {
                settings::usual_komi(board, self.rule_set, handicap)
            },
            handicap,
            stones: name_stones(board, transcript.setup.iter().copied()),
            first: first.into(),
        }
    }

    pub fn decide_stop(&self, result: Option<&str>) -> Result<Event, Refusal> {
        self.open_recording()?;
        let result = result.map(str::trim).filter(|text| !text.is_empty());
        let outcome = result.map(str::parse::<Outcome>).transpose().map_err(|_| {
            let message = "A result is written like B+3.5, W+R, W+T, 0 or Void.";
            Refusal::new(ErrorCode::BadSettings, message)
        })?;
        Ok(Event::Stopped {
            result: outcome.map(|outcome| outcome.to_string()),
        })
    }

    /// The event of an action that means something else in a recording than in a game.
    pub fn decide_for_recording(&self, action: &Action) -> Option<Result<Event, Refusal>> {
        let recording = self.recording.as_ref()?;
        match (action, &self.stage) {
            (Action::Mark { .. } | Action::Accept, _) => None,
            (Action::Count, Stage::Proposing | Stage::Counting(_))
            | (Action::Resume, Stage::Recording) => Some(Err(wrong_phase(&self.stage))),
            (Action::Count, _) => Some(
                recording
                    .size
                    .map(|_| Event::CountBegun)
                    .ok_or_else(no_board_yet),
            ),
            (Action::Resume, _) => Some(Ok(Event::Resumed)),
            _ => Some(Err(wrong_phase(&Stage::Recording))),
        }
    }

    pub fn amend(&mut self, seq: u32, amendment: &Amendment) -> Result<(), Damaged> {
        let recording = self.recording.take();
        let mut recording = recording.ok_or(Damaged::by("a game has a recording's event"))?;
        if amendment.keep < self.steps.len() {
            (self.taken_back_at, recording.moved_at) = (seq, seq);
        }
        if let Some(opening) = &amendment.opening {
            self.open_with(opening)?;
            recording.transcript.setup.clone_from(&self.start);
            (recording.size, recording.opening) = (Some(opening.size), Some(opening.clone()));
        }
        if amendment.keep > self.steps.len() {
            return Err(Damaged::by(format!(
                "event {seq} keeps moves that there are not"
            )));
        }
        self.steps.truncate(amendment.keep);
        self.game.jump_to(amendment.keep);
        for (side, at) in &amendment.moves {
            self.add_step(seq, (*side).into(), at)?;
            recording.moved_at = seq;
        }
        recording.transcript.moves = self.game.turns().collect();
        if let Some(questions) = &amendment.questions {
            let questions = questions
                .iter()
                .map(|stored| question::restore(stored, self.game.board()));
            recording.transcript.questions = questions.collect::<Result<_, _>>()?;
        }
        recording.changed_at = seq;
        self.recording = Some(recording);
        Ok(())
    }

    fn open_with(&mut self, opening: &Opening) -> Result<(), Damaged> {
        let board = Board::grid(opening.size, opening.size).map_err(Damaged::by)?;
        let stones = parse_stones(&board, &opening.stones)?;
        self.settings.board = opening.size.to_string();
        (self.settings.komi, self.settings.handicap) = (opening.komi, opening.handicap);
        self.board_info = Arc::default();
        self.game = Game::new(board, self.rule_set.rules());
        self.game.set_komi(opening.komi);
        self.game.set_handicap(opening.handicap);
        self.steps.clear();
        self.start_from(stones, opening.first.into());
        Ok(())
    }
}
