//! Brings many records into a library at once.

use crate::{limits::stated, queue::FairQueue};

pub struct Imports {
    pub queue: FairQueue,
}

impl Imports {
    pub fn new() -> Imports {
        Imports {
            queue: FairQueue::new(&stated::IMPORT_QUEUE),
        }
    }
}
