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

type Shard = Mutex<HashMap<String, Weak<Room>>>;

pub struct Rooms {
    store: Store,
    engine: Engine,
    hasher: RandomState,
    shards: Vec<Shard>,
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

    /// Stores a new document under a new id, with a token for each person's seat unless the game
    /// is online, where seats belong to people.
    pub async fn create(
        &self,
        owner: &str,
        document: &Document,
        first: &Event,
    ) -> ApiResult<Created> {
        let id = secret::generate();
        let is_played_here = document.summary().kind == Kind::Game && !document.is_online();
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
        let mut shard = self.shard(id).lock().await;
        let Some(room) = shard.get(id).and_then(Weak::upgrade) else {
            let room = Room::load(id, &self.store, &self.engine).await?;
            shard.retain(|_, room| room.strong_count() > 0);
            shard.insert(id.to_owned(), Arc::downgrade(&room));
            return Ok(room);
        };
        drop(shard);
        // The caller's last request may have gone to another server, whose notice is on its way.
        if self.store.is_shared() {
            room.catch_up().await?;
        }
        if room.is_deleted() {
            return Err(ApiError::no_such_game());
        }
        Ok(room)
    }

    fn shard(&self, id: &str) -> &Shard {
        &self.shards[self.hasher.hash_one(id) as usize % SHARDS]
    }

    /// A game's room, if it is in memory.
    pub async fn in_use(&self, id: &str) -> Option<Arc<Room>> {
        self.shard(id).lock().await.get(id)?.upgrade()
    }

    pub async fn all_in_use(&self) -> Vec<Arc<Room>> {
        let mut rooms = Vec::new();
        for shard in &self.shards {
            rooms.extend(shard.lock().await.values().filter_map(Weak::upgrade));
        }
        rooms
    }

    pub async fn count(&self) -> usize {
        self.all_in_use().await.len()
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
