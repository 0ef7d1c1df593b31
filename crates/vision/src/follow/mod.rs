//! From what each frame shows to the moves of a game.
//!
//! `stays` notes when stones come to each point and leave it. An `Account` says which of those
//! stays are moves and in what order, `judge` gives it a cost by the rules and the frames, and
//! `search` looks for the cheapest. So nothing is ever undone by a rule of its own: when a stone
//! turns out to be a finger, another account has become the cheapest.

mod account;
mod correct;
mod cost;
mod evidence;
mod gate;
mod judge;
mod questions;
mod search;
mod stays;
mod transcript;

use std::sync::Arc;

use ranka_rules::{Board, BoardError, Grid};

use crate::Sight;
use account::Account;
use evidence::{Evidence, Pace, Stone};
use gate::Gate;
use judge::{Fault, Verdict};
use questions::{Due, KINDS};
use stays::{Frame, Stay, Stays};
pub use transcript::{Correction, CorrectionError, Doubt, Question, Transcript};

/// How many stays that are over and were no part of the game are remembered.
const SPARE_STAYS: usize = 64;

/// Keeps the record of a game from the frames of a camera, however many there are to a move.
#[derive(Clone, Debug)]
pub struct Follower {
    gate: Gate,
    /// How the frames are turned, once the first has been seen.
    quarters: Option<usize>,
    stays: Stays,
    /// The stones that a person added.
    told: Vec<Stay>,
    is_finished: bool,
    evidence: Evidence,
    account: Account,
    due: Vec<Due>,
    answered: Vec<u32>,
    /// The record that this was resumed from, for its questions.
    recalled: Transcript,
    transcript: Transcript,
}

impl Follower {
    /// For a board with this many lines each way. The first frame's stones become the setup.
    pub fn new(size: usize) -> Result<Follower, BoardError> {
        Follower::resume(size, Transcript::default())
    }

    /// Goes on from a stored record, whose moves only a correction can then remove. Stones that
    /// were played in between are added, and the camera may now stand at another side.
    ///
    /// # Panics
    /// When the record has a point that is not on the board.
    pub fn resume(size: usize, transcript: Transcript) -> Result<Follower, BoardError> {
        let grid = Grid::new(size, size)?;
        let board = Board::from_grid(grid);
        let used = transcript.questions.iter().map(|q| q.id / KINDS + 1).max();
        let mut follower = Follower {
            gate: Gate::default(),
            quarters: None,
            stays: Stays::new(board.clone(), used.unwrap_or(0)),
            told: Vec::new(),
            is_finished: false,
            evidence: Evidence::new(grid, board, Pace { frames_a_move: 1 }, Vec::new()),
            account: Account::default(),
            due: Vec::new(),
            answered: Vec::new(),
            recalled: Transcript::default(),
            transcript: Transcript::default(),
        };
        if !transcript.setup.is_empty() || !transcript.moves.is_empty() {
            follower.recall(&transcript);
            follower.recalled = transcript;
            follower.publish();
        }
        Ok(follower)
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.evidence.board
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Takes the next frame that showed the board, and says whether the transcript changed.
    /// A change counts once two or three frames have shown it. A frame of another size is ignored.
    pub fn observe(&mut self, sights: &[Sight]) -> bool {
        if sights.len() != self.board().point_count() {
            return false;
        }
        let size = self.evidence.grid.width();
        let quarters = *(self.quarters)
            .get_or_insert_with(|| gate::quarters_to_match(sights, size, &self.stays));
        let (sights, flicker) = (gate::turned(sights, size, quarters), self.pace().flicker());
        self.gate.pass(sights, &mut self.stays, flicker);
        self.is_finished = false;
        self.update()
    }

    /// Takes in what only the last frames showed, as no more will come. It says whether the
    /// transcript changed.
    pub fn finish(&mut self) -> bool {
        let flicker = self.pace().flicker();
        self.gate.finish(&mut self.stays, flicker);
        self.is_finished = true;
        self.update()
    }

    fn update(&mut self) -> bool {
        if self.gather() {
            self.rethink();
        }
        self.publish()
    }

    /// The middle one of the latest gaps between moves.
    fn pace(&self) -> Pace {
        let seen = self.account.moves().iter().filter(|step| step.first >= 0);
        let times: Vec<_> = seen.rev().take(16).map(|step| step.first).collect();
        let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[0] - pair[1]).collect();
        gaps.sort_unstable();
        let frames_a_move = match gaps.len() {
            // A low guess, as the last frames may hold moves that are not recorded yet.
            ..3 => ((self.stays.now - 1) / (times.len() + 2) as Frame).min(9),
            count => gaps[count / 2],
        };
        Pace {
            frames_a_move: frames_a_move.clamp(1, 25),
        }
    }

    /// Brings the evidence up to date, and says whether it changed.
    fn gather(&mut self) -> bool {
        let pace = self.pace();
        let stays = self.stays.iter().chain(&self.told);
        let stones = stays.filter_map(|stay| Stone::of(stay, pace, self.is_finished));
        let mut stones: Vec<_> = stones.collect();
        stones.sort_unstable_by_key(|stone| (stone.first, stone.after, stone.id));
        let old = &self.evidence.stones;
        let is_alike = stones.iter().zip(old).all(|(new, old)| new.is_like(old));
        if is_alike && stones.len() == old.len() && !self.is_finished {
            return false;
        }
        let evidence = Evidence::new(self.evidence.grid, self.board().clone(), pace, stones);
        self.account = self.account.carried_over(&self.evidence, &evidence);
        self.evidence = evidence;
        true
    }

    fn rethink(&mut self) {
        let (account, verdict) = search::improve(&self.evidence, self.account.clone());
        self.due = questions::questions(&self.evidence, &account, &verdict);
        for step in &account.steps {
            let stone = &self.evidence.stones[step.origin];
            let stays = self.stays.at(stone.point).iter_mut();
            (stays.filter(|stay| stay.id == stone.id)).for_each(|stay| stay.is_recorded = true);
        }
        self.account = account;
        self.forget_spare_stays(&verdict);

        // Until the first move, a board that is cleared or set up is only being made ready.
        let is_disturbed = (verdict.faults.iter()).any(|f| matches!(f, Fault::Disturbed(..)));
        let is_sure = self.account.steps.iter().any(|step| step.is_sure);
        if is_disturbed && self.account.moves().is_empty() && !is_sure && !self.is_finished {
            self.stays = Stays::new(self.board().clone(), self.stays.fresh_id());
            self.due.clear();
        }
    }

    fn forget_spare_stays(&mut self, verdict: &Verdict) {
        let mut is_spare: Vec<_> =
            (self.evidence.stones.iter().map(|s| s.gone.is_some())).collect();
        for (step, &last) in self.account.steps.iter().zip(&verdict.last_stays) {
            for stone in [step.origin, step.rest, last] {
                is_spare[stone] = false;
            }
        }
        let stones = self.evidence.stones.iter().zip(is_spare);
        let mut spare: Vec<_> = stones.filter_map(|(s, spare)| spare.then_some(s)).collect();
        spare.sort_by_key(|stone| stone.gone);
        spare.truncate(spare.len().saturating_sub(SPARE_STAYS));
        let ids: Vec<_> = spare.iter().map(|stone| stone.id).collect();
        self.stays.forget(&ids);
    }

    /// Writes the transcript, and says whether it changed.
    fn publish(&mut self) -> bool {
        let stones = self.account.steps[..self.account.setup].iter();
        let stones = stones.map(|step| &self.evidence.stones[step.rest]);
        let mut setup: Vec<_> = stones.map(|stone| (stone.point, stone.colour)).collect();
        setup.sort_unstable();
        let moves = self.account.numbered(&self.evidence).0;

        // A stored question names moves by number, so it stands while those are the same.
        let stands = |question: &&Question| {
            let near = question.number.saturating_sub(2)..question.number + 2;
            let then = self.recalled.moves.iter().enumerate();
            then.filter(|(index, _)| near.contains(index))
                .all(|(index, turn)| moves.get(index) == Some(turn))
        };
        let mut questions: Vec<_> = self
            .recalled
            .questions
            .iter()
            .filter(stands)
            .cloned()
            .collect();
        for (question, due) in &self.due {
            let is_same = |q: &Question| q.doubt == question.doubt && q.points == question.points;
            if (self.is_finished || *due <= self.stays.now)
                && !self.recalled.questions.iter().any(is_same)
            {
                questions.push(question.clone());
            }
        }
        questions.retain(|question| !self.answered.contains(&question.id));
        questions.sort_by_key(|question| (question.number, question.id));

        let transcript = Transcript {
            setup,
            moves,
            questions,
        };
        let has_changed = transcript != self.transcript;
        self.transcript = transcript;
        has_changed
    }
}
