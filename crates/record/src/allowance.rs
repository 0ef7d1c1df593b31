//! The work that the games of one file may ask for, which keeps reading linear in its size.

use crate::{Error, ErrorKind, NodeId, Record, limits};

/// What is left of [`limits::REPLAY_STEPS`].
pub(crate) struct Allowance {
    steps: usize,
}

impl Allowance {
    pub fn new() -> Self {
        Self {
            steps: limits::REPLAY_STEPS,
        }
    }

    pub fn earn(&mut self, bytes: usize) {
        let earned = bytes.saturating_mul(limits::REPLAY_STEPS_PER_BYTE);
        self.steps = self.steps.saturating_add(earned).min(limits::REPLAY_STEPS);
    }

    /// Takes steps if there are enough left.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(steps)?;
        Some(())
    }

    /// Makes sure that a record can be replayed with what is left, or names the node where that
    /// ran out. It was written in `bytes`, and plays or sets up at most `stones`.
    pub fn replay(&mut self, record: &Record, stones: usize, bytes: usize) -> Result<(), NodeId> {
        // A stone can at worst rework one chain and capture the board, going forward and back.
        // An ordinary game is within the limit even so, and need not be played to find that out.
        let worst = (stones + 1).saturating_mul(4 * (record.board.point_count() + 1));
        if stones <= bytes && worst <= self.steps {
            return Ok(());
        }
        let replayed = record.replay_within(&mut self.steps);
        replayed.map(drop)
    }

    pub fn refusal() -> Error {
        let message = format!("replaying takes more than {} steps", limits::REPLAY_STEPS);
        Error::new(ErrorKind::TooLarge, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_gets_only_what_earlier_games_left_and_bytes_restored() {
        let record = crate::read(b"(;SZ[9];AB[aa:ii];AE[aa:ii])").unwrap().record;
        let mut allowance = Allowance::new();
        allowance.spend(limits::REPLAY_STEPS - 5000).unwrap();
        assert!(allowance.replay(&record, 165, 28).is_ok());
        assert!(allowance.replay(&record, 165, 28).is_err());
        allowance.earn(1000);
        assert!(allowance.replay(&record, 165, 28).is_ok());
        allowance.earn(usize::MAX);
        assert!(allowance.spend(limits::REPLAY_STEPS + 1).is_none());
    }
}
