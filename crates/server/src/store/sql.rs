//! Every statement that the store runs. PostgreSQL accepts them all, as SQLite does.

pub const PING: &str = "SELECT id FROM games LIMIT 1";

pub const INSERT_GAME: &str =
    "INSERT INTO games (id, owner, seq, created_at, updated_at, kind, board, title,
        move_count, phase, result, awaits_engine, black_name, black_rank, black_level,
        white_name, white_rank, white_level)
    VALUES ($1, $2, 1, $3, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)";

pub const INSERT_SEAT: &str = "INSERT INTO seats (game_id, colour, token_hash) VALUES ($1, $2, $3)";

pub const INSERT_FILE: &str = "INSERT INTO files (game_id, content) VALUES ($1, $2)";

pub const ADVANCE_GAME: &str =
    "UPDATE games SET seq = $1, updated_at = $2, title = $3, move_count = $4, phase = $5,
        result = $6, awaits_engine = $7, board = $8
    WHERE id = $9 AND seq = $10";

pub const LOAD_GAME: &str = "SELECT owner,
        (SELECT token_hash FROM seats WHERE game_id = id AND colour = 'black'),
        (SELECT token_hash FROM seats WHERE game_id = id AND colour = 'white'),
        (SELECT content FROM files WHERE game_id = id)
    FROM games WHERE id = $1";

pub const LOAD_EVENTS: &str = "SELECT event FROM events WHERE game_id = $1 ORDER BY seq";

pub const LIST_GAMES: &str = "SELECT * FROM games WHERE owner = $1";

pub const AWAITING_ENGINE: &str = "SELECT id FROM games WHERE awaits_engine";

pub const DELETE_GAME: &str = "DELETE FROM games WHERE id = $1";

pub const INSERT_EVENT: &str =
    "INSERT INTO events (game_id, seq, created_at, event) VALUES ($1, $2, $3, $4)";

#[cfg(test)]
mod tests {
    use std::{
        env,
        io::{self, Write},
        process::{Command, Stdio},
    };

    use super::*;
    use crate::store::schema::MIGRATIONS;

    const ALL: [&str; 11] = [
        PING,
        INSERT_GAME,
        INSERT_SEAT,
        INSERT_FILE,
        ADVANCE_GAME,
        LOAD_GAME,
        LOAD_EVENTS,
        LIST_GAMES,
        AWAITING_ENGINE,
        DELETE_GAME,
        INSERT_EVENT,
    ];

    #[test]
    fn postgresql_accepts_every_statement() {
        assert_eq!(
            ALL.len(),
            include_str!("sql.rs").matches("\npub const ").count()
        );
        let Some(url) = env::var_os("RANKA_TEST_POSTGRES") else {
            let notice =
                "SKIPPED: the SQL on PostgreSQL (set RANKA_TEST_POSTGRES to a database's URL)";
            return writeln!(io::stderr(), "{notice}").unwrap();
        };
        let mut psql = Command::new("psql")
            .args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"])
            .arg(url)
            .stdin(Stdio::piped())
            .spawn()
            .expect("psql is on the PATH");
        let mut script = psql.stdin.take().unwrap();
        writeln!(script, "BEGIN; {}", MIGRATIONS.map(|(_, sql)| sql).concat()).unwrap();
        for (index, statement) in ALL.iter().enumerate() {
            writeln!(script, "PREPARE statement_{index} AS {statement};").unwrap();
        }
        writeln!(script, "ROLLBACK;").unwrap();
        drop(script);
        assert!(psql.wait().unwrap().success());
    }
}
