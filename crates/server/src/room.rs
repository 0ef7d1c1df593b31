//! One game in use: changes are committed one at a time, and only then shown to anyone.

use std::{sync::Arc, time::Duration};

use ranka_game::{
    Command, Damaged, Document, Event, Lens, Outcome,
    wire::{ErrorCode, Presence},
};
use tokio::{
    sync::{Mutex, watch},
    task::spawn_blocking,
};

use crate::{
    cameras::Tripod,
    engine::{Cancel, Engine, Thinker},
    error::{ApiError, ApiResult},
    online::{Attendance, Letters, Pointer, Throttle},
    queue::FairQueue,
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
    pub presence: Presence,
    pub pointer: Option<Pointer>,
    pub letters: Arc<Letters>,
}

pub struct Room {
    pub id: String,
    pub owner: String,
    pub token_hashes: TokenHashes,
    pub lens: Arc<Mutex<Lens>>,
    pub tripod: Arc<Mutex<Tripod>>,
    pub attendance: Attendance,
    pub throttle: Throttle,
    pub store: Store,
    thinker: Thinker,
    news: watch::Sender<News>,
    /// Held through each change. It guards the handle of the engine's present job.
    job: Mutex<Cancel>,
}

/// A command whose working out takes time, with the queue and the owner's line that it waits in.
struct Heavy {
    command: Arc<Command>,
    queue: FairQueue,
    line: String,
}

impl Room {
    pub async fn load(id: &str, store: &Store, engine: &Engine) -> ApiResult<Arc<Room>> {
        let stored = store.load(id).await?.ok_or_else(ApiError::no_such_game)?;
        let (events, file) = (stored.events, stored.file);
        let document = spawn_blocking(move || Document::replay(&Event::parse_all(&events)?, file));
        let document = Arc::new(document.await??);
        let job = Cancel::default();
        let room = Arc::new(Room {
            id: id.to_owned(),
            token_hashes: stored.token_hashes,
            lens: Arc::default(),
            tripod: Arc::default(),
            attendance: Attendance::default(),
            throttle: Throttle::default(),
            store: store.clone(),
            thinker: engine.thinker(&stored.owner),
            owner: stored.owner,
            news: watch::Sender::new(News {
                document,
                trouble: None,
                deleted: false,
                presence: Presence::default(),
                pointer: None,
                letters: Arc::default(),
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
        // Taken now, so that no clock is charged for the wait for the lock.
        let now = self.store.uptime();
        // In a task of its own, so that a client that hangs up cannot stop it half way.
        tokio::spawn(async move {
            self.commit(&mut *self.job.lock().await, &command, now, None)
                .await
        })
        .await?
    }

    /// Like [`submit`](Room::submit), with the work done in a queue.
    pub async fn submit_in(
        self: Arc<Self>,
        (queue, line): (&FairQueue, &str),
        command: Command,
    ) -> ApiResult<u32> {
        let heavy = Heavy {
            command: Arc::new(command),
            queue: queue.clone(),
            line: line.to_owned(),
        };
        tokio::spawn(async move {
            let (job, now) = (&mut *self.job.lock().await, self.store.uptime());
            self.commit(job, &heavy.command, now, Some(&heavy)).await
        })
        .await?
    }

    /// Deletes the game if it is in this state, and returns whether it was.
    pub async fn delete_if(self: Arc<Self>, is_due: fn(&Document) -> bool) -> ApiResult<bool> {
        let delete = async move {
            let job = self.job.lock().await;
            if !is_due(&self.document()) {
                return Ok(false);
            }
            self.store.delete(&self.id).await?;
            self.publish_deletion(&job);
            Ok(true)
        };
        tokio::spawn(delete).await?
    }

    /// Takes in what other servers have committed.
    pub async fn catch_up(self: &Arc<Self>) -> ApiResult<()> {
        let seq = self.document().seq();
        // Most often there is nothing, and finding that out need not hold up a move.
        if self
            .store
            .events_after(&self.id, seq)
            .await?
            .is_none_or(|events| !events.is_empty())
        {
            self.read_on(&mut *self.job.lock().await).await?;
        }
        Ok(())
    }

    async fn read_on(self: &Arc<Self>, job: &mut Cancel) -> ApiResult<()> {
        let document = self.document();
        let Some(stored) = self.store.events_after(&self.id, document.seq()).await? else {
            self.publish_deletion(job);
            return Err(ApiError::no_such_game());
        };
        if stored.is_empty() {
            return Ok(());
        }
        let is_small = document.is_small();
        let read = move || {
            let (mut document, events) = (Document::clone(&document), Event::parse_all(&stored)?);
            events.iter().try_for_each(|event| document.apply(event))?;
            document.settle();
            Ok::<_, Damaged>((document, events))
        };
        let (document, events) = match is_small {
            true => read()?,
            false => spawn_blocking(read).await??,
        };
        self.publish(document, &events, job);
        Ok(())
    }

    async fn commit(
        self: &Arc<Self>,
        job: &mut Cancel,
        command: &Command,
        now: u64,
        heavy: Option<&Heavy>,
    ) -> ApiResult<u32> {
        loop {
            let document = self.document();
            let outcome = match heavy {
                None => document.work_out(command, now),
                Some(Heavy {
                    command,
                    queue,
                    line,
                }) => {
                    let (document, command) = (document.clone(), command.clone());
                    queue
                        .run(line, move || document.work_out(&command, now))
                        .await?
                }
            };
            let (event, next) = match outcome? {
                Outcome::New(event, next) => (event, next),
                Outcome::Done(seq) => return Ok(seq),
            };
            if self.store.append(&self.id, &event, &next).await? {
                self.publish(next, &[event], job);
                return Ok(document.seq() + 1);
            }
            // The store is ahead: another server was first, or a commit that seemed to fail did not.
            let present_job = job.clone();
            self.read_on(job).await?;
            if self.document().seq() == document.seq() {
                return Err(Damaged::by("its events are misnumbered").into());
            }
            if matches!(command, Command::Engine(_)) && present_job.is_cancelled() {
                return Ok(self.document().seq());
            }
        }
    }

    fn publish(self: &Arc<Self>, document: Document, events: &[Event], job: &mut Cancel) {
        self.news.send_modify(|news| {
            news.pointer
                .take_if(|_| news.document.is_presented() && !document.is_presented());
            (news.document, news.trouble, news.letters) =
                (Arc::new(document), None, Arc::default());
        });
        if !events.iter().all(Event::is_aside) {
            self.restart_engine(job);
        }
    }

    fn publish_deletion(&self, job: &Cancel) {
        job.cancel();
        self.news.send_modify(|news| news.deleted = true);
    }

    pub fn publish_presence(&self, presence: Presence) {
        self.news
            .send_if_modified(|news| std::mem::replace(&mut news.presence, presence) != presence);
    }

    /// Of two pointers the later one holds, in whichever order they come.
    pub fn publish_pointer(&self, pointer: Pointer) {
        self.news.send_if_modified(|news| {
            let is_later = news.pointer < Some(pointer);
            news.pointer = news.pointer.max(Some(pointer));
            is_later
        });
    }

    pub fn pointer(&self) -> Option<Pointer> {
        self.news.borrow().pointer
    }

    fn restart_engine(self: &Arc<Self>, job: &mut Cancel) {
        std::mem::take(job).cancel();
        self.start_engine(job.clone());
    }

    fn start_engine(self: &Arc<Self>, cancel: Cancel) {
        let (mut room, document) = (self.clone(), self.document());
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
                // A broken program is started again only while somebody waits for its move.
                let (left, _held) = (
                    Arc::downgrade(&room),
                    (error.code != ErrorCode::EngineFailed).then_some(room),
                );
                tokio::time::sleep(pause).await;
                let Some(again) = left.upgrade() else { return };
                room = again;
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
            self.commit(
                &mut job,
                &Command::Engine(answer),
                self.store.uptime(),
                None,
            )
            .await?;
        }
        Ok(())
    }
}
