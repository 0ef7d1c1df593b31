//! Games as lists of numbered events, and the people who play them, in SQLite or PostgreSQL.
//!
//! Reads are single statements on a pool. Every write joins one queue, which a thread of the
//! store's own commits in groups; that thread also keeps the uptime and hears other servers.

mod adaptive;
mod background;
pub mod backup;
mod catalogue;
mod checkpoint;
mod failure;
mod games;
mod heartbeat;
mod link;
mod listener;
mod lists;
mod location;
mod notice;
mod people;
mod queue;
mod schema;
mod search;
mod sql;
mod statement;
mod sweep;
#[cfg(test)]
mod tests;
mod uptime;
mod writer;

use std::{
    sync::{Arc, Mutex, atomic::AtomicU64},
    time::Instant,
};

use tokio::sync::{Notify, broadcast};

use self::{
    background::Background, link::Pool, queue::Queue, statement::Statement, uptime::Uptime,
};
pub use self::{
    catalogue::{Lacking, Marking},
    games::{Origin, Stored, TokenHashes},
    location::Location,
    notice::Notice,
    people::Person,
    queue::Stats,
};
use crate::{StartError, secret};

/// How many notices a receiver may fall behind.
const NOTICES: usize = 8192;

#[derive(Clone)]
pub struct Store {
    readers: Pool,
    state: Arc<State>,
    background: Arc<Background>,
}

/// What the store's callers and its own thread both reach.
struct State {
    /// This process's name among the servers.
    name: String,
    is_shared: bool,
    queue: Queue,
    uptime: Mutex<Uptime>,
    notices: broadcast::Sender<Notice>,
    told: AtomicU64,
    beat_now: Notify,
    sweep_now: Notify,
}

impl State {
    fn with_uptime<T>(&self, act: impl FnOnce(&mut Uptime, Instant) -> T) -> T {
        let mut uptime = self.uptime.lock().expect("its arithmetic does not panic");
        act(&mut uptime, Instant::now())
    }
}

impl Store {
    /// Opens a SQLite file without claiming it, so that a test can have two stores on one.
    #[cfg(test)]
    pub async fn open(path: &std::path::Path) -> Result<Store, StartError> {
        Store::start(&Location::new(None, path.to_owned())?, None).await
    }

    pub async fn open_at(location: &Location) -> Result<Store, StartError> {
        Store::start(location, location.claim()?).await
    }

    async fn start(location: &Location, claim: Option<std::fs::File>) -> Result<Store, StartError> {
        schema::prepare(location).await?;
        let readers = Pool::new(location);
        let stored = heartbeat::stored_uptime(&readers).await;
        let stored = stored.map_err(|cause| location.unusable(cause))?;
        let (queue, writes) = Queue::new();
        let state = Arc::new(State {
            name: secret::generate()[..12].to_owned(),
            is_shared: location.file().is_none(),
            queue,
            uptime: Mutex::new(Uptime::new(stored, Instant::now())),
            notices: broadcast::Sender::new(NOTICES),
            told: AtomicU64::new(0),
            beat_now: Notify::new(),
            sweep_now: Notify::new(),
        });
        let background = Background::start(location, claim, &state, writes).await?;
        let sweeping = sweep::run(readers.clone(), state.clone());
        tokio::spawn(background.while_open(sweeping));
        Ok(Store {
            readers,
            state,
            background: Arc::new(background),
        })
    }

    /// Commits what is waiting, writes the uptime, and lets go of the database.
    pub async fn close(&self) {
        self.readers.close().await;
        self.background.stop().await;
    }

    pub async fn ping(&self) -> sqlx::Result<()> {
        let ping = Statement::new("SELECT id FROM games LIMIT 1");
        self.readers.rows(ping).await.map(drop)
    }

    /// The milliseconds that game clocks count: they pass only while a server can take moves.
    pub fn uptime(&self) -> u64 {
        self.state.with_uptime(Uptime::read)
    }

    /// Whether other servers may be using the same database.
    pub fn is_shared(&self) -> bool {
        self.state.is_shared
    }

    /// What other servers do from now on.
    pub fn notices(&self) -> broadcast::Receiver<Notice> {
        self.state.notices.subscribe()
    }

    /// Passes a short text to the other servers, in order, if nothing goes wrong.
    pub fn tell(&self, text: String) {
        self.state.tell(&text);
    }

    pub fn stats(&self) -> Stats {
        self.state.queue.stats()
    }
}
