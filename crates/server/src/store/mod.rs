//! Games as lists of numbered events.

mod schema;
mod sql;

use std::{path::Path, time::Duration};

use ranka_game::{
    Document, Event,
    wire::{GameSummary, PlayerInfo, ResultView, Sides},
};
use ranka_rules::{ByColour, Colour};
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{
    Row, SqliteConnection, SqlitePool,
    sqlite::{
        SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteRow, SqliteSynchronous,
    },
};

use crate::{StartError, clock, folder::create_private};

/// How long a commit waits for another program that is writing to the database.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

pub type TokenHashes = ByColour<Option<String>>;

#[derive(Clone)]
pub struct Store {
    /// One connection, since SQLite has one writer: the others queue here and do not poll.
    writer: SqlitePool,
    readers: SqlitePool,
}

/// Everything that is kept of one game.
pub struct Stored {
    pub owner: String,
    pub token_hashes: TokenHashes,
    /// Each event's JSON, in order.
    pub events: Vec<String>,
    pub file: Option<Vec<u8>>,
}

impl Store {
    pub async fn open(path: &Path) -> Result<Store, StartError> {
        let unusable = |cause| StartError::Database {
            path: path.to_owned(),
            cause,
        };
        if path.exists() {
            let (found, known) = (
                schema::version(path).await.map_err(unusable)?,
                schema::LATEST,
            );
            if found > known {
                return Err(StartError::NewerDatabase {
                    path: path.to_owned(),
                    found,
                    known,
                });
            }
        } else {
            create_private(path).map_err(|cause| unusable(cause.into()))?;
        }
        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // On macOS a plain fsync leaves the data in the drive's cache.
            .pragma("fullfsync", "ON")
            .foreign_keys(true)
            .busy_timeout(BUSY_TIMEOUT);
        let pool = |size| {
            SqlitePoolOptions::new()
                .max_connections(size)
                .connect_lazy_with(options.clone())
        };
        let store = Store {
            writer: pool(1),
            readers: pool(4),
        };
        schema::migrate(&store.writer).await.map_err(unusable)?;
        Ok(store)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    pub async fn ping(&self) -> sqlx::Result<()> {
        sqlx::query(sql::PING)
            .execute(&self.readers)
            .await
            .map(drop)
    }

    pub async fn create(
        &self,
        id: &str,
        owner: &str,
        token_hashes: &TokenHashes,
        document: &Document,
        first: &Event,
    ) -> sqlx::Result<()> {
        let (summary, now) = (document.summary(), clock::now());
        let mut insert = sqlx::query(sql::INSERT_GAME)
            .bind(id)
            .bind(owner)
            .bind(now)
            .bind(word(summary.kind))
            .bind(summary.board)
            .bind(summary.title)
            .bind(i64::from(summary.move_count))
            .bind(word(summary.phase))
            .bind(summary.result.map(|result| result.text))
            .bind(document.job().is_some());
        for player in [summary.players.black, summary.players.white] {
            insert = insert
                .bind(player.name)
                .bind(player.rank)
                .bind(player.level.map(i64::from));
        }
        let mut transaction = self.writer.begin().await?;
        insert.execute(&mut *transaction).await?;
        insert_event(&mut transaction, id, 1, now, first).await?;
        for colour in Colour::BOTH {
            let Some(hash) = &token_hashes[colour] else {
                continue;
            };
            let seat = sqlx::query(sql::INSERT_SEAT);
            seat.bind(id)
                .bind(seat_name(colour))
                .bind(hash)
                .execute(&mut *transaction)
                .await?;
        }
        if let Some(content) = document.file() {
            let file = sqlx::query(sql::INSERT_FILE);
            file.bind(id)
                .bind(content)
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await
    }

    /// Commits the event that led to `next`, provided that the game's last event is the one before
    /// it. Returns whether it was.
    pub async fn append(&self, id: &str, event: &Event, next: &Document) -> sqlx::Result<bool> {
        let (summary, seq, now) = (next.summary(), i64::from(next.seq()), clock::now());
        let mut transaction = self.writer.begin().await?;
        let advanced = sqlx::query(sql::ADVANCE_GAME)
            .bind(seq)
            .bind(now)
            .bind(summary.title)
            .bind(i64::from(summary.move_count))
            .bind(word(summary.phase))
            .bind(summary.result.map(|result| result.text))
            .bind(next.job().is_some())
            .bind(summary.board)
            .bind(id)
            .bind(seq - 1)
            .execute(&mut *transaction)
            .await?;
        if advanced.rows_affected() == 0 {
            transaction.rollback().await?;
            return Ok(false);
        }
        insert_event(&mut transaction, id, seq, now, event).await?;
        transaction.commit().await?;
        Ok(true)
    }

    pub async fn load(&self, id: &str) -> sqlx::Result<Option<Stored>> {
        let mut snapshot = self.readers.begin().await?;
        let game = sqlx::query_as(sql::LOAD_GAME);
        let game = game.bind(id).fetch_optional(&mut *snapshot).await?;
        let events = sqlx::query_scalar(sql::LOAD_EVENTS);
        let events = events.bind(id).fetch_all(&mut *snapshot).await?;
        snapshot.commit().await?;
        Ok(game.map(|(owner, black, white, file)| Stored {
            owner,
            token_hashes: ByColour { black, white },
            events,
            file,
        }))
    }

    pub async fn list(&self, owner: &str) -> sqlx::Result<Vec<GameSummary>> {
        let games = sqlx::query(sql::LIST_GAMES).bind(owner);
        games
            .fetch_all(&self.readers)
            .await?
            .iter()
            .map(summary)
            .collect()
    }

    /// The games in which it is the engine's turn.
    pub async fn awaiting_engine(&self) -> sqlx::Result<Vec<String>> {
        let ids = sqlx::query_scalar(sql::AWAITING_ENGINE);
        ids.fetch_all(&self.readers).await
    }

    pub async fn delete(&self, id: &str) -> sqlx::Result<()> {
        let delete = sqlx::query(sql::DELETE_GAME).bind(id);
        delete.execute(&self.writer).await.map(drop)
    }
}

async fn insert_event(
    connection: &mut SqliteConnection,
    id: &str,
    seq: i64,
    now: i64,
    event: &Event,
) -> sqlx::Result<()> {
    let json = serde_json::to_string(event).map_err(|error| sqlx::Error::Encode(error.into()))?;
    let insert = sqlx::query(sql::INSERT_EVENT);
    insert
        .bind(id)
        .bind(seq)
        .bind(now)
        .bind(json)
        .execute(connection)
        .await
        .map(drop)
}

fn seat_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "black",
        Colour::White => "white",
    }
}

/// The word that stands for a kind or a phase in JSON.
fn word(value: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(value).ok()?.as_str()?.to_owned())
}

fn from_word<T: DeserializeOwned>(word: String) -> sqlx::Result<T> {
    serde_json::from_value(word.into()).map_err(|error| sqlx::Error::Decode(error.into()))
}

fn summary(row: &SqliteRow) -> sqlx::Result<GameSummary> {
    let player = |colour| -> sqlx::Result<PlayerInfo> {
        let column = |field| format!("{}_{field}", seat_name(colour));
        let level: Option<i64> = row.try_get(column("level").as_str())?;
        Ok(PlayerInfo {
            name: row.try_get(column("name").as_str())?,
            rank: row.try_get(column("rank").as_str())?,
            level: level.map(|level| level as u32),
        })
    };
    Ok(GameSummary {
        id: row.try_get("id")?,
        kind: from_word(row.try_get("kind")?)?,
        title: row.try_get("title")?,
        board: row.try_get("board")?,
        players: Sides {
            black: player(Colour::Black)?,
            white: player(Colour::White)?,
        },
        move_count: row.try_get::<i64, _>("move_count")? as u32,
        phase: from_word(row.try_get("phase")?)?,
        result: row
            .try_get::<Option<&str>, _>("result")?
            .map(ResultView::from_text),
        created_at: row.try_get("created_at")?,
        updated_at: row.try_get("updated_at")?,
    })
}
