//! The bounded line in which writes wait for the next commit.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::sync::{
    OwnedSemaphorePermit, Semaphore,
    mpsc::{self, error::TrySendError},
    oneshot,
};

use super::{failure::Failure, statement::Statement};

pub const MOST_WAITING: usize = 16_384;

/// A write of more bytes is heavy. One of those waits at a time, so no commit is a long one.
const LIGHT: usize = 32 << 10;

/// Statements that succeed or fail together.
pub struct Write {
    /// What it locks. Commits go in the order of their keys, so servers never wait in a ring.
    pub key: String,
    pub statements: Vec<Statement>,
    /// The store's own doing, which its figures leave out.
    pub is_chore: bool,
}

impl Write {
    pub fn new(key: impl Into<String>, statements: impl IntoIterator<Item = Statement>) -> Write {
        Write {
            key: key.into(),
            statements: statements.into_iter().collect(),
            is_chore: false,
        }
    }

    pub fn chore(key: impl Into<String>, statements: impl IntoIterator<Item = Statement>) -> Write {
        Write {
            is_chore: true,
            ..Write::new(key, statements)
        }
    }

    pub fn size(&self) -> usize {
        self.statements.iter().map(Statement::size).sum()
    }
}

/// How many rows the first statement changed.
pub type Outcome = Result<u64, Failure>;

pub struct Waiting {
    pub write: Write,
    reply: oneshot::Sender<Outcome>,
    _heavy: Option<OwnedSemaphorePermit>,
}

/// Counts since the start, for `/metrics`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub commits: u64,
    pub writes: u64,
    pub failures: u64,
    /// How many writes are waiting now.
    pub queued: u64,
    pub commit_seconds: f64,
}

pub struct Queue {
    line: mpsc::Sender<Waiting>,
    heavy: Arc<Semaphore>,
    commits: AtomicU64,
    writes: AtomicU64,
    failures: AtomicU64,
    commit_microseconds: AtomicU64,
}

impl Queue {
    pub fn new() -> (Queue, mpsc::Receiver<Waiting>) {
        let (line, waiting) = mpsc::channel(MOST_WAITING);
        let queue = Queue {
            line,
            heavy: Arc::new(Semaphore::new(1)),
            commits: AtomicU64::new(0),
            writes: AtomicU64::new(0),
            failures: AtomicU64::new(0),
            commit_microseconds: AtomicU64::new(0),
        };
        (queue, waiting)
    }

    /// Returns how many rows the first statement changed, once that is durable. A write that has
    /// joined the line is carried out whole, whether or not anyone still waits for it.
    pub async fn commit(&self, write: Write) -> sqlx::Result<u64> {
        let heavy = match write.size() > LIGHT {
            true => self.heavy.clone().acquire_owned().await.ok(),
            false => None,
        };
        let outcome = self.join(write, heavy)?.await;
        Ok(outcome.map_err(|_| sqlx::Error::WorkerCrashed)??)
    }

    /// For a light write that may be lost.
    pub fn post(&self, write: Write) {
        let _ = self.join(write, None);
    }

    fn join(
        &self,
        write: Write,
        heavy: Option<OwnedSemaphorePermit>,
    ) -> Result<oneshot::Receiver<Outcome>, Failure> {
        let (reply, outcome) = oneshot::channel();
        let waiting = Waiting {
            write,
            reply,
            _heavy: heavy,
        };
        let (why, refused) = match self.line.try_send(waiting) {
            Ok(()) => return Ok(outcome),
            Err(TrySendError::Full(refused)) => ("the database cannot keep up", refused),
            Err(TrySendError::Closed(refused)) => ("the server is stopping", refused),
        };
        let counted = u64::from(!refused.write.is_chore);
        self.failures.fetch_add(counted, Relaxed);
        Err(Failure::unsaved(why))
    }

    pub fn answer(&self, waiting: Waiting, outcome: Outcome) {
        let count = match outcome {
            Ok(_) => &self.writes,
            Err(_) => &self.failures,
        };
        count.fetch_add(u64::from(!waiting.write.is_chore), Relaxed);
        let _ = waiting.reply.send(outcome);
    }

    pub fn count_commit(&self, took: Duration) {
        self.commits.fetch_add(1, Relaxed);
        let took = took.as_micros() as u64;
        self.commit_microseconds.fetch_add(took, Relaxed);
    }

    pub fn stats(&self) -> Stats {
        Stats {
            commits: self.commits.load(Relaxed),
            writes: self.writes.load(Relaxed),
            failures: self.failures.load(Relaxed),
            queued: (MOST_WAITING - self.line.capacity()) as u64,
            commit_seconds: self.commit_microseconds.load(Relaxed) as f64 / 1e6,
        }
    }
}
