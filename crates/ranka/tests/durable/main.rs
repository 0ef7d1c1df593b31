//! Nothing is lost: the real binary is killed, starved of disk, doubled and backed up during play.

#![cfg(unix)]

mod backup;
mod club;
#[path = "../../../server/src/store/tests/cluster.rs"]
mod cluster;
mod failing;
#[allow(dead_code)]
#[path = "../serve/harness.rs"]
mod harness;
mod importing;
mod killing;
mod online;
mod servers;

use std::path::Path;

use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};

use harness::{Server, ranka};

fn serve_on(url: &str, data_dir: &Path) -> Server {
    Server::spawn(ranka(
        &["serve", "--port", "0", "--database", url],
        data_dir,
    ))
}

/// The first column of each row that a SQLite file gives.
fn ask(file: &Path, sql: &'static str) -> Vec<String> {
    let ask = async {
        let mut connection = SqliteConnectOptions::new().filename(file).connect().await?;
        let answer = sqlx::query_scalar(sql).fetch_all(&mut connection).await;
        connection.close().await.and(answer)
    };
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build().unwrap().block_on(ask).unwrap()
}

#[track_caller]
fn assert_sound(file: &Path) {
    assert_eq!(ask(file, "PRAGMA integrity_check"), ["ok"]);
    assert_eq!(ask(file, "PRAGMA foreign_key_check"), [""; 0]);
    let misnumbered = "SELECT id FROM games WHERE (seq, seq) IS NOT
        (SELECT COUNT(*), MAX(seq) FROM events WHERE game_id = id)";
    assert_eq!(ask(file, misnumbered), [""; 0]);
}
