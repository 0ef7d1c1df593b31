//! What one follower of a game is told next. Nothing queues: one who falls behind gets the newest
//! whole view.

use std::sync::Arc;

use axum::body::Bytes;
use ranka_game::{
    Onlooker, Seats, Telling,
    wire::{Presence, SocketMessage},
};
use tokio::{sync::Mutex, task::spawn_blocking};

use super::attendance::Visit;
use crate::{
    error::ApiResult,
    identity::Caller,
    room::{News, Room},
};

/// A message says how long the clock has run, and so is shared for this many milliseconds alone.
const FRESH_FOR: u64 = 100;

/// The messages of one event as spectators get them, so that each is written once for a crowd.
#[derive(Default)]
pub struct Letters(Mutex<[Option<(u64, Bytes)>; 3]>);

pub struct Feed {
    room: Arc<Room>,
    caller: Caller,
    takes_changes: bool,
    /// The `seq` that the follower has; 0 for none.
    pub shown: u32,
    pub presence: Option<Presence>,
    /// The node that the follower was last pointed to, if it was told of any or of none.
    pub pointed: Option<Option<u32>>,
    visit: Visit,
}

pub fn letter(message: &SocketMessage) -> Bytes {
    serde_json::to_vec(message)
        .expect("messages are plain data")
        .into()
}

impl Feed {
    pub fn new(room: Arc<Room>, caller: Caller, takes_changes: bool) -> Feed {
        let visit = Visit::new(room.clone(), caller.rights(&room).seats);
        Feed {
            room,
            caller,
            takes_changes,
            shown: 0,
            presence: None,
            pointed: None,
            visit,
        }
    }

    /// The next message that brings the follower nearer to this news, if any.
    pub async fn next(&mut self, news: &News) -> ApiResult<Option<Bytes>> {
        if news.deleted {
            return Ok(Some(letter(&SocketMessage::Deleted)));
        }
        if news.document.seq() != self.shown {
            return self.catch_up(news).await.map(Some);
        }
        let is_presented = news.document.is_presented();
        if !self.takes_changes || !(news.document.is_online() || is_presented) {
            self.pointed = None;
            return Ok(None);
        }
        let node = news.pointer.map(|pointer| pointer.node);
        if is_presented && self.pointed.replace(node) != Some(node) {
            return Ok(Some(letter(&SocketMessage::Pointed { node })));
        }
        // A newcomer is not made to wait for its own arrival to be announced.
        let presence = self
            .presence
            .map_or_else(|| self.room.presence_now(), |_| news.presence);
        let is_new = self.presence.replace(presence) != Some(presence);
        Ok(is_new.then(|| letter(&SocketMessage::Presence { presence })))
    }

    pub fn is_spectators(&self) -> bool {
        self.visit.seats == Seats::default()
    }

    /// A sign of life, for followers that know of them.
    pub fn beat(&self) -> Option<Bytes> {
        let document = self.room.document();
        let elapsed_ms = document.clock_elapsed(self.room.store.uptime());
        self.takes_changes.then(|| {
            letter(&SocketMessage::Beat {
                seq: document.seq(),
                elapsed_ms,
            })
        })
    }

    async fn catch_up(&mut self, news: &News) -> ApiResult<Bytes> {
        let onlooker = self.caller.onlooker(&self.room, &news.document);
        if onlooker.seats != self.visit.seats {
            self.visit = Visit::new(self.room.clone(), onlooker.seats);
        }
        let shown = std::mem::replace(&mut self.shown, news.document.seq());
        let form = news.document.telling(shown, self.takes_changes);
        if onlooker.owner || !self.is_spectators() {
            return self.write(news, onlooker, form).await;
        }
        let mut letters = news.letters.0.lock().await;
        match &mut letters[form as usize] {
            Some((written, letter)) if onlooker.now < *written + FRESH_FOR => Ok(letter.clone()),
            kept => Ok(kept
                .insert((onlooker.now, self.write(news, onlooker, form).await?))
                .1
                .clone()),
        }
    }

    async fn write(&self, news: &News, onlooker: Onlooker, form: Telling) -> ApiResult<Bytes> {
        if news.document.is_small() {
            return Ok(letter(&news.document.tell(&self.room.id, onlooker, form)));
        }
        let (room, document) = (self.room.clone(), news.document.clone());
        Ok(spawn_blocking(move || letter(&document.tell(&room.id, onlooker, form))).await?)
    }
}
