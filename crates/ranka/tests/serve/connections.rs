//! Running short of connections, and stopping with some open. It takes a shell to arrange either.
#![cfg(unix)]

use std::{
    fs::{self, File},
    process::Command,
};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    harness::{Server, ranka, wait_until},
    line::Line,
};

fn under_ulimit(options: &str) -> (TempDir, Server) {
    let folder = TempDir::new().unwrap();
    let server = ranka(&["serve", "--port", "0"], folder.path());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {options} && exec \"$@\""), "sh"]);
    shell.arg(server.get_program()).args(server.get_args());
    shell.env_remove("RANKA_DATABASE");
    (folder, Server::spawn(shell))
}

#[test]
fn a_low_soft_limit_on_open_files_is_raised() {
    let (_folder, server) = under_ulimit("-S -n 128");
    assert!(server.metric("ranka_connections_limit") > Some(128.0));
}

#[test]
fn with_few_files_idle_connections_make_way_and_sockets_leave_room_for_moves() {
    let (_folder, server) = under_ulimit("-n 128");
    assert_eq!(server.metric("ranka_connections_limit"), Some(64.0));
    let host = server.visitor().bearing(server.key());
    let game = host.create(json!({ "board": "9" }));
    let mut sockets: Vec<_> = (0..48).map(|_| host.socket(&game).unwrap()).collect();
    assert_eq!(host.socket(&game).err(), Some(429));

    let (mut busy, mut idle) = (Line::to(&server, ""), Vec::new());
    for count in 0..100_usize {
        assert_eq!(busy.send("GET /api/none", "").status, 404);
        idle.push(Line::to(&server, ""));
        assert_eq!(idle[count].send("GET /api/none", "").status, 404);
    }
    // On a busy machine the order in which they go slips by a few places.
    assert!(idle[..50].iter_mut().all(Line::is_hung_up));
    host.play(&game, 1, "E5").is_committed(2);
    sockets[0].view_where(|view| view["seq"] == 2);
}

/// A server that has been asked to stop while a move is half sent, and a way to read its log.
fn stopping(folder: &TempDir) -> (Server, Line, impl Fn() -> String) {
    let path = folder.path().join("log");
    let arguments = ["serve", "--port", "0", "--log-level", "info"];
    let log = File::create(&path).unwrap();
    let server = Server::logging(ranka(&arguments, folder.path()), log);
    let game = server.host().create(json!({ "board": "9" }));
    let mut socket = server.host().socket(&game).unwrap();
    let mut idle = Line::to(&server, "");
    assert_eq!(idle.send("GET /api/health", "").status, 200);
    let token = format!("Authorization: Bearer {}\r\n", game.token("black"));
    let mut player = Line::to(&server, &token);
    let begun = player.begin(&format!("POST {}/moves", game.path), MOVE.len());
    assert_eq!(begun.status, 100);

    server.terminate();
    assert_eq!(socket.end(), Some(1012));
    assert!(idle.is_hung_up());
    (server, player, move || fs::read_to_string(&path).unwrap())
}

const MOVE: &str = r#"{"number": 1, "at": "E5"}"#;

#[test]
fn a_move_in_flight_is_finished_before_it_stops() {
    let folder = TempDir::new().unwrap();
    let (mut server, mut player, log) = stopping(&folder);
    player.write(MOVE);
    player.reply().is_committed(2);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
    assert!(log().ends_with("stopped\n") && !log().contains("WARN"));
    let server = Server::start(folder.path());
    assert_eq!(server.host().listed("moveCount"), json!([1]));
}

#[test]
fn asked_twice_it_waits_for_nobody() {
    let folder = TempDir::new().unwrap();
    let (mut server, _never_finished, log) = stopping(&folder);
    server.terminate();
    wait_until(|| server.child.try_wait().unwrap().is_some());
    assert!(log().ends_with("stopping at once\n"), "{}", log());
}
