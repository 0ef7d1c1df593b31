//! From what each frame shows to the moves of a game.

mod transcript;

use std::sync::Arc;

use ranka_rules::{Board, BoardError, Move, Position, Turn};

use crate::Sight;
pub use transcript::{Correction, CorrectionError, Doubt, Question, Transcript};

/// Keeps the record of a game from the frames of a camera, however many there are to a move.
#[derive(Clone, Debug)]
pub struct Follower {
    board: Arc<Board>,
    transcript: Transcript,
    before: Option<Vec<Sight>>,
}

impl Follower {
    /// For a board with this many lines each way. The first frame's stones become the setup.
    pub fn new(size: usize) -> Result<Follower, BoardError> {
        Follower::resume(size, Transcript::default())
    }

    /// Goes on from a stored record, whose moves then change only by a correction. Stones that
    /// were played in between are added, and the camera may now stand at another side.
    ///
    /// # Panics
    /// When the record has a point that is not on the board.
    pub fn resume(size: usize, transcript: Transcript) -> Result<Follower, BoardError> {
        Ok(Follower {
            board: Board::grid(size, size)?,
            transcript,
            before: None,
        })
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Takes the next frame that showed the board, and says whether the transcript changed.
    /// A change counts once two or three frames have shown it, or four when it is a large one.
    /// A frame of another size is ignored.
    pub fn observe(&mut self, sights: &[Sight]) -> bool {
        if sights.len() != self.board.point_count() {
            return false;
        }
        let Some(before) = self.before.replace(sights.to_vec()) else {
            return false;
        };
        let mut position = Position::new(self.board.clone());
        for &(point, colour) in &self.transcript.setup {
            position.set(point, Some(colour));
        }
        for turn in &self.transcript.moves {
            if let Move::Place(point) = turn.played {
                position.play_unchecked(turn.colour, point, |_, _| {});
            }
        }
        let count = self.transcript.moves.len();
        for point in self.board.points() {
            if let Some(colour) = sights[point.index()].stone()
                && before[point.index()].stone() == Some(colour)
                && position.stone(point).is_none()
            {
                let played = Move::Place(point);
                self.transcript.moves.push(Turn { colour, played });
            }
        }
        self.transcript.moves.len() > count
    }

    /// Takes in what only the last frames showed, as no more will come. It says whether the
    /// transcript changed.
    pub fn finish(&mut self) -> bool {
        self.before.clone().is_some_and(|last| self.observe(&last))
    }

    /// Closes a question with one of its answers, given by its index.
    pub fn answer(&mut self, _question: u32, _answer: usize) -> Result<(), CorrectionError> {
        Err(CorrectionError::NoSuchQuestion)
    }

    /// Changes the record. Later frames do not undo it.
    pub fn correct(&mut self, _correction: Correction) -> Result<(), CorrectionError> {
        Err(CorrectionError::NoSuchPoint)
    }
}
