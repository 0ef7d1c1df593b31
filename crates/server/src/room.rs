//! One game in use: changes are committed one at a time, and only then shown to anyone.

use std::{sync::Arc, time::Duration};

use ranka_game::{Command, Damaged, Document, Event, Lens, Verdict};
use tokio::{
    sync::{Mutex, watch},
    task::spawn_blocking,
};

use crate::{
    cameras::Tripod,
    engine::{Cancel, Engine, Thinker},
    error::{ApiError, ApiResult},
    store::{Store, TokenHashes},
};

const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(30);

/// The latest of a room, for whoever watches it.
#[derive(Clone)]
pub struct News {
    pub document: Arc<Document>,
    /// Why the engine's last try came to nothing.
    pub trouble: Option<String>,
    pub deleted: bool,
}

pub struct Room {
    pub id: String,
    pub owner: String,
    pub token_hashes: TokenHashes,
    pub lens: Arc<Mutex<Lens>>,
    pub tripod: Arc<Mutex<Tripod>>,
    store: Store,
    thinker: Thinker,
    news: watch::Sender<News>,
    /// Held through each change. It guards the handle of the engine's present job.
    job: Mutex<Cancel>,
}

async fn replay(events: Vec<String>, file: Option<Vec<u8>>) -> ApiResult<Arc<Document>> {
    let replay = move || {
        let events = events
            .iter()
            .map(|json| serde_json::from_str(json).map_err(Damaged::by));
        Document::replay(&events.collect::<Result<Vec<Event>, _>>()?, file)
    };
    Ok(Arc::new(spawn_blocking(replay).await??))
}

impl Room {
    pub async fn load(id: &str, store: &Store, engine: &Engine) -> ApiResult<Arc<Room>> {
        let stored = store.load(id).await?.ok_or_else(ApiError::no_such_game)?;
        let document = replay(stored.events, stored.file).await?;
        let job = Cancel::default();
        let room = Arc::new(Room {
            id: id.to_owned(),
            token_hashes: stored.token_hashes,
            lens: Arc::default(),
            tripod: Arc::default(),
            store: store.clone(),
            thinker: engine.thinker(&stored.owner),
            owner: stored.owner,
            news: watch::Sender::new(News {
                document,
                trouble: None,
                deleted: false,
            }),
            job: Mutex::new(job.clone()),
        });
        room.start_engine(job);
        Ok(room)
    }

    pub fn document(&self) -> Arc<Document> {
        self.news.borrow().document.clone()
    }

    pub fn is_deleted(&self) -> bool {
        self.news.borrow().deleted
    }

    pub fn watch(&self) -> watch::Receiver<News> {
        self.news.subscribe()
    }

    /// Carries out a command, and returns its event's number once that is committed.
    pub async fn submit(self: Arc<Self>, command: Command) -> ApiResult<u32> {
        // In a task of its own, so that a client that hangs up cannot stop it half way.
        tokio::spawn(async move { self.commit(&mut *self.job.lock().await, &command).await })
            .await?
    }

    pub async fn delete(self: Arc<Self>) -> ApiResult<()> {
        let delete = async move {
            let job = self.job.lock().await;
            self.store.delete(&self.id).await?;
            job.cancel();
            self.news.send_modify(|news| news.deleted = true);
            Ok(())
        };
        tokio::spawn(delete).await?
    }

    async fn commit(self: &Arc<Self>, job: &mut Cancel, command: &Command) -> ApiResult<u32> {
        loop {
            let document = self.document();
            let event = match document.decide(command, 0)? {
                Verdict::New(event) => event,
                Verdict::Done(seq) => return Ok(seq),
            };
            let mut next = Document::clone(&document);
            next.apply(&event)?;
            if self.store.append(&self.id, &event, &next).await? {
                let seq = next.seq();
                self.publish(Arc::new(next));
                if !matches!(event, Event::Renamed { .. }) {
                    self.restart_engine(job);
                }
                return Ok(seq);
            }
            // The store is ahead, as after a commit that was reported to have failed.
            let stored = self
                .store
                .load(&self.id)
                .await?
                .ok_or_else(ApiError::no_such_game)?;
            let latest = replay(stored.events, stored.file).await?;
            if latest.seq() == document.seq() {
                return Err(Damaged::by("its events are misnumbered").into());
            }
            self.publish(latest);
            self.restart_engine(job);
            if matches!(command, Command::Engine(_)) {
                return Ok(self.document().seq());
            }
        }
    }

    fn publish(&self, document: Arc<Document>) {
        self.news
            .send_modify(|news| (news.document, news.trouble) = (document, None));
    }

    fn restart_engine(self: &Arc<Self>, job: &mut Cancel) {
        std::mem::take(job).cancel();
        self.start_engine(job.clone());
    }

    fn start_engine(self: &Arc<Self>, cancel: Cancel) {
        let (room, document) = (self.clone(), self.document());
        if document.job().is_none() {
            return;
        }
        tokio::spawn(async move {
            let mut pause = FIRST_RETRY;
            while let Err(error) = room.take_turn(&document, &cancel).await {
                if cancel.is_cancelled() {
                    return;
                }
                let trouble = format!("The computer could not move, and will try again. {error}");
                tracing::warn!("{trouble}");
                room.news.send_modify(|news| news.trouble = Some(trouble));
                tokio::time::sleep(pause).await;
                pause = LONGEST_RETRY.min(pause * 2);
            }
        });
    }

    async fn take_turn(
        self: &Arc<Self>,
        document: &Arc<Document>,
        cancel: &Cancel,
    ) -> ApiResult<()> {
        let Some(answer) = self
            .thinker
            .answer(document.clone(), cancel.clone())
            .await?
        else {
            return Ok(());
        };
        let mut job = self.job.lock().await;
        // Jobs are cancelled under this lock, so one that is not still has its position.
        if !cancel.is_cancelled() {
            self.commit(&mut job, &Command::Engine(answer)).await?;
        }
        Ok(())
    }
}
