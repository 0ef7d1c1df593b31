//! A store that refuses to write, and is then mended.

use std::{
    io::{self, Write},
    process::Command,
};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    assert_sound,
    harness::{Server, ranka, run_sql},
};

/// Returns what the refused move was told.
fn refusal_while_broken(folder: &TempDir, server: Server, set_broken: impl Fn(bool)) -> String {
    let host = server.host();
    let game = host.create(json!({ "board": "9" }));
    let mut socket = server.visitor().socket(&game).unwrap();
    host.play(&game, 1, "E5").is_committed(2);

    set_broken(true);
    let refused = host.play(&game, 2, "C3");
    refused.is_error(503, "store-failed");
    let another = host.post("/api/games", json!({ "board": "9" }));
    another.is_error(503, "store-failed");
    assert_eq!(host.view(&game)["moves"], json!(["E5"]));
    assert_eq!(host.listed("moveCount"), json!([1]));

    set_broken(false);
    host.play(&game, 2, "G7").is_committed(3);
    let seen = socket.view_where(|view| view["seq"] == 3);
    assert_eq!(seen["moves"], json!(["E5", "G7"]));
    drop(server);
    assert_sound(&folder.path().join("ranka.db"));
    let view = Server::start(folder.path()).visitor().view(&game);
    assert_eq!(view["moves"], json!(["E5", "G7"]));
    refused.json()["error"]["message"].to_string()
}

#[test]
fn a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room() {
    if Command::new("prlimit").arg("--version").output().is_err() {
        let notice = "SKIPPED: the test of a full disk, which needs prlimit";
        return writeln!(io::stderr(), "{notice}").unwrap();
    }
    let folder = TempDir::new().unwrap();
    let serve = ranka(&["serve", "--port", "0"], folder.path());
    // With the signal ignored, a write past the limit fails as one on a full disk does.
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh"]);
    shell.arg(serve.get_program()).args(serve.get_args());
    shell.env_clear();
    let server = Server::spawn(shell);
    let process = format!("--pid={}", server.child.id());
    let message = refusal_while_broken(&folder, server, |is_broken| {
        let limit = ["--fsize=unlimited:", "--fsize=1:"][usize::from(is_broken)];
        let limited = Command::new("prlimit").args([&process, limit]).status();
        assert!(limited.unwrap().success());
    });
    assert!(message.contains("disk is full"), "{message}");
}

#[test]
fn a_failing_store_refuses_the_move_and_play_goes_on_once_it_is_mended() {
    let (folder, server) = Server::fresh();
    let message = refusal_while_broken(&folder, server, |is_broken| {
        let (from, to) = [("lost", "events"), ("events", "lost")][usize::from(is_broken)];
        run_sql(folder.path(), format!("ALTER TABLE {from} RENAME TO {to}"));
    });
    assert!(message.contains("database failed"), "{message}");
}
