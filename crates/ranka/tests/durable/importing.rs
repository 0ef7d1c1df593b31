//! An import that is killed or cancelled.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
};

use crate::{
    ask, assert_sound,
    harness::{Server, wait_until},
};

const GAMES: u64 = 1500;

/// Returns once the first games have been added.
fn begin(server: &Server, collection: &str) -> BufReader<TcpStream> {
    let (authority, key) = (server.address.trim_start_matches("http://"), server.key());
    let mut line = TcpStream::connect(authority).unwrap();
    let head = format!(
        "Host: {authority}\r\nAuthorization: Bearer {key}\r\nContent-Length: {}",
        collection.len()
    );
    write!(
        line,
        "POST /api/imports HTTP/1.1\r\n{head}\r\n\r\n{collection}"
    )
    .unwrap();
    let mut reply = BufReader::new(line);
    assert!(
        (&mut reply)
            .lines()
            .any(|line| line.unwrap().contains("\"added\":32"))
    );
    reply
}

fn held(server: &Server) -> u64 {
    server.host().get("/api/games?limit=0").json()["total"]
        .as_u64()
        .unwrap()
}

#[test]
fn a_cancelled_or_killed_import_leaves_whole_games_and_is_finished_by_another() {
    let collection: String = (0..GAMES)
        .map(|n| format!("(;SZ[5]GN[{n}];B[cc])"))
        .collect();
    let (folder, server) = Server::fresh();
    drop(begin(&server, &collection));
    wait_until(|| server.metric(r#"ranka_queue_jobs{queue="imports"}"#) == Some(0.0));
    assert!(held(&server) < GAMES);

    let _reply = begin(&server, &collection);
    drop(server);
    let database = folder.path().join("ranka.db");
    assert_sound(&database);
    let without_file = "SELECT id FROM games WHERE id NOT IN (SELECT game_id FROM files)";
    assert_eq!(ask(&database, without_file), [""; 0]);

    let server = Server::start(folder.path());
    assert!((64..GAMES).contains(&held(&server)));
    server.host().send("POST", "/api/imports", &collection);
    assert_eq!(held(&server), GAMES);
}
