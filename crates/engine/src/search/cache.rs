//! Evaluations kept for positions that come up again.

use std::sync::{Arc, Mutex, PoisonError};

use ranka_rules::Game;

use crate::{Evaluation, Evaluator};

const BYTES: usize = 16 << 20;
const MAX_SLOTS: usize = 1 << 14;

type Slot = Mutex<Option<(u64, Arc<Evaluation>)>>;

/// A table of fixed size for one board and network, in which the newest entry wins its slot.
pub(super) struct Cache(Vec<Slot>);

impl Cache {
    pub fn new(points: usize) -> Cache {
        let slots = (BYTES / (2 * points * size_of::<f32>())).min(MAX_SLOTS);
        Cache((0..slots).map(|_| Slot::default()).collect())
    }

    pub fn evaluate(&self, evaluator: &mut Evaluator, game: &Game) -> Arc<Evaluation> {
        let key = evaluator.key(game);
        let slot = || {
            self.0[(key >> 32) as usize % self.0.len()]
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some((held, evaluation)) = &*slot()
            && *held == key
        {
            return evaluation.clone();
        }
        let evaluation = Arc::new(evaluator.evaluate(game));
        *slot() = Some((key, evaluation.clone()));
        evaluation
    }
}
