//! Questions about many games, which are answered without reading their events.

use ranka_game::{
    library::Day,
    wire::{GameSummary, LobbyTerms, Phase, PlayerInfo, ResultView, Sides},
};
use ranka_rules::Colour;
use serde::de::DeserializeOwned;

use super::{
    Store,
    games::{seat_name, word},
    statement::{Row, Statement},
};

/// PostgreSQL would refuse a prepared `SELECT *` once a newer server had added a column.
macro_rules! summary_columns {
    () => {
        "id, kind, title, board, move_count, phase, result, ending, played, created_at, updated_at,
        black_name, black_rank, black_level, white_name, white_rank, white_level,
        online, black_person, white_person"
    };
}

macro_rules! summaries {
    ($rest:expr) => {
        concat!("SELECT ", summary_columns!(), ", lobby FROM games ", $rest)
    };
}

pub const SUMMARY: &str = summary_columns!();

const LOBBY: [&str; 2] = [
    summaries!(
        "WHERE lobby IS NOT NULL AND phase = 'waiting' AND updated_at >= $1
        ORDER BY updated_at DESC LIMIT $2"
    ),
    summaries!(
        "WHERE lobby IS NOT NULL AND phase <> 'waiting' AND updated_at >= $1
        ORDER BY updated_at DESC LIMIT $2"
    ),
];

const UNFINISHED: &str = "SELECT id FROM games
    WHERE (black_person = $1 OR white_person = $1) AND phase <> $2 AND discard_after IS NULL";

impl Store {
    /// Up to `most` open challenges and `most` games in progress, the last changed first.
    pub async fn lobby(
        &self,
        changed_since: i64,
        most: u32,
    ) -> sqlx::Result<Vec<(GameSummary, LobbyTerms)>> {
        let mut games: Vec<(GameSummary, LobbyTerms)> = Vec::new();
        for sql in LOBBY {
            let select = Statement::new(sql).with(changed_since).with(most);
            for row in self.readers.rows(select).await? {
                let game = summary(&row)?;
                let terms = serde_json::from_str(&row.get::<String>("lobby")?);
                // A challenge may have been accepted between the two statements.
                games.retain(|(earlier, _)| earlier.id != game.id);
                games.push((game, terms.map_err(undecodable)?));
            }
        }
        games.sort_by_key(|(game, _)| std::cmp::Reverse(game.updated_at));
        Ok(games)
    }

    /// The games in which it is the engine's turn.
    pub async fn awaiting_engine(&self) -> sqlx::Result<Vec<String>> {
        let select = Statement::new("SELECT id FROM games WHERE awaits_engine");
        self.readers.column(select).await
    }

    /// The games whose clocks have run out by this uptime, the earliest first.
    pub async fn due(&self, now: u64) -> sqlx::Result<Vec<String>> {
        let select = Statement::new("SELECT id FROM games WHERE due_at <= $1 ORDER BY due_at");
        self.readers.column(select.with(now)).await
    }

    /// The online games in which this person has a seat and that are not over.
    pub async fn unfinished_of(&self, person: &str) -> sqlx::Result<Vec<String>> {
        let select = Statement::new(UNFINISHED).with(person);
        let select = select.with(word(Phase::Finished));
        self.readers.column(select).await
    }
}

fn undecodable(error: serde_json::Error) -> sqlx::Error {
    sqlx::Error::Decode(error.into())
}

fn from_word<T: DeserializeOwned>(word: String) -> sqlx::Result<T> {
    serde_json::from_value(word.into()).map_err(undecodable)
}

/// With the seat that these people have in it.
pub fn summary_for(owners: &[&str], row: &Row) -> sqlx::Result<GameSummary> {
    let game = summary(row)?;
    let mut seat = game.seat_against_engine();
    for (colour, column) in [
        (Colour::White, "white_person"),
        (Colour::Black, "black_person"),
    ] {
        let person: Option<String> = row.get(column)?;
        // A challenge's colours may be still to be drawn.
        if game.phase != Phase::Waiting && person.is_some_and(|person| owners.contains(&&*person)) {
            seat = Some(colour);
        }
    }
    let seat = seat.map(Into::into);
    Ok(GameSummary { seat, ..game })
}

pub fn summary(row: &Row) -> sqlx::Result<GameSummary> {
    let player = |colour| -> sqlx::Result<PlayerInfo> {
        let column = |field| format!("{}_{field}", seat_name(colour));
        let level: Option<i64> = row.get(&column("level"))?;
        Ok(PlayerInfo {
            name: row.get(&column("name"))?,
            rank: row.get(&column("rank"))?,
            level: level.map(|level| level as u32),
        })
    };
    let result: Option<String> = row.get("result")?;
    let mut result = result.as_deref().map(ResultView::from_text);
    // A result's text has no way to say that it was a first capture.
    if let (Some(result), Some(ending)) = (&mut result, row.get("ending")?) {
        result.reason = from_word(ending)?;
    }
    let played: Option<i64> = row.get("played")?;
    let day = played.and_then(|played| Day::from_number(played as u32));
    Ok(GameSummary {
        id: row.get("id")?,
        kind: from_word(row.get("kind")?)?,
        title: row.get("title")?,
        board: row.get("board")?,
        players: Sides {
            black: player(Colour::Black)?,
            white: player(Colour::White)?,
        },
        move_count: row.get::<i64>("move_count")? as u32,
        phase: from_word(row.get("phase")?)?,
        result,
        date: day.map(|day| day.to_string()),
        online: row.get("online")?,
        seat: None,
        created_at: row.get("created_at")?,
        updated_at: row.get("updated_at")?,
    })
}
