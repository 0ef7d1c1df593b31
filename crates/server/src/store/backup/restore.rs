//! Puts a backup in a database's place, and destroys nothing in doing so.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use super::{
    DATABASE, copy,
    draft::{Draft, failed, flush_folder_of},
    fill, run, verify, within_draft,
};
use crate::{
    Claim, DataFolder, StartError, clock,
    store::{
        failure,
        link::Link,
        listener::PRESENCE_LOCK,
        location::{Location, beside},
        schema::{self, LATEST},
        statement::Statement,
    },
};

pub struct Restored {
    pub games: u64,
    /// Where they are now, without any password.
    pub database: String,
    /// Where the SQLite database that was there has gone.
    pub set_aside: Option<PathBuf>,
}

/// Restores into a database that no server is using. One in PostgreSQL must also be empty.
pub fn restore(file: &Path, data_dir: &Path, url: Option<&str>) -> Result<Restored, StartError> {
    let location = Location::new(url, data_dir.join(DATABASE))?;
    let backup = Location::new(None, file.to_owned())?;
    fs::File::open(file).map_err(failed(file))?;
    run(async {
        let not_one = || backup.refusal("this is not a backup of Ranka's, or it is damaged");
        let (mut source, version) = match schema::inspect(&backup).await {
            Err(newer @ StartError::NewerDatabase { .. }) => return Err(newer),
            Ok((_, 0)) | Err(_) => return Err(not_one()),
            Ok(inspected) => inspected,
        };
        let _folder = url.is_none().then(|| claim(data_dir)).transpose()?;
        let _database = location.claim()?;
        let anywhere = env::temp_dir().join(DATABASE);
        let draft = Draft::beside(location.file().unwrap_or(&anywhere))?;
        let games = prepare(&draft, &mut source, version).await;
        let _ = source.close().await;
        let games = games.map_err(|cause| {
            let cause = failure::detail(&cause);
            backup.refusal(format_args!("it was not restored: {cause}"))
        })?;
        let set_aside = match location.file() {
            Some(path) => take_place_of(path, draft)?,
            None => load(&location, &draft).await.map(|()| None)?,
        };
        Ok(Restored {
            games,
            database: location.to_string(),
            set_aside,
        })
    })
}

fn claim(data_dir: &Path) -> Result<DataFolder, StartError> {
    match DataFolder::claim(data_dir)? {
        Claim::Ours(folder) => Ok(folder),
        Claim::Taken(_) => Err(StartError::Store(format!(
            "{}: a Ranka is using this data folder; stop it first, or choose another --data-dir",
            data_dir.display()
        ))),
    }
}

/// Makes the draft a sound, up-to-date copy of the backup, and returns how many games it holds.
async fn prepare(draft: &Draft, source: &mut Link, version: i64) -> sqlx::Result<u64> {
    fill(draft, source, version).await?;
    let games = verify(draft, version).await?;
    within_draft(draft, async |link| {
        schema::migrate(link, LATEST).await?;
        // The keys of the folders that it came from stay behind. Each server registers its own.
        link.script("DELETE FROM hosts").await
    })
    .await?;
    Ok(games)
}

fn take_place_of(path: &Path, draft: Draft) -> Result<Option<PathBuf>, StartError> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (log, index) = (beside(&path, "-wal"), beside(&path, "-shm"));
    let today = clock::date(clock::now());
    let aside = (1..)
        .map(|number| beside(&path, &format!(".replaced-{today}-{number}")))
        .find(|aside| !aside.exists() && !beside(aside, "-wal").exists())
        .expect("some number is free");
    // A killed server leaves its last moves in the log, which must go with the old database.
    let had_database = keep_as(&path, &aside).map_err(failed(&aside))?;
    keep_as(&log, &beside(&aside, "-wal")).map_err(failed(&aside))?;
    flush_folder_of(&aside);
    for file in [log, index].iter().filter(|file| file.exists()) {
        fs::remove_file(file).map_err(failed(file))?;
    }
    draft.finish()?;
    Ok(had_database.then_some(aside))
}

/// Gives a file a second name, and returns whether there is such a file.
fn keep_as(path: &Path, name: &Path) -> io::Result<bool> {
    let exists = path.try_exists()?;
    if exists && fs::hard_link(path, name).is_err() {
        fs::copy(path, name)?;
        fs::OpenOptions::new().write(true).open(name)?.sync_all()?;
    }
    Ok(exists)
}

/// Copies the draft into PostgreSQL, in one transaction.
async fn load(location: &Location, draft: &Draft) -> Result<(), StartError> {
    let unusable = |cause| location.unusable(cause);
    let (mut target, version) = schema::inspect(location).await?;
    let lock = Statement::new("SELECT pg_try_advisory_lock($1)").with(i64::from(PRESENCE_LOCK));
    if !target.value(lock).await.map_err(unusable)? {
        return Err(location.refusal("a Ranka is using this database; stop every server first"));
    }
    let is_used = Statement::new(match version {
        0 => "SELECT FALSE",
        1 => "SELECT EXISTS (SELECT 1 FROM games)",
        _ => "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM people)",
    });
    if target.value(is_used).await.map_err(unusable)? {
        let why = "this database holds games or people already; restore into an empty one";
        return Err(location.refusal(why));
    }
    let loaded = within_draft(draft, async |source| {
        schema::migrate(&mut target, LATEST).await?;
        target.script("BEGIN").await?;
        copy::replace(&copy::known_tables().await?, source, &mut target).await?;
        target.script("COMMIT").await
    });
    loaded.await.map_err(unusable)?;
    let _ = target.close().await;
    Ok(())
}
