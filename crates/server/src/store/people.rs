//! The people who have given a name, and what tells hosts and cookies apart.

use super::{
    Store,
    queue::Write,
    statement::{Row, Statement},
};
use crate::{clock, identity::HOST};

macro_rules! people {
    ($rest:literal) => {
        concat!(
            "SELECT owner, handle, name, rank, removed, created_at FROM people ",
            $rest
        )
    };
}

const SAVE_PERSON: &str = "INSERT INTO people (owner, handle, name, rank, removed, created_at)
    VALUES ($1, $2, $3, $4, FALSE, $5)
    ON CONFLICT (owner) DO UPDATE SET handle = $2, name = $3, rank = $4";

/// Writes nothing if nothing is new, so that a server starts on a full disk.
const REGISTER_HOST: &str = "INSERT INTO hosts (folder_id, key_hash, cookie_hash)
    VALUES ($1, $2, $3)
    ON CONFLICT (folder_id) DO UPDATE SET key_hash = $2, cookie_hash = $3
        WHERE hosts.key_hash <> $2 OR hosts.cookie_hash <> $3";

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub owner: String,
    /// What others may know them by.
    pub handle: String,
    pub name: String,
    pub rank: String,
    pub removed: bool,
    /// Milliseconds since 1970.
    pub created_at: i64,
}

impl Store {
    pub async fn person(&self, owner: &str) -> sqlx::Result<Option<Person>> {
        let select = Statement::new(people!("WHERE owner = $1")).with(owner);
        Ok(self.people(select).await?.pop())
    }

    /// Adds or renames someone. Nobody comes back from removal this way.
    pub async fn save_person(
        &self,
        owner: &str,
        handle: &str,
        name: &str,
        rank: &str,
    ) -> sqlx::Result<()> {
        let save = Statement::new(SAVE_PERSON).with(owner).with(handle);
        let save = save.with(name).with(rank).with(clock::now());
        self.save(format!("person {owner}"), save).await
    }

    /// The newest first.
    pub async fn guests(&self, most: u32) -> sqlx::Result<Vec<Person>> {
        let select = people!("WHERE owner <> $1 ORDER BY created_at DESC LIMIT $2");
        let select = Statement::new(select).with(HOST).with(most);
        self.people(select).await
    }

    /// Returns the person as they now are, if there is one.
    pub async fn set_removed(&self, handle: &str, removed: bool) -> sqlx::Result<Option<Person>> {
        let select = Statement::new(people!("WHERE handle = $1")).with(handle);
        let Some(person) = self.people(select).await?.pop() else {
            return Ok(None);
        };
        let update = Statement::new("UPDATE people SET removed = $2 WHERE owner = $1");
        let update = update.with(person.owner.as_str()).with(removed);
        let key = format!("person {}", person.owner);
        self.save(key, update).await?;
        Ok(Some(Person { removed, ..person }))
    }

    /// The owners of those who have been removed.
    pub async fn removed(&self) -> sqlx::Result<Vec<String>> {
        let select = Statement::new("SELECT owner FROM people WHERE removed");
        self.readers.column(select).await
    }

    /// The name that cookies carry on every server of this database: the first one proposed.
    pub async fn site(&self, proposed: &str) -> sqlx::Result<String> {
        let insert = "INSERT INTO site (id, name) VALUES (1, $1) ON CONFLICT DO NOTHING";
        let insert = Statement::new(insert).with(proposed);
        self.save("site".to_owned(), insert).await?;
        let select = Statement::new("SELECT name FROM site");
        self.readers.value(select).await
    }

    /// Makes a data folder's key good on every server, in place of any that it had before.
    pub async fn register_host(
        &self,
        folder_id: &str,
        key_hash: &str,
        cookie_hash: &str,
    ) -> sqlx::Result<()> {
        let register = Statement::new(REGISTER_HOST).with(folder_id);
        let register = register.with(key_hash).with(cookie_hash);
        self.save(format!("host {folder_id}"), register).await
    }

    /// Each registered folder's key and cookie, hashed.
    pub async fn host_hashes(&self) -> sqlx::Result<Vec<(String, String)>> {
        let select = Statement::new("SELECT key_hash, cookie_hash FROM hosts");
        let hashes = |row: &Row| Ok((row.get("key_hash")?, row.get("cookie_hash")?));
        let rows = self.readers.rows(select).await?;
        rows.iter().map(hashes).collect()
    }

    async fn save(&self, key: String, statement: Statement) -> sqlx::Result<()> {
        let write = Write::new(key, [statement]);
        self.state.queue.commit(write).await.map(drop)
    }

    async fn people(&self, select: Statement) -> sqlx::Result<Vec<Person>> {
        let person = |row: &Row| {
            Ok(Person {
                owner: row.get("owner")?,
                handle: row.get("handle")?,
                name: row.get("name")?,
                rank: row.get("rank")?,
                removed: row.get("removed")?,
                created_at: row.get("created_at")?,
            })
        };
        let rows = self.readers.rows(select).await?;
        rows.iter().map(person).collect()
    }
}
