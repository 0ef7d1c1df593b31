//! Keeps this server in step with the others that share its database.

use std::sync::Arc;

use ranka_game::wire::Presence;
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast::error::RecvError;

use super::Pointer;
use crate::{
    App,
    store::{Notice, Store},
};

/// What one server tells the others that is not stored, or that they keep in memory.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Gossip {
    /// Who has a game open on the server that tells it.
    Present {
        game: String,
        here: Presence,
        /// Whether it wants to hear the same of the others.
        asks: bool,
    },
    Pointed {
        game: String,
        pointer: Pointer,
    },
    /// The hosts' keys or the removed guests have changed.
    People,
}

impl Gossip {
    pub fn tell(&self, store: &Store) {
        if store.is_shared() {
            store.tell(serde_json::to_string(self).expect("gossip is plain data"));
        }
    }
}

pub async fn listen(app: &Arc<App>) {
    let mut notices = app.store.notices();
    // What was told before this is in the store, and this server's own key may be new to the others.
    let _ = app.people.refresh().await;
    Gossip::People.tell(&app.store);
    loop {
        match notices.recv().await {
            Ok(notice) => heed(app, notice).await,
            Err(RecvError::Lagged(_)) => heed(app, Notice::Missed).await,
            Err(RecvError::Closed) => return,
        }
    }
}

async fn heed(app: &Arc<App>, notice: Notice) {
    match notice {
        Notice::Changed { id, seq } => catch_up(app, id, seq),
        Notice::Deleted { id } => catch_up(app, id, u32::MAX),
        Notice::Told { server, text } => match serde_json::from_str(&text) {
            Ok(Gossip::Present { game, here, asks }) => {
                if let Some(room) = app.rooms.in_use(&game).await {
                    room.hear_presence(server, here, asks);
                    if asks {
                        room.tell_pointer();
                    }
                }
            }
            Ok(Gossip::Pointed { game, pointer }) => {
                if let Some(room) = app.rooms.in_use(&game).await {
                    room.publish_pointer(pointer);
                }
            }
            Ok(Gossip::People) => drop(app.people.refresh().await),
            // A newer release may have more to say.
            Err(_) => {}
        },
        Notice::Gone { server } => {
            for room in app.rooms.all_in_use().await {
                room.hear_presence(server.clone(), Presence::default(), false);
            }
            // It may have been thinking.
            let app = app.clone();
            tokio::spawn(async move { app.rooms.resume_engine_turns().await });
        }
        Notice::Missed => {
            let _ = app.people.refresh().await;
            for room in app.rooms.all_in_use().await {
                room.ask_presence_again();
                catch_up(app, room.id.clone(), u32::MAX);
            }
        }
    }
}

/// If this fails, the listener's return or the game's next request brings it up to date.
fn catch_up(app: &Arc<App>, id: String, seq: u32) {
    let app = app.clone();
    tokio::spawn(async move {
        let room = app.rooms.in_use(&id).await;
        if let Some(room) = room.filter(|room| room.document().seq() < seq) {
            let _ = room.catch_up().await;
        }
    });
}
