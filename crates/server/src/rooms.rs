//! Finds the room of a game, loading it when nobody is using it yet.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::{Arc, Weak},
};

use ranka_game::{
    Document, Event,
    wire::{Created, Kind, Sides},
};
use ranka_rules::ByColour;
use tokio::sync::Mutex;

use crate::{
    engine::Engine,
    error::{ApiError, ApiResult},
    room::Room,
    secret,
    store::Store,
};

/// A shard stays locked while a game loads, so that no game ever has two rooms.
const SHARDS: usize = 256;

pub struct Rooms {
    store: Store,
    engine: Engine,
    hasher: RandomState,
    shards: Vec<Mutex<HashMap<String, Weak<Room>>>>,
}

impl Rooms {
    pub fn new(store: Store, engine: Engine) -> Rooms {
        let shards = (0..SHARDS).map(|_| Mutex::default()).collect();
        Rooms {
            store,
            engine,
            hasher: RandomState::new(),
            shards,
        }
    }

    /// Stores a new document under a new id, with a token for each person's seat.
    pub async fn create(
        &self,
        owner: &str,
        document: &Document,
        first: &Event,
    ) -> ApiResult<Created> {
        let id = secret::generate();
        let is_played_here = document.summary().kind == Kind::Game;
        let tokens = ByColour::from_fn(|colour| {
            (is_played_here && document.people()[colour]).then(secret::generate)
        });
        let hashes = ByColour::from_fn(|colour| tokens[colour].as_deref().map(secret::hash));
        self.store
            .create(&id, owner, &hashes, document, first)
            .await?;
        if document.job().is_some() {
            self.wake(&id).await;
        }
        Ok(Created {
            id,
            seats: Sides::from(tokens),
        })
    }

    /// A game's room. It lives while a request, a socket or the engine holds it.
    pub async fn get(&self, id: &str) -> ApiResult<Arc<Room>> {
        if !secret::is_well_formed(id) {
            return Err(ApiError::no_such_game());
        }
        let mut shard = self.shards[self.hasher.hash_one(id) as usize % SHARDS]
            .lock()
            .await;
        let room = match shard.get(id).and_then(Weak::upgrade) {
            Some(room) => room,
            None => {
                let room = Room::load(id, &self.store, &self.engine).await?;
                shard.retain(|_, room| room.strong_count() > 0);
                shard.insert(id.to_owned(), Arc::downgrade(&room));
                room
            }
        };
        if room.is_deleted() {
            Err(ApiError::no_such_game())
        } else {
            Ok(room)
        }
    }

    /// Sets the engine to work on every game that was waiting for it when the server stopped.
    pub async fn resume_engine_turns(&self) {
        match self.store.awaiting_engine().await {
            Ok(ids) => {
                for id in ids {
                    self.wake(&id).await;
                }
            }
            Err(error) => tracing::error!("cannot look for the engine's turns: {error}"),
        }
    }

    /// Loading a room starts its engine. If that fails now, the next look at the game tries again.
    async fn wake(&self, id: &str) {
        if let Err(error) = self.get(id).await {
            tracing::warn!("the engine cannot take its turn: {error}");
        }
    }
}
