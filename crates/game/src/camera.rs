//! What a recording remembers between frames. None of it is stored: a new camera takes up the
//! record where it stands.

use ranka_rules::{Colour, Move};
use ranka_vision::{self as vision, Follower, Hints, Picture, Reading, ScanError, Tracker};

use crate::{
    Command, Document, Refusal, Revision, ScanQuery,
    command::{require_seen, wrong_phase},
    play::{Play, Stage},
    recording::{Recording, no_board_yet, not_a_recording},
    refusal::{require, sentence},
    wire::{CameraState, Correction, CorrectionRequest, ErrorCode, FrameReply, Scan},
};

pub const MAX_FRAME_BYTES: usize = 16 << 20;
const MAX_FRAME_PIXELS: u64 = 16_000_000;
/// Fewer hidden points than this are a speck or a misreading, and no hand.
const COVERING_POINTS: usize = 3;

#[derive(Debug, Default)]
pub struct Camera {
    aim: Option<Aim>,
    follower: Option<Follower>,
}

/// A tracker, and what it was set up for.
#[derive(Debug)]
struct Aim {
    asked: Hints,
    dimensions: (u32, u32),
    tracker: Tracker,
    /// A person has said that the grid was wrong, so stones that were set up through it go.
    corrects_grid: bool,
}

/// What a frame showed, or why it showed no board.
#[derive(Clone, Debug)]
pub struct Glimpse(Result<Scan, String>);

impl Document {
    fn open_recording(&self) -> Result<(&Play, &Recording), Refusal> {
        let play = self.play().ok_or_else(not_a_recording)?;
        Ok((play, play.open_recording()?))
    }

    /// Refuses unless this is a recording that takes frames now.
    pub fn require_frames(&self) -> Result<(), Refusal> {
        match &self.open_recording()?.0.stage {
            Stage::Recording => Ok(()),
            stage => Err(wrong_phase(stage)),
        }
    }
}

impl Camera {
    /// Looks at a frame. The command stores whatever it changed, which is mostly nothing.
    pub fn look(
        &mut self,
        document: &Document,
        frame: &[u8],
        query: &ScanQuery,
    ) -> Result<(Glimpse, Option<Command>), Refusal> {
        document.require_frames()?;
        let (play, recording) = document.open_recording()?;
        let asked = query.hints()?;
        let picture = Picture::decode_within(frame, MAX_FRAME_PIXELS)?;
        let reading = match self
            .tracker(play, recording, asked, &picture)?
            .read(&picture)
        {
            Ok(reading) => reading,
            Err(lost @ (ScanError::NoBoard | ScanError::UnusualSize(_))) => {
                return Ok((Glimpse(Err(sentence(lost))), None));
            }
            Err(error) => return Err(error.into()),
        };
        let command = self.follow(document, recording, &reading)?;
        Ok((Glimpse(Ok(Scan::new(&reading, &picture))), Some(command)))
    }

    fn tracker(
        &mut self,
        play: &Play,
        recording: &Recording,
        asked: Hints,
        picture: &Picture,
    ) -> Result<&mut Tracker, Refusal> {
        let has_moves = !recording.transcript.moves.is_empty();
        let message = "The board's size cannot change once there are moves. Start a new recording.";
        let fits = !has_moves || asked.size.is_none() || asked.size == recording.size;
        require(fits, ErrorCode::BadSettings, message)?;
        let dimensions = picture.image().dimensions();
        let aim = match self.aim.take() {
            Some(aim) if (aim.asked, aim.dimensions) == (asked, dimensions) => aim,
            earlier => {
                // Only a follower that is just resumed allows for the board being turned.
                self.follower = None;
                let size_given = play
                    .settings
                    .camera
                    .as_ref()
                    .is_some_and(|camera| camera.size_given);
                let size = asked
                    .size
                    .or(recording.size.filter(|_| has_moves || size_given));
                let is_new = |aim: Aim| aim.asked.corners != asked.corners;
                Aim {
                    asked,
                    dimensions,
                    tracker: Tracker::new(Hints { size, ..asked }),
                    corrects_grid: asked.corners.is_some() && earlier.is_some_and(is_new),
                }
            }
        };
        Ok(&mut self.aim.insert(aim).tracker)
    }

    fn follow(
        &mut self,
        document: &Document,
        recording: &Recording,
        reading: &Reading,
    ) -> Result<Command, Refusal> {
        let corrects_grid = self
            .aim
            .as_mut()
            .is_some_and(|aim| std::mem::take(&mut aim.corrects_grid));
        let may_start_again = recording.transcript.moves.is_empty();
        let follower = if may_start_again && (corrects_grid || recording.size != Some(reading.size))
        {
            let fresh =
                Follower::new(reading.size).map_err(|_| ScanError::BadSize(reading.size))?;
            self.follower.insert(fresh)
        } else {
            self.follower_of(recording)?
        };
        follower.observe(&reading.sights());
        Ok(revision(document, follower))
    }

    /// The follower, put back to what is stored if a commit failed.
    fn follower_of(&mut self, recording: &Recording) -> Result<&mut Follower, Refusal> {
        let size = recording.size.ok_or_else(no_board_yet)?;
        let agrees = |follower: &Follower| {
            size_of(follower) == size && *follower.transcript() == recording.transcript
        };
        let follower = match self.follower.take().filter(agrees) {
            Some(follower) => follower,
            None => Follower::resume(size, recording.transcript.clone())
                .map_err(|_| ScanError::BadSize(size))?,
        };
        Ok(self.follower.insert(follower))
    }

    /// The command that stores a person's correction.
    pub fn correct(
        &mut self,
        document: &Document,
        request: &CorrectionRequest,
    ) -> Result<Command, Refusal> {
        let (play, recording) = document.open_recording()?;
        let follower = match &request.correction {
            Correction::Finish { result } => return Ok(Command::Stop(result.clone())),
            Correction::Answer { question, answer } => {
                let follower = self.follower_of(recording)?;
                follower.answer(*question, *answer as usize)?;
                follower
            }
            _ => {
                let follower = self.follower_of(recording)?;
                follower.correct(by_hand(play, recording, request)?)?;
                follower
            }
        };
        Ok(revision(document, follower))
    }
}

fn size_of(follower: &Follower) -> usize {
    follower.board().point_count().isqrt()
}

fn revision(document: &Document, follower: &Follower) -> Command {
    Command::Revise(Revision {
        after: document.seq(),
        size: size_of(follower),
        transcript: follower.transcript().clone(),
    })
}

fn by_hand(
    play: &Play,
    recording: &Recording,
    request: &CorrectionRequest,
) -> Result<vision::Correction, Refusal> {
    let moves = &recording.transcript.moves;
    let point = |at: &str| play.game.board().parse_point(at);
    // A move's number means the same until the record is rewritten, but its end moves on.
    let (correction, changed_at) = match request.correction {
        Correction::TakeBack {
            number: Some(number),
        } => (
            vision::Correction::Remove {
                number: number as usize,
            },
            play.taken_back_at,
        ),
        Correction::TakeBack { number: None } => {
            let last = moves.iter().rposition(|turn| turn.played != Move::Pass);
            let message = "There is no move to take back.";
            let last = last.ok_or_else(|| Refusal::new(ErrorCode::NothingToUndo, message))?;
            (
                vision::Correction::Remove { number: last + 1 },
                recording.moved_at,
            )
        }
        Correction::Change { number, ref at } => (
            vision::Correction::Place {
                number: number as usize,
                point: point(at)?,
            },
            play.taken_back_at,
        ),
        Correction::Add {
            ref at,
            number,
            colour,
        } => {
            let changed_at = number.map_or(recording.moved_at, |_| play.taken_back_at);
            let number = number.map_or(moves.len() + 1, |number| number as usize);
            let there = number.checked_sub(1).and_then(|at| moves.get(at));
            let to_move = there.map_or(play.game.to_move(), |turn| turn.colour);
            let colour = colour.map_or(to_move, Colour::from);
            (
                vision::Correction::Insert {
                    number,
                    colour,
                    point: point(at)?,
                },
                changed_at,
            )
        }
        Correction::SetUp { ref at, colour } => (
            vision::Correction::SetUp {
                point: point(at)?,
                stone: colour.map(Colour::from),
            },
            0,
        ),
        Correction::Answer { .. } | Correction::Finish { .. } => (vision::Correction::Keep, 0),
    };
    require_seen(request.after, changed_at)?;
    Ok(correction)
}

impl From<vision::CorrectionError> for Refusal {
    fn from(error: vision::CorrectionError) -> Refusal {
        use vision::CorrectionError::*;
        let code = match error {
            NoSuchQuestion => ErrorCode::Stale,
            NoSuchAnswer => ErrorCode::BadRequest,
            NoSuchMove(_) => ErrorCode::WrongNumber,
            NoSuchPoint => ErrorCode::BadPoint,
            _ => ErrorCode::IllegalMove,
        };
        Refusal::new(code, sentence(error))
    }
}

impl Glimpse {
    /// The reply to the frame, given the document with the frame's command carried out.
    pub fn reply(self, document: &Document) -> FrameReply {
        let state = match &self.0 {
            Err(_) => CameraState::Searching,
            Ok(scan) if is_covered(scan) => CameraState::Covered,
            Ok(_) => CameraState::Following,
        };
        let play = document.play();
        let recording = play.and_then(Play::recording_view);
        FrameReply {
            state,
            problem: self.0.as_ref().err().cloned(),
            reading: self.0.ok(),
            seq: document.seq(),
            moves: play.map(Play::move_names).unwrap_or_default(),
            questions: recording.map(|view| view.questions).unwrap_or_default(),
        }
    }
}

/// Points outside the frame are hidden too, but nothing is in their way.
fn is_covered(scan: &Scan) -> bool {
    let places = scan
        .hidden
        .iter()
        .map(|&index| scan.points[index as usize].at);
    let (across, down) = (0.0..scan.width as f32, 0.0..scan.height as f32);
    places
        .filter(|[x, y]| across.contains(x) && down.contains(y))
        .count()
        >= COVERING_POINTS
}
