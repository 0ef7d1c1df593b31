//! One connection to either database, and a pool of them for reading.

use std::{io, time::Duration};

use futures_util::{StreamExt, TryStreamExt, stream::BoxStream};
use sqlx::{
    ConnectOptions, Connection, Executor, PgConnection, PgPool, SqliteConnection, SqlitePool,
    postgres::PgPoolOptions,
    sqlite::{SqliteConnectOptions, SqlitePoolOptions},
};

use super::{
    failure::{self, Failure},
    location::{Location, Place, sqlite_options},
    statement::{Cell, Row, Statement},
};

/// How long PostgreSQL may take to accept a connection.
pub const CONNECTING: Duration = Duration::from_secs(5);
/// After this, a connection to PostgreSQL is taken to have been lost without a word.
pub const ANSWERING: Duration = Duration::from_secs(20);

const READERS: u32 = 4;

/// Fails as a lost connection does if the work takes longer.
pub async fn within<T>(
    limit: Duration,
    work: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    let done = tokio::time::timeout(limit, work).await;
    done.unwrap_or_else(|_| Err(io::Error::from(io::ErrorKind::TimedOut).into()))
}

pub enum Link {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Link {
    pub async fn connect(location: &Location) -> sqlx::Result<Link> {
        match location.place() {
            Place::Sqlite(path) => Link::sqlite(sqlite_options(path)).await,
            Place::Postgres(options) => {
                let connect = async {
                    let mut connection = options.connect().await?;
                    // Its notices would be logged as ours.
                    let quiet = "SET client_min_messages = warning";
                    connection.execute(quiet).await?;
                    Ok(Link::Postgres(connection))
                };
                within(CONNECTING, connect).await
            }
        }
    }

    pub async fn sqlite(options: SqliteConnectOptions) -> sqlx::Result<Link> {
        let options = options.disable_statement_logging();
        options.connect().await.map(Link::Sqlite)
    }

    /// Runs statements that have no values.
    pub async fn script(&mut self, sql: &'static str) -> sqlx::Result<()> {
        match self {
            Link::Sqlite(connection) => sqlx::query(sql).execute(connection).await.map(drop),
            Link::Postgres(connection) => connection.execute(sql).await.map(drop),
        }
    }

    /// Returns how many rows it changed.
    pub async fn execute(&mut self, statement: &Statement) -> sqlx::Result<u64> {
        Ok(match self {
            Link::Sqlite(connection) => {
                let done = statement.for_sqlite().execute(connection).await?;
                done.rows_affected()
            }
            Link::Postgres(connection) => {
                let done = statement.for_postgres().execute(connection).await?;
                done.rows_affected()
            }
        })
    }

    pub fn stream(&mut self, statement: Statement) -> BoxStream<'_, sqlx::Result<Row>> {
        match self {
            Link::Sqlite(connection) => {
                let rows = statement.for_sqlite().fetch(connection);
                rows.map_ok(Row::Sqlite).boxed()
            }
            Link::Postgres(connection) => {
                let rows = statement.for_postgres().fetch(connection);
                rows.map_ok(Row::Postgres).boxed()
            }
        }
    }

    pub async fn rows(&mut self, statement: Statement) -> sqlx::Result<Vec<Row>> {
        self.stream(statement).try_collect().await
    }

    /// The first column of the first row.
    pub async fn value<T: Cell>(&mut self, statement: Statement) -> sqlx::Result<T> {
        let rows = self.rows(statement).await?;
        rows.first().ok_or(sqlx::Error::RowNotFound)?.first()
    }

    pub async fn close(self) -> sqlx::Result<()> {
        match self {
            Link::Sqlite(connection) => connection.close().await,
            Link::Postgres(connection) => within(CONNECTING, connection.close()).await,
        }
    }
}

#[derive(Clone)]
pub enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Pool {
    pub fn new(location: &Location) -> Pool {
        match location.place() {
            Place::Sqlite(path) => Pool::Sqlite(
                SqlitePoolOptions::new()
                    .max_connections(READERS)
                    .test_before_acquire(false)
                    .connect_lazy_with(sqlite_options(path)),
            ),
            Place::Postgres(options) => Pool::Postgres(
                PgPoolOptions::new()
                    .max_connections(READERS)
                    .acquire_timeout(CONNECTING)
                    .connect_lazy_with((**options).clone()),
            ),
        }
    }

    pub async fn rows(&self, statement: Statement) -> sqlx::Result<Vec<Row>> {
        let rows = match self {
            Pool::Sqlite(pool) => {
                let rows = statement.for_sqlite().fetch(pool);
                rows.map_ok(Row::Sqlite).try_collect().await
            }
            Pool::Postgres(pool) => {
                let rows = statement.for_postgres().fetch(pool);
                within(ANSWERING, rows.map_ok(Row::Postgres).try_collect()).await
            }
        };
        rows.map_err(|error| {
            if !matches!(error, sqlx::Error::PoolClosed) && failure::is_worth_logging() {
                tracing::warn!(cause = failure::detail(&error), "a read failed");
            }
            Failure::of_read(&error).into()
        })
    }

    /// The first column of every row.
    pub async fn column<T: Cell>(&self, statement: Statement) -> sqlx::Result<Vec<T>> {
        self.rows(statement).await?.iter().map(Row::first).collect()
    }

    /// The first column of the first row.
    pub async fn value<T: Cell>(&self, statement: Statement) -> sqlx::Result<T> {
        let rows = self.rows(statement).await?;
        rows.first().ok_or(sqlx::Error::RowNotFound)?.first()
    }

    pub async fn close(&self) {
        match self {
            Pool::Sqlite(pool) => pool.close().await,
            Pool::Postgres(pool) => _ = tokio::time::timeout(CONNECTING, pool.close()).await,
        }
    }
}
