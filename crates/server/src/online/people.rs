//! The people that a server knows: its hosts, and guests who gave a name.

use std::{
    collections::HashSet,
    sync::{PoisonError, RwLock, RwLockReadGuard},
};

use ranka_game::{
    Person,
    wire::{ErrorCode, Guest, Me, PersonView},
};
use tokio::sync::Mutex;

use super::gossip::Gossip;
use crate::{
    DataFolder, HostKey, StartError,
    error::{ApiError, ApiResult},
    identity::HOST,
    secret,
    store::{self, Store},
};

pub struct People {
    /// The database's public name. Cookies ignore ports, so their names carry it.
    pub site: String,
    store: Store,
    known: RwLock<Known>,
    /// Held through a refresh, so that an older one cannot overwrite a newer.
    refreshing: Mutex<()>,
}

/// What every request is checked against, and so is kept in memory.
#[derive(Default)]
struct Known {
    /// The hashes of each server's key and of its cookie. Any of them makes a host on all.
    hosts: Vec<(String, String)>,
    removed: HashSet<String>,
}

/// A public name for someone, from which their id cannot be found.
fn handle(owner: &str) -> String {
    secret::hash(&format!("handle {owner}"))[..16].to_owned()
}

impl People {
    pub async fn load(
        store: &Store,
        key: &HostKey,
        folder: &DataFolder,
    ) -> Result<People, StartError> {
        let (folder_id, key_hash, cookie_hash) = (
            folder.id()?,
            secret::hash(key.reveal()),
            secret::hash(&key.cookie()),
        );
        let load = async {
            store
                .register_host(&folder_id, &key_hash, &cookie_hash)
                .await?;
            let people = People {
                site: store.site(&key.instance()).await?,
                store: store.clone(),
                known: RwLock::default(),
                refreshing: Mutex::default(),
            };
            people.refresh().await.map(|()| people)
        };
        load.await
            .map_err(|error| StartError::Store(format!("the database cannot be used: {error}")))
    }

    pub async fn refresh(&self) -> sqlx::Result<()> {
        let _alone = self.refreshing.lock().await;
        let known = Known {
            hosts: self.store.host_hashes().await?,
            removed: self.store.removed().await?.into_iter().collect(),
        };
        *self.known.write().unwrap_or_else(PoisonError::into_inner) = known;
        Ok(())
    }

    fn known(&self) -> RwLockReadGuard<'_, Known> {
        self.known.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_host_key(&self, hash: &str) -> bool {
        self.known().hosts.iter().any(|(key, _)| key == hash)
    }

    pub fn is_host_cookie(&self, hash: &str) -> bool {
        self.known().hosts.iter().any(|(_, cookie)| cookie == hash)
    }

    pub fn is_removed(&self, owner: &str) -> bool {
        self.known().removed.contains(owner)
    }

    pub async fn me(&self, owner: Option<&str>) -> ApiResult<Me> {
        let mut me = Me {
            person: PersonView::default(),
            host: owner == Some(HOST),
            removed: false,
        };
        if let Some(owner) = owner {
            me.person.handle = handle(owner);
            if let Some(stored) = self.store.person(owner).await? {
                Guest {
                    person: me.person,
                    removed: me.removed,
                    ..
                } = guest(stored);
            }
        }
        Ok(me)
    }

    /// Someone who is about to play or speak, and so needs a name.
    pub async fn named(&self, owner: Option<&str>) -> ApiResult<Person> {
        let PersonView { handle, name, rank } = self.me(owner).await?.person;
        let id = owner.filter(|_| !name.is_empty());
        let id = id.ok_or_else(|| ApiError::new(ErrorCode::NoName, "Give your name first."))?;
        Ok(Person {
            id: id.to_owned(),
            handle,
            name,
            rank,
        })
    }

    pub async fn name(&self, owner: &str, name: &str, rank: &str) -> ApiResult<()> {
        Ok(self
            .store
            .save_person(owner, &handle(owner), name, rank)
            .await?)
    }

    pub async fn guests(&self, most: u32) -> ApiResult<Vec<Guest>> {
        Ok(self
            .store
            .guests(most)
            .await?
            .into_iter()
            .map(guest)
            .collect())
    }

    /// Shuts a guest out or lets them back, and gives their id.
    pub async fn set_removed(
        &self,
        guests_handle: &str,
        removed: bool,
    ) -> ApiResult<(String, Guest)> {
        let no_such_guest = || ApiError::new(ErrorCode::NotFound, "There is no such guest.");
        if guests_handle == handle(HOST)
            || !guests_handle.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            return Err(no_such_guest());
        }
        let stored = self
            .store
            .set_removed(guests_handle, removed)
            .await?
            .ok_or_else(no_such_guest)?;
        Gossip::People.tell(&self.store);
        self.refresh().await?;
        Ok((stored.owner.clone(), guest(stored)))
    }
}

fn guest(stored: store::Person) -> Guest {
    Guest {
        person: PersonView {
            handle: stored.handle,
            name: stored.name,
            rank: stored.rank,
        },
        removed: stored.removed,
        created_at: stored.created_at,
    }
}
