//! The few pictures that are held for a page to fetch. None reaches the disk.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::body::Bytes;
use ranka_game::MAX_PICTURE_BYTES;

use crate::{
    error::{ApiError, ApiResult},
    limits::stated::{BYTES_OF_PICTURES, PICTURE_HOLD, PICTURES, PICTURES_OF_AN_OWNER},
    locked, secret,
};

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
        if let Some(oldest) = own.nth(PICTURES_OF_AN_OWNER - 1) {
            held.remove(oldest);
        }
        held.push_back(Held {
            id: id.clone(),
            owner: owner.to_owned(),
            bytes: bytes.into_boxed_slice().into(),
        });
        while held.len() > PICTURES
            || held.iter().map(|one| one.bytes.len()).sum::<usize>() > BYTES_OF_PICTURES
        {
            held.pop_front();
        }
        let (pictures, expiring) = (self.clone(), id.clone());
        tokio::spawn(async move {
            tokio::time::sleep(PICTURE_HOLD).await;
            pictures.held().retain(|one| one.id != expiring);
        });
        Ok(id)
    }

    pub fn find(&self, owners: &[&str], id: &str) -> Option<Bytes> {
        let is_it = |one: &&Held| one.id == id && owners.contains(&&*one.owner);
        self.held().iter().find(is_it).map(|one| one.bytes.clone())
    }

    fn held(&self) -> MutexGuard<'_, VecDeque<Held>> {
        locked(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_oldest_pictures_make_way() {
        let pictures = Arc::new(Pictures::default());
        let hold = |owner: &str, bytes| pictures.hold(owner, vec![0; bytes]).unwrap();
        let has = |owner, id: &str| pictures.find(&[owner], id).is_some();
        let other = hold("other", 1);
        let own: Vec<_> = (0..=PICTURES_OF_AN_OWNER).map(|_| hold("own", 1)).collect();
        assert!(!has("own", &own[0]) && has("own", &own[1]) && has("other", &other));
        let large = ["a", "b"].map(|owner| hold(owner, MAX_PICTURE_BYTES));
        assert!(!has("other", &other) && has("a", &large[0]));
        assert!(pictures.hold("c", vec![0; MAX_PICTURE_BYTES + 1]).is_err());
    }
}
