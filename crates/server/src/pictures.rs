//! The queue in which pictures wait to be read, and the few that are held for a page to fetch.
//! None reaches the disk.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use axum::body::Bytes;
use ranka_game::{MAX_PICTURE_BYTES, wire::ErrorCode};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task::spawn_blocking,
};

use crate::{
    error::{ApiError, ApiResult},
    secret,
};

/// Of the pictures that are arriving or waiting in one queue.
const MAX_WAITING_MIB: usize = 256;
/// What even a small one counts as, which bounds their number too.
const LEAST_MIB: usize = 8;

const MAX_HELD: usize = 32;
const MAX_HELD_OF_AN_OWNER: usize = 4;
const MAX_HELD_BYTES: usize = 2 * MAX_PICTURE_BYTES;
const HOLD: Duration = Duration::from_secs(600);

/// Works on one picture at a time, in the order they came, so that only one is ever decoded.
pub struct Queue {
    space: Arc<Semaphore>,
    worker: Arc<Semaphore>,
}

/// Room in a queue for one picture.
pub struct Ticket {
    _space: OwnedSemaphorePermit,
    worker: Arc<Semaphore>,
}

impl Queue {
    pub fn new() -> Queue {
        Queue {
            space: Arc::new(Semaphore::new(MAX_WAITING_MIB)),
            worker: Arc::new(Semaphore::new(1)),
        }
    }

    /// Makes room for so many bytes, or says that there is none now.
    pub fn join(&self, bytes: usize) -> ApiResult<Ticket> {
        let mebibytes = bytes.div_ceil(1 << 20).clamp(LEAST_MIB, MAX_WAITING_MIB);
        let space = self.space.clone().try_acquire_many_owned(mebibytes as u32);
        let message = "Too many pictures are being read at once. Try again in a moment.";
        Ok(Ticket {
            _space: space.map_err(|_| ApiError::new(ErrorCode::Busy, message))?,
            worker: self.worker.clone(),
        })
    }
}

impl Ticket {
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> ApiResult<T> {
        let worker = self.worker.clone().acquire_owned().await;
        let work = move || {
            // Held by the thread, which may outlast the request.
            let _held = (self, worker);
            job()
        };
        Ok(spawn_blocking(work).await?)
    }
}

struct Held {
    id: String,
    owner: String,
    bytes: Bytes,
}

/// The newest comes last.
#[derive(Default)]
pub struct Pictures(Mutex<VecDeque<Held>>);

impl Pictures {
    /// Holds a picture for a while, and returns its id.
    pub fn hold(self: &Arc<Self>, owner: &str, bytes: Vec<u8>) -> ApiResult<String> {
        if bytes.len() > MAX_PICTURE_BYTES {
            return Err(ApiError::too_large(MAX_PICTURE_BYTES));
        }
        let (id, mut held) = (secret::generate(), self.held());
        let mut own = (0..held.len()).rev().filter(|&at| held[at].owner == owner);
        if let Some(oldest) = own.nth(MAX_HELD_OF_AN_OWNER - 1) {
            held.remove(oldest);
        }
        held.push_back(Held {
            id: id.clone(),
            owner: owner.to_owned(),
            bytes: bytes.into_boxed_slice().into(),
        });
        while held.len() > MAX_HELD
            || held.iter().map(|one| one.bytes.len()).sum::<usize>() > MAX_HELD_BYTES
        {
            held.pop_front();
        }
        let (pictures, expiring) = (self.clone(), id.clone());
        tokio::spawn(async move {
            tokio::time::sleep(HOLD).await;
            pictures.held().retain(|one| one.id != expiring);
        });
        Ok(id)
    }

    pub fn find(&self, owners: &[&str], id: &str) -> Option<Bytes> {
        let is_it = |one: &&Held| one.id == id && owners.contains(&&*one.owner);
        self.held().iter().find(is_it).map(|one| one.bytes.clone())
    }

    fn held(&self) -> MutexGuard<'_, VecDeque<Held>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_until_a_picture_is_done() {
        let queue = Queue::new();
        let mut tickets: Vec<_> = (0..MAX_WAITING_MIB / LEAST_MIB)
            .map(|_| queue.join(1).unwrap())
            .collect();
        assert_eq!(
            queue.join(1).err().map(|error| error.code),
            Some(ErrorCode::Busy)
        );
        assert_eq!(tickets.pop().unwrap().run(|| 7).await.unwrap(), 7);
        assert!(queue.join(MAX_PICTURE_BYTES).is_err() && queue.join(1).is_ok());
    }

    #[tokio::test]
    async fn the_oldest_pictures_make_way() {
        let pictures = Arc::new(Pictures::default());
        let hold = |owner: &str, bytes| pictures.hold(owner, vec![0; bytes]).unwrap();
        let has = |owner, id: &str| pictures.find(&[owner], id).is_some();
        let other = hold("other", 1);
        let own: Vec<_> = (0..=MAX_HELD_OF_AN_OWNER).map(|_| hold("own", 1)).collect();
        assert!(!has("own", &own[0]) && has("own", &own[1]) && has("other", &other));
        let large = ["a", "b"].map(|owner| hold(owner, MAX_PICTURE_BYTES));
        assert!(!has("other", &other) && has("a", &large[0]));
        assert!(pictures.hold("c", vec![0; MAX_PICTURE_BYTES + 1]).is_err());
    }
}
