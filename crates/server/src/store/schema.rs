//! Brings a database up to date, unless it is from a newer release.

use std::path::Path;

use sqlx::{
    AssertSqlSafe, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
    sqlite::SqliteConnectOptions,
};

use super::{link::Link, location::Location, statement::Statement};
use crate::{StartError, folder::create_private};

/// Numbered from 1, and the same for both databases. A released migration is never edited:
/// databases hold its checksum.
const MIGRATIONS: [(&str, &str); 3] = [
    ("games", include_str!("../../migrations/0001_games.sql")),
    ("online", include_str!("../../migrations/0002_online.sql")),
    ("library", include_str!("../../migrations/0003_library.sql")),
];

pub const LATEST: i64 = MIGRATIONS.len() as i64;

/// Makes the tables, or whatever they lack.
pub async fn prepare(location: &Location) -> Result<(), StartError> {
    let unusable = |cause| location.unusable(cause);
    if let Some(path) = location.file().filter(|path| !path.exists()) {
        create_private(path).map_err(|cause| unusable(cause.into()))?;
    }
    let (link, _) = inspect(location).await?;
    link.close().await.map_err(unusable)?;
    let mut link = Link::connect(location).await.map_err(unusable)?;
    let migrated = migrate(&mut link, LATEST).await;
    migrated.and(link.close().await).map_err(unusable)
}

/// Connects to a database that this release can read, and gives the last migration that it has
/// had. Nothing is written, not even a checkpoint.
pub async fn inspect(location: &Location) -> Result<(Link, i64), StartError> {
    let unusable = |cause| location.unusable(cause);
    let link = match location.file() {
        Some(path) => read_only(path).await,
        None => Link::connect(location).await,
    };
    let mut link = link.map_err(unusable)?;
    if let Link::Postgres(_) = link {
        let encoding = Statement::new("SHOW server_encoding");
        let encoding: String = link.value(encoding).await.map_err(unusable)?;
        if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
            return Err(location.refusal(format_args!(
                "its encoding is {encoding}, which cannot hold every name; make a database with \
                 ENCODING 'UTF8'"
            )));
        }
    }
    match version(&mut link).await.map_err(unusable)? {
        found if found > LATEST => Err(StartError::NewerDatabase {
            path: location.to_string().into(),
            found,
            known: LATEST,
        }),
        found => Ok((link, found)),
    }
}

async fn read_only(path: &Path) -> sqlx::Result<Link> {
    Link::sqlite(SqliteConnectOptions::new().filename(path).read_only(true)).await
}

async fn version(link: &mut Link) -> sqlx::Result<i64> {
    let has_table = Statement::new(match link {
        Link::Sqlite(_) => "SELECT COUNT(*) > 0 FROM sqlite_master WHERE name = '_sqlx_migrations'",
        Link::Postgres(_) => "SELECT to_regclass('_sqlx_migrations') IS NOT NULL",
    });
    if !link.value(has_table).await? {
        return Ok(0);
    }
    let last = "SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations";
    link.value(Statement::new(last)).await
}

/// On PostgreSQL this holds a lock, so servers that start together take turns.
pub async fn migrate(link: &mut Link, to: i64) -> sqlx::Result<()> {
    let migrations = MIGRATIONS.into_iter().zip(1..=to);
    let migrations = migrations.map(|((name, sql), version)| {
        // A checkout with Windows line ends must give the same checksum.
        let sql = AssertSqlSafe(sql.replace("\r\n", "\n")).into_sql_str();
        Migration::new(version, name.into(), MigrationType::Simple, sql, false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
    Ok(match link {
        Link::Sqlite(connection) => migrator.run(connection).await,
        Link::Postgres(connection) => migrator.run(connection).await,
    }?)
}
