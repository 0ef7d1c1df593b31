//! Copies SQLite's log into the database while commits go on, so that no move waits for it.

use std::{
    cell::Cell,
    fs::{File, OpenOptions},
    io,
    sync::Arc,
    time::Duration,
};

use tokio::{
    sync::{Mutex, MutexGuard, Notify},
    task::spawn_blocking,
    time::sleep,
};

use super::{failure, link::Link, location::Location, queue::Waiting};

const CHECKPOINT: &str = "PRAGMA wal_checkpoint(PASSIVE)";

/// About what the pages that one small write changes add to the log.
const BYTES_A_WRITE: usize = 16 << 10;
const LOG_BYTES: usize = 4 << 20;

/// A checkpoint's flush holds up the commits that meet it, and a rarer one takes little longer,
/// since it is mostly the same pages.
const REST: Duration = Duration::from_secs(2);

pub struct Checkpoints {
    /// None for PostgreSQL. Closing any handle drops the process's locks on a file, so this one
    /// must outlive the connections.
    file: Option<Arc<File>>,
    logged: Cell<usize>,
    wanted: Notify,
    turn: Mutex<()>,
}

impl Checkpoints {
    pub fn new(location: &Location) -> io::Result<Checkpoints> {
        let open = |path| OpenOptions::new().write(true).open(path).map(Arc::new);
        Ok(Checkpoints {
            file: location.file().map(open).transpose()?,
            logged: Cell::new(0),
            wanted: Notify::new(),
            turn: Mutex::new(()),
        })
    }

    /// To be held while the group is committed.
    pub async fn turn_for(&self, group: &[Waiting]) -> MutexGuard<'_, ()> {
        let sizes = group.iter().map(|waiting| waiting.write.size());
        let bytes: usize = sizes.map(|size| size + BYTES_A_WRITE).sum();
        self.logged.set(self.logged.get() + bytes);
        if self.logged.get() >= LOG_BYTES {
            self.request();
        }
        self.turn.lock().await
    }

    pub fn request(&self) {
        self.logged.set(0);
        self.wanted.notify_one();
    }

    /// Never ends. The connection is the caller's to close.
    pub async fn run(&self, location: &Location, link: &mut Option<Link>) {
        loop {
            self.wanted.notified().await;
            if let Some(file) = &self.file
                && let Err(error) = self.checkpoint(location, link, file).await
            {
                tracing::debug!("a checkpoint failed: {}", failure::detail(&error));
            }
            sleep(REST).await;
        }
    }

    async fn checkpoint(
        &self,
        location: &Location,
        link: &mut Option<Link>,
        file: &Arc<File>,
    ) -> sqlx::Result<()> {
        let link = match link {
            Some(link) => link,
            none => none.insert(Link::connect(location).await?),
        };
        // The second round has only what came during the first. SQLite itself flushes the
        // database only when it has caught up, which would leave all of that to the last.
        for _ in 0..2 {
            link.script(CHECKPOINT).await?;
            let file = file.clone();
            let flushed = spawn_blocking(move || file.sync_data()).await;
            flushed.map_err(io::Error::other)??;
        }
        // The log starts again from its beginning only once all of it has been copied.
        let _turn = self.turn.lock().await;
        link.script(CHECKPOINT).await
    }
}
