//! Games as lists of numbered events, in SQL that PostgreSQL also accepts.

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

use crate::{StartError, clock, folder::create_private, schema};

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
        sqlx::query("SELECT id FROM games LIMIT 1")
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
        let mut insert = sqlx::query(
            "INSERT INTO games (id, owner, seq, created_at, updated_at, kind, board, title,
                 move_count, phase, result, awaits_engine, black_name, black_rank, black_level,
                 white_name, white_rank, white_level)
             VALUES ($1, $2, 1, $3, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)",
        )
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
            let seat =
                sqlx::query("INSERT INTO seats (game_id, colour, token_hash) VALUES ($1, $2, $3)");
            seat.bind(id)
                .bind(seat_name(colour))
                .bind(hash)
                .execute(&mut *transaction)
                .await?;
        }
        if let Some(content) = document.file() {
            let file = sqlx::query("INSERT INTO files (game_id, content) VALUES ($1, $2)");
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
        let advanced = sqlx::query(
            "UPDATE games SET seq = $1, updated_at = $2, title = $3, move_count = $4, phase = $5,
                 result = $6, awaits_engine = $7
             WHERE id = $8 AND seq = $9",
        )
        .bind(seq)
        .bind(now)
        .bind(summary.title)
        .bind(i64::from(summary.move_count))
        .bind(word(summary.phase))
        .bind(summary.result.map(|result| result.text))
        .bind(next.job().is_some())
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
        let game = sqlx::query_as(
            "SELECT owner,
                 (SELECT token_hash FROM seats WHERE game_id = id AND colour = 'black'),
                 (SELECT token_hash FROM seats WHERE game_id = id AND colour = 'white'),
                 (SELECT content FROM files WHERE game_id = id)
             FROM games WHERE id = $1",
        );
        let game = game.bind(id).fetch_optional(&mut *snapshot).await?;
        let events = sqlx::query_scalar("SELECT event FROM events WHERE game_id = $1 ORDER BY seq");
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
        let games = sqlx::query("SELECT * FROM games WHERE owner = $1").bind(owner);
        games
            .fetch_all(&self.readers)
            .await?
            .iter()
            .map(summary)
            .collect()
    }

    /// The games in which it is the engine's turn.
    pub async fn awaiting_engine(&self) -> sqlx::Result<Vec<String>> {
        let ids = sqlx::query_scalar("SELECT id FROM games WHERE awaits_engine");
        ids.fetch_all(&self.readers).await
    }

    pub async fn delete(&self, id: &str) -> sqlx::Result<()> {
        let delete = sqlx::query("DELETE FROM games WHERE id = $1").bind(id);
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
    let insert =
        sqlx::query("INSERT INTO events (game_id, seq, created_at, event) VALUES ($1, $2, $3, $4)");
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
