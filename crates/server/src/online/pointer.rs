//! The node that a review's controller is at.
//!
//! It moves with every key that they press, and so is no event: it leaves the record's history and
//! its place in the library alone. Servers tell it to each other, and one that has lost it says so
//! to the controller's page, which sends it again. Who may move it is in the store.

use serde::{Deserialize, Serialize};

use super::gossip::Gossip;
use crate::room::Room;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pointer {
    /// Higher for a later one.
    stamp: u64,
    pub node: u32,
}

impl Room {
    pub fn point_at(&self, node: u32) {
        let next = self.pointer().map_or(0, |last| last.stamp + 1);
        let stamp = self.store.uptime().max(next);
        self.publish_pointer(Pointer { stamp, node });
        self.tell_pointer();
    }

    pub(super) fn tell_pointer(&self) {
        if let Some(pointer) = self.pointer() {
            let game = self.id.clone();
            Gossip::Pointed { game, pointer }.tell(&self.store);
        }
    }
}
