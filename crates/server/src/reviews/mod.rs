//! Runs analysis and reviews, apart from the engine's moves and its hints.

use crate::{limits::stated, queue::FairQueue};

pub struct Reviews {
    pub queue: FairQueue,
}

impl Reviews {
    pub fn new() -> Reviews {
        Reviews {
            queue: FairQueue::new(&stated::REVIEW_QUEUE),
        }
    }
}
