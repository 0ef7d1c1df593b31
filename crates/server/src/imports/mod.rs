//! Brings records into a library without doubling any, and takes them out again.

mod export;
mod run;

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use ranka_game::{
    library::Arrival,
    wire::{ImportProgress, Opened},
};
use ranka_service::arriving::{self, Files};
use tokio::sync::{Mutex, MutexGuard};

use crate::{
    App, Server, StartError,
    error::{ApiError, ApiResult},
    identity::HOST,
    limits::stated,
    peer::Peer,
    queue::FairQueue,
    secret,
    stop::Signals,
    store::{Lacking, Marking, Origin},
};

const TURNS: usize = 64;
const MARKED_AT_ONCE: u32 = 64;

pub struct Imports {
    pub queue: FairQueue,
    /// One is held from looking for a game to adding it, so that two imports cannot both add it.
    turns: [Mutex<()>; TURNS],
    hasher: RandomState,
}

impl Imports {
    pub fn new() -> Imports {
        Imports {
            queue: FairQueue::new(&stated::IMPORT_QUEUE),
            turns: std::array::from_fn(|_| Mutex::default()),
            hasher: RandomState::new(),
        }
    }

    async fn turn_of(&self, owner: &str) -> MutexGuard<'_, ()> {
        let index = self.hasher.hash_one(owner) as usize % TURNS;
        self.turns[index].lock().await
    }
}

/// One person's library.
#[derive(Clone)]
pub struct Shelf {
    pub app: Arc<App>,
    /// Whose games it holds. What is added is the first one's.
    pub owners: Vec<String>,
    /// Whose share of the queues its work takes.
    pub line: String,
    /// For a guest, the address that is counted against the limits.
    pub guest: Option<Peer>,
}

impl Shelf {
    pub fn owners(&self) -> Vec<&str> {
        self.owners.iter().map(String::as_str).collect()
    }

    /// Brings the rows that lack something up to their events.
    pub async fn catch_up(&self, lacking: Lacking) -> ApiResult<()> {
        let (store, owners, mut seen) = (&self.app.store, self.owners(), HashSet::new());
        loop {
            let mut games = store.unmarked(&owners, lacking, MARKED_AT_ONCE).await?;
            // A game that is being played may fall behind again at once.
            games.retain(|game| seen.insert(game.summary.id.clone()));
            if games.is_empty() {
                return Ok(());
            }
            for game in &mut games {
                self.read_marks(game).await?;
            }
            store.mark(&games).await?;
        }
    }

    async fn read_marks(&self, game: &mut Marking) -> ApiResult<()> {
        let Some(stored) = self.app.store.load(&game.summary.id).await? else {
            return Ok(());
        };
        let read = move || stored.replay()?.catalogued();
        match self.app.views.run(&self.line, read).await? {
            Ok(mut entry) => {
                entry.summary.id = std::mem::take(&mut game.summary.id);
                (game.summary, game.marks) =
                    (entry.summary, Some((entry.marks, entry.first_digest)));
            }
            Err(damaged) => tracing::warn!("a game cannot be catalogued: {damaged}"),
        }
        Ok(())
    }

    /// Adds a record unless it is there already, and gives the one to show. Nothing is replaced.
    pub async fn open(&self, arrival: Arrival) -> ApiResult<Opened> {
        let App {
            store,
            imports,
            limits,
            ..
        } = &*self.app;
        let owner = &self.owners[0];
        self.catch_up(Lacking::Marks).await?;
        let _turn = imports.turn_of(owner).await;
        let kept = store.alike(&self.owners(), &[arrival.entry.marks]).await?;
        let (opened, new) = arriving::open(arrival, kept, secret::generate());
        if let Some(arrival) = new {
            if let Some(peer) = &self.guest {
                limits.admit_game(store, peer, owner).await?;
            }
            store.add_records(Origin::now(owner), &[arrival]).await?;
        }
        Ok(opened)
    }
}

fn unkept(error: ApiError) -> StartError {
    StartError::Keep(error.to_string())
}

impl Server {
    fn hosts_shelf(&self) -> Shelf {
        Shelf {
            app: self.app.clone(),
            owners: vec![HOST.to_owned()],
            line: HOST.to_owned(),
            guest: None,
        }
    }

    /// Adds a record to the host's library, unless it is there already.
    pub fn open(&self, arrival: Arrival) -> Result<Opened, StartError> {
        let shelf = self.hosts_shelf();
        self.runtime.block_on(shelf.open(arrival)).map_err(unkept)
    }

    /// Imports into the host's library, until that is done or the process is asked to stop.
    pub fn import(
        &self,
        files: Files,
        mut tell: impl FnMut(ImportProgress),
    ) -> Result<(), StartError> {
        self.runtime.block_on(async {
            let ticket = self.app.imports.queue.join(HOST, 0).map_err(unkept)?;
            let (mut news, mut signals) = (self.hosts_shelf().import(ticket, files), Signals::new()?);
            loop {
                tokio::select! {
                    progress = news.recv() => match progress {
                        Some(progress) => tell(progress),
                        None => return Ok(()),
                    },
                    () = signals.next() => {
                        return Err(StartError::Keep("stopped; import it again to add the rest".into()));
                    }
                }
            }
        })
    }
}
