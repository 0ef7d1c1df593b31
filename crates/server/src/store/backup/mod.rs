//! A backup is one SQLite file, whichever database it came from or goes to.

mod copy;
mod draft;
mod restore;

use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;

use self::draft::Draft;
pub use self::restore::{Restored, restore};
use super::{
    failure,
    link::Link,
    location::{Location, beside},
    schema,
    statement::Statement,
};
use crate::{StartError, folder::DATABASE};

pub struct Saved {
    pub games: u64,
    /// Where they came from, without any password.
    pub database: String,
}

/// Writes a backup of the database as it is at one moment, while servers go on using it.
pub fn save(data_dir: &Path, url: Option<&str>, out: &Path) -> Result<Saved, StartError> {
    let location = Location::new(url, data_dir.join(DATABASE))?;
    if let Some(file) = location.file() {
        if !file.exists() {
            return Err(location.refusal("there is no database here to back up"));
        }
        spare(file, out)?;
    }
    run(async {
        let (mut source, version) = schema::inspect(&location).await?;
        if version == 0 {
            return Err(location.refusal("Ranka has never used this database"));
        }
        let draft = Draft::beside(out)?;
        let copied = fill(&draft, &mut source, version).await;
        let _ = source.close().await;
        let failed = |cause| {
            let (out, cause) = (out.display(), failure::detail(&cause));
            location.refusal(format_args!("no backup was written to {out}: {cause}"))
        };
        copied.map_err(failed)?;
        let games = verify(&draft, version).await.map_err(failed)?;
        draft.finish()?;
        let database = location.to_string();
        Ok(Saved { games, database })
    })
}

fn run<T>(work: impl Future<Output = Result<T, StartError>>) -> Result<T, StartError> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build()?.block_on(work)
}

/// Refuses to write over the database, or the files that belong to it.
fn spare(database: &Path, out: &Path) -> Result<(), StartError> {
    let Ok(real) = out.canonicalize() else {
        return Ok(());
    };
    let database = database.canonicalize()?;
    let is_ours = |ending| beside(&database, ending) == real;
    if ["", "-wal", "-shm", "-lock"].into_iter().any(is_ours) {
        let name = out.display();
        let why = format!("{name}: this is part of the database: name another file to write");
        return Err(StartError::Store(why));
    }
    Ok(())
}

/// Copies a database into an empty draft, with its schema as it is.
async fn fill(draft: &Draft, source: &mut Link, version: i64) -> sqlx::Result<()> {
    if let Link::Sqlite(_) = source {
        let path = draft.path().to_str();
        let path = path.ok_or(sqlx::Error::InvalidArgument("its path is not UTF-8".into()))?;
        let vacuum = Statement::new("VACUUM INTO $1").with(path);
        return source.execute(&vacuum).await.map(drop);
    }
    within_draft(draft, async |target| {
        schema::migrate(target, version).await?;
        let tables = copy::tables(target).await?;
        let snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        source.script(snapshot).await?;
        target.script("BEGIN").await?;
        copy::replace(&tables, source, target).await?;
        target.script("COMMIT").await
    })
    .await
}

async fn within_draft<T>(
    draft: &Draft,
    work: impl AsyncFnOnce(&mut Link) -> sqlx::Result<T>,
) -> sqlx::Result<T> {
    let mut link = Link::sqlite(SqliteConnectOptions::new().filename(draft.path())).await?;
    let done = work(&mut link).await;
    let closed = link.close().await;
    done.and_then(|done| closed.map(|()| done))
}

/// Reads every page of the copy, and returns how many games it holds.
async fn verify(draft: &Draft, version: i64) -> sqlx::Result<u64> {
    within_draft(draft, async |link| {
        let damaged = |how| sqlx::Error::InvalidArgument(format!("it is damaged ({how})"));
        let soundness = Statement::new("PRAGMA integrity_check(1)");
        let soundness: String = link.value(soundness).await?;
        if soundness != "ok" {
            return Err(damaged(soundness.replace('\n', " ")));
        }
        let orphans = Statement::new("PRAGMA foreign_key_check");
        if let Some(orphan) = link.rows(orphans).await?.first() {
            let table: String = orphan.first()?;
            return Err(damaged(format!("there are {table} of no game")));
        }
        let count = Statement::new(match version {
            1 => "SELECT COUNT(*) FROM games",
            _ => "SELECT COUNT(*) FROM games WHERE discard_after IS NULL",
        });
        link.value(count).await.map(|count: i64| count as u64)
    })
    .await
}
