//! Making, advancing, reading and deleting one game.

use ranka_game::{Damaged, Document, Event, library::Marks, wire::GameSummary};
use ranka_rules::{ByColour, Colour};
use serde::Serialize;

use super::{
    Store, catalogue,
    failure::Failure,
    notice::{CHANNEL, Word},
    queue::Write,
    sql::{Sql, values},
    statement::{Statement, Value},
    sweep::{self, Draft},
};
use crate::clock;

/// A larger file is written in parts of this size, each in a commit of its own.
pub const PART: usize = 128 << 10;

/// These columns and both appends begin with the values of `Store::describe`.
pub const GAMES: &str = "games (id, seq, updated_at, uptime, move_count, due_at,
    title, board, phase, result, awaits_engine, lobby,
    black_name, black_rank, black_person, white_name, white_rank, white_person,
    played, winner, ending, title_key, black_key, white_key,
    owner, kind, online, black_level, white_level, discard_after, created_at, place,
    marked, fingerprint, notes, digest, first_digest)";
pub const FIRST_EVENTS: &str = "events (game_id, seq, created_at, event)";
pub const FILES: &str = "files (game_id, content)";

macro_rules! seldom_changed {
    (columns) => {
        "title, board, phase, result, awaits_engine, lobby,
        black_name, black_rank, black_person, white_name, white_rank, white_person,
        played, winner, ending, title_key, black_key, white_key, marked"
    };
    (values) => {
        "$7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, FALSE"
    };
}

/// SQLite rewrites the index of every column that is set, so those that seldom change are apart.
const APPEND_ON_SQLITE: &str = concat!(
    "UPDATE games SET seq = $2, updated_at = $3, uptime = $4, move_count = $5, due_at = $6
    WHERE id = $1 AND seq = $2 - 1 AND discard_after IS NULL;
    INSERT INTO events (game_id, seq, created_at, event) SELECT $1, $2, $3, $25 WHERE changes() = 1;
    UPDATE games SET (",
    seldom_changed!(columns),
    ") = (",
    seldom_changed!(values),
    ")
    WHERE id = $1 AND changes() = 1 AND (",
    seldom_changed!(columns),
    ") IS NOT (",
    seldom_changed!(values),
    ")"
);

const APPEND_ON_POSTGRES: &str = concat!(
    "WITH advanced AS (
        UPDATE games SET (seq, updated_at, uptime, move_count, due_at, ",
    seldom_changed!(columns),
    ")
            = ($2, $3, $4, $5, $6, ",
    seldom_changed!(values),
    ")
        WHERE id = $1 AND seq = $2 - 1 AND discard_after IS NULL
        RETURNING id
    ), added AS (
        INSERT INTO events (game_id, seq, created_at, event) SELECT id, $2, $3, $25 FROM advanced
    )
    SELECT pg_notify($26, $27) FROM advanced"
);

const INSERT_SEAT: &str = "INSERT INTO seats (game_id, colour, token_hash) VALUES ($1, $2, $3)";
const INSERT_PART: &str = "INSERT INTO file_parts (game_id, number, content) VALUES ($1, $2, $3)";

const LOAD_GAME: &str = "SELECT owner,
        (SELECT token_hash FROM seats WHERE game_id = id AND colour = 'black') AS black,
        (SELECT token_hash FROM seats WHERE game_id = id AND colour = 'white') AS white,
        (SELECT content FROM files WHERE game_id = id) AS file,
        (SELECT COUNT(*) FROM file_parts WHERE game_id = id) AS parts
    FROM games WHERE id = $1 AND discard_after IS NULL";
const LOAD_PART: &str = "SELECT content FROM file_parts WHERE game_id = $1 AND number = $2";

/// A game with no later event gives one null.
const EVENTS_AFTER: &str = "SELECT event FROM games
    LEFT JOIN events ON game_id = id AND events.seq > $2
    WHERE id = $1 AND discard_after IS NULL ORDER BY events.seq";

pub type TokenHashes = ByColour<Option<String>>;

/// Everything that is kept of one game.
pub struct Stored {
    pub owner: String,
    pub token_hashes: TokenHashes,
    /// Each event's JSON, in order.
    pub events: Vec<String>,
    pub file: Option<Vec<u8>>,
}

impl Stored {
    /// Heavy work, for a large game.
    pub fn replay(self) -> Result<Document, Damaged> {
        Document::replay(&Event::parse_all(&self.events)?, self.file)
    }

    pub fn size(&self) -> usize {
        self.events.iter().map(String::len).sum::<usize>() + self.file.as_ref().map_or(0, Vec::len)
    }
}

/// How a game came into a library.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub owner: &'a str,
    pub at: i64,
    /// Orders the games that came at one time.
    pub place: u32,
    /// With the first digest, if they are known already.
    pub marks: Option<(Marks, i64)>,
}

impl Origin<'_> {
    pub fn now(owner: &str) -> Origin<'_> {
        Origin {
            owner,
            at: clock::now(),
            place: 0,
            marks: None,
        }
    }
}

impl Store {
    pub async fn create(
        &self,
        id: &str,
        owner: &str,
        token_hashes: &TokenHashes,
        document: &Document,
        first: &Event,
    ) -> sqlx::Result<()> {
        self.insert(id, Origin::now(owner), token_hashes, document, first)
            .await
    }

    pub(super) async fn insert(
        &self,
        id: &str,
        origin: Origin<'_>,
        token_hashes: &TokenHashes,
        document: &Document,
        first: &Event,
    ) -> sqlx::Result<()> {
        let (head, rest) = match document.file() {
            Some(file) if file.len() > PART => (Some(&file[..PART]), &file[PART..]),
            file => (file, &[][..]),
        };
        let deadline = (!rest.is_empty()).then(|| Draft::deadline(clock::now()));
        let row = self.new_row(id, origin, document, &document.summary(), deadline)?;
        let mut statements = vec![
            Sql::insert(GAMES, [row]),
            Sql::insert(FIRST_EVENTS, [values![id, 1_u32, origin.at, json(first)?]]),
        ];
        for colour in Colour::BOTH {
            if let Some(hash) = token_hashes[colour].as_deref() {
                let seat = Statement::new(INSERT_SEAT).with(id);
                statements.push(seat.with(seat_name(colour)).with(hash));
            }
        }
        statements.extend(head.map(|head| Sql::insert(FILES, [values![id, head]])));

        let queue = &self.state.queue;
        let draft = (!rest.is_empty()).then(|| Draft::new(id, &self.state));
        queue.commit(Write::new(id, statements)).await?;
        for (number, part) in (1_u32..).zip(rest.chunks(PART)) {
            let insert = Statement::new(INSERT_PART).with(id).with(number).with(part);
            queue.commit(Write::new(id, [insert])).await?;
        }
        if let Some(draft) = draft
            && !draft.finish().await?
        {
            return Err(Failure::unsaved("writing the file took too long").into());
        }
        Ok(())
    }

    /// Commits the event that led to `next`, provided that the game's last event is the one before
    /// it. Returns whether it was.
    pub async fn append(&self, id: &str, event: &Event, next: &Document) -> sqlx::Result<bool> {
        let sql = match self.is_shared() {
            true => APPEND_ON_POSTGRES,
            false => APPEND_ON_SQLITE,
        };
        let described = self.describe(id, next, &next.summary(), clock::now())?;
        let mut append = Statement::new(sql).with_all(described).with(json(event)?);
        if self.is_shared() {
            let payload = Word::Changed(id, next.seq()).payload(&self.state.name);
            append = append.with(CHANNEL).with(payload);
        }
        Ok(self.state.queue.commit(Write::new(id, [append])).await? > 0)
    }

    /// The id, and the 23 values that an event can change.
    fn describe(
        &self,
        id: &str,
        document: &Document,
        summary: &GameSummary,
        now: i64,
    ) -> sqlx::Result<Vec<Value>> {
        let listing = document.listing();
        let (players, people) = (&summary.players, listing.people.unwrap_or_default());
        let mut values = values![
            id,
            document.seq(),
            now,
            self.uptime(),
            summary.move_count,
            listing.due_at,
            &summary.title[..],
            &summary.board[..],
            word(summary.phase),
            summary.result.as_ref().map(|result| result.text.clone()),
            document.job().is_some(),
            listing.lobby.as_ref().map(json).transpose()?,
            &players.black.name[..],
            &players.black.rank[..],
            people.black,
            &players.white.name[..],
            &players.white.rank[..],
            people.white,
        ];
        values.extend(catalogue::keys(summary));
        Ok(values)
    }

    /// A value for each column of [`GAMES`].
    pub(super) fn new_row(
        &self,
        id: &str,
        origin: Origin,
        document: &Document,
        summary: &GameSummary,
        discard_after: Option<u64>,
    ) -> sqlx::Result<Vec<Value>> {
        let mut row = self.describe(id, document, summary, origin.at)?;
        row.extend(values![
            origin.owner,
            word(summary.kind),
            summary.online,
            summary.players.black.level.map(u64::from),
            summary.players.white.level.map(u64::from),
            discard_after,
            origin.at,
            origin.place,
            origin.marks.is_some(),
        ]);
        row.extend(catalogue::marks(origin.marks));
        Ok(row)
    }

    pub async fn load(&self, id: &str) -> sqlx::Result<Option<Stored>> {
        let game = Statement::new(LOAD_GAME).with(id);
        let Some(game) = self.readers.rows(game).await?.pop() else {
            return Ok(None);
        };
        let mut file: Option<Vec<u8>> = game.get("file")?;
        for number in 1..=game.get::<i64>("parts")? {
            let part = Statement::new(LOAD_PART).with(id).with(number);
            for part in self.readers.column::<Vec<u8>>(part).await? {
                file.get_or_insert_default().extend_from_slice(&part);
            }
        }
        // Only a deletion changes what was read so far, and then there are no events either.
        let Some(events) = self.events_after(id, 0).await? else {
            return Ok(None);
        };
        Ok(Some(Stored {
            owner: game.get("owner")?,
            token_hashes: ByColour {
                black: game.get("black")?,
                white: game.get("white")?,
            },
            events,
            file,
        }))
    }

    /// The JSON of each later event, in order. None if there is no such game.
    pub async fn events_after(&self, id: &str, seq: u32) -> sqlx::Result<Option<Vec<String>>> {
        let events = Statement::new(EVENTS_AFTER).with(id).with(seq);
        let events: Vec<Option<String>> = self.readers.column(events).await?;
        Ok((!events.is_empty()).then(|| events.into_iter().flatten().collect()))
    }

    pub async fn delete(&self, id: &str) -> sqlx::Result<()> {
        let statements = sweep::delete_or_hide(id).into_iter();
        let write = Write::new(id, statements.chain(self.state.announce(Word::Deleted(id))));
        if self.state.queue.commit(write).await? == 0 {
            self.state.sweep_now.notify_one();
        }
        Ok(())
    }
}

pub fn seat_name(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "black",
        Colour::White => "white",
    }
}

pub fn json(value: &impl Serialize) -> sqlx::Result<String> {
    serde_json::to_string(value).map_err(|error| sqlx::Error::Encode(error.into()))
}

/// The word that stands for a kind or a phase in JSON.
pub fn word(value: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(value).ok()?.as_str()?.to_owned())
}
