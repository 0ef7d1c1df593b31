//! Who has a game open, here and on other servers.

use std::{
    collections::HashMap,
    mem,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use ranka_game::{Seats, wire::Presence};
use tokio::runtime::Handle;

use super::gossip::Gossip;
use crate::{locked, room::Room};

/// Changes are gathered for this long, so that a crowd's arrival or a reload is one message or none.
const SETTLING: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Attendance(Mutex<Roll>);

#[derive(Default)]
struct Roll {
    /// The pages of Black, of White and of spectators.
    pages: [u32; 3],
    elsewhere: HashMap<String, Presence>,
    /// What the other servers last heard, unless they are to hear it again.
    told: Option<Presence>,
    has_asked: bool,
    is_settling: bool,
}

impl Roll {
    fn here(&self) -> Presence {
        let [black, white, spectators] = self.pages;
        Presence {
            black: black > 0,
            white: white > 0,
            spectators,
        }
    }

    fn everywhere(&self) -> Presence {
        self.elsewhere
            .values()
            .fold(self.here(), |sum, more| Presence {
                black: sum.black || more.black,
                white: sum.white || more.white,
                spectators: sum.spectators + more.spectators,
            })
    }
}

/// One open page, for as long as this is kept.
pub struct Visit {
    room: Arc<Room>,
    pub seats: Seats,
}

impl Visit {
    pub fn new(room: Arc<Room>, seats: Seats) -> Visit {
        let visit = Visit { room, seats };
        visit.count(1);
        visit
    }

    fn count(&self, change: i32) {
        let place = [self.seats.black, self.seats.white]
            .iter()
            .position(|&held| held);
        self.room.amend_roll(|roll| {
            let pages = &mut roll.pages[place.unwrap_or(2)];
            *pages = pages.saturating_add_signed(change);
        });
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.count(-1);
    }
}

impl Room {
    fn roll(&self) -> MutexGuard<'_, Roll> {
        locked(&self.attendance.0)
    }

    /// As it stands, which may not have been announced yet.
    pub fn presence_now(&self) -> Presence {
        self.roll().everywhere()
    }

    pub fn hear_presence(self: &Arc<Self>, server: String, there: Presence, asks: bool) {
        self.amend_roll(|roll| {
            roll.elsewhere.insert(server, there);
            roll.elsewhere
                .retain(|_, there| *there != Presence::default());
            roll.told.take_if(|_| asks);
        });
    }

    pub fn ask_presence_again(self: &Arc<Self>) {
        self.amend_roll(|roll| {
            roll.elsewhere.clear();
            (roll.told, roll.has_asked) = (None, false);
        });
    }

    fn amend_roll(self: &Arc<Self>, amend: impl FnOnce(&mut Roll)) {
        // Visits are also dropped when the runtime is.
        let document = self.document();
        // A record's pages are counted before anyone presents it, since they may stay for that.
        let Some(runtime) = Handle::try_current()
            .ok()
            .filter(|_| document.is_online() || document.opened().is_some())
        else {
            return;
        };
        let mut roll = self.roll();
        amend(&mut roll);
        if !mem::replace(&mut roll.is_settling, true) {
            let room = self.clone();
            drop(roll);
            runtime.spawn(async move {
                tokio::time::sleep(SETTLING).await;
                room.announce_presence();
            });
        }
    }

    fn announce_presence(&self) {
        let mut roll = self.roll();
        roll.is_settling = false;
        let here = roll.here();
        if roll.told.replace(here) != Some(here) {
            let asks = !mem::replace(&mut roll.has_asked, true);
            Gossip::Present {
                game: self.id.clone(),
                here,
                asks,
            }
            .tell(&self.store);
        }
        self.publish_presence(roll.everywhere());
    }
}
