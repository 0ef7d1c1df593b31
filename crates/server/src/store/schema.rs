//! Brings a database up to date, unless it is from a newer release.

use std::path::Path;

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, SqlSafeStr, SqlitePool,
    migrate::{Migration, MigrationType, Migrator},
    sqlite::SqliteConnectOptions,
};

/// Numbered from 1. A released migration is never edited: databases hold its checksum.
pub const MIGRATIONS: [(&str, &str); 1] =
    [("games", include_str!("../../migrations/0001_games.sql"))];

pub const LATEST: i64 = MIGRATIONS.len() as i64;

/// The last migration that a database has had. Looks without writing, not even a checkpoint.
pub async fn version(path: &Path) -> sqlx::Result<i64> {
    let mut connection = SqliteConnectOptions::new()
        .filename(path)
        .read_only(true)
        .connect()
        .await?;
    let find_table = "SELECT name FROM sqlite_master WHERE name = '_sqlx_migrations'";
    let mut version = None;
    if sqlx::query(find_table)
        .fetch_optional(&mut connection)
        .await?
        .is_some()
    {
        let last = sqlx::query_scalar("SELECT MAX(version) FROM _sqlx_migrations");
        version = last.fetch_one(&mut connection).await?;
    }
    connection.close().await?;
    Ok(version.unwrap_or(0))
}

pub async fn migrate(pool: &SqlitePool) -> sqlx::Result<()> {
    let migrations = MIGRATIONS
        .into_iter()
        .zip(1..)
        .map(|((name, sql), version)| {
            // A checkout with Windows line ends must give the same checksum.
            let sql = AssertSqlSafe(sql.replace("\r\n", "\n")).into_sql_str();
            Migration::new(version, name.into(), MigrationType::Simple, sql, false)
        });
    Ok(Migrator::with_migrations(migrations.collect())
        .run(pool)
        .await?)
}
