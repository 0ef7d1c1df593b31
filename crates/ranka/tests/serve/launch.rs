//! Starting, stopping and starting again.

use std::{
    fs,
    net::TcpListener,
    process::{Command, Output},
};

use ranka_server::DEFAULT_PORT;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Server, ranka, run_sql};

/// Runs a command that must exit with 1 and one line on standard error, and gives the line.
#[track_caller]
pub fn refusal(mut command: Command) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert_eq!(
        (status.code(), stdout.len(), message.lines().count()),
        (Some(1), 0, 1),
        "{message}"
    );
    message
}

#[test]
fn a_killed_server_frees_its_folder_and_keeps_what_it_acknowledged() {
    let folder = TempDir::new().unwrap();
    let data_dir = folder.path().join("made/on first run");
    let mut server = Server::start(&data_dir);
    let game = server.host().create(json!({ "board": "9" }));
    let cookie = server
        .visitor()
        .get(&format!("/?key={}", server.key()))
        .cookie();
    for (number, colour, at) in [(1, "black", "E5"), (2, "white", "C3"), (3, "black", "G7")] {
        let seat = server.visitor().bearing(&game.token(colour));
        seat.play(&game, number, at).is_committed(number as u32 + 1);
        drop(server);
        server = Server::start(&data_dir);
    }
    let browser = server.visitor().with("cookie", &cookie);
    assert_eq!(browser.view(&game)["moves"], json!(["E5", "C3", "G7"]));
    assert_eq!(browser.listed("moveCount"), json!([3]));
}

#[cfg(unix)]
#[test]
fn asked_to_stop_it_closes_the_database_and_exits_cleanly() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, mut server) = Server::fresh();
    let game = server.host().create(json!({ "board": "9" }));
    let _open_tab = server.host().socket(&game).unwrap();
    server.terminate();
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
    assert!(!folder.path().join("ranka.db-wal").exists());
    for name in ["host.key", "ranka.db"] {
        assert_eq!(
            fs::metadata(folder.path().join(name))
                .unwrap()
                .permissions()
                .mode()
                & 0o77,
            0
        );
    }
}

#[test]
fn a_database_from_a_newer_release_is_refused_untouched() {
    let (folder, server) = Server::fresh();
    drop(server);
    let newer =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                 VALUES (999, 'later', TRUE, x'00', 0)";
    run_sql(folder.path(), newer.to_owned());
    let database = folder.path().join("ranka.db");
    let before = fs::read(&database).unwrap();
    let message = refusal(ranka(&["serve", "--port", "0"], folder.path()));
    assert!(
        message.contains("ranka.db") && message.contains("newer release"),
        "{message}"
    );
    assert!(fs::read(&database).unwrap() == before);
}

#[test]
fn a_file_that_is_no_database_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let (database, content) = (
        folder.path().join("ranka.db"),
        "not a database\n".repeat(99),
    );
    fs::write(&database, &content).unwrap();
    assert!(refusal(ranka(&["serve", "--port", "0"], folder.path())).contains("ranka.db"));
    assert_eq!(fs::read_to_string(&database).unwrap(), content);
}

#[test]
fn a_second_launch_opens_its_file_in_the_running_server() {
    let (folder, server) = Server::fresh();
    let file = folder.path().join("club & friends.sgf");
    fs::write(&file, "(;SZ[9];B[ee])").unwrap();
    let second = ranka(&["serve", file.to_str().unwrap()], folder.path())
        .output()
        .unwrap();
    assert!(second.status.success());
    let host = server.host();
    assert_eq!(host.listed("title"), json!(["club & friends"]));
    let id = host.listed("id")[0].as_str().unwrap().to_owned();
    let link = format!("{}/games/{id}?key={}", server.address, server.key());
    assert_eq!(
        String::from_utf8(second.stdout).unwrap(),
        format!("Ranka is already running at {link}\n")
    );

    let plain = ranka(&["serve"], folder.path()).output().unwrap();
    assert!(
        plain.status.success()
            && String::from_utf8(plain.stdout)
                .unwrap()
                .contains(&server.link)
    );
    assert!(refusal(ranka(&["serve", "--port", "1"], folder.path())).contains(&server.address));
}

/// Elsewhere there is no keeping the real browser from opening.
#[cfg(target_os = "linux")]
#[test]
fn with_no_command_it_serves_the_file_and_tries_a_browser() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("no extension");
    fs::write(&file, "(;SZ[9];B[ee])").unwrap();
    let without_browser = Server::spawn(ranka(
        &[file.to_str().unwrap(), "--port", "0"],
        folder.path(),
    ));
    let id = without_browser.host().listed("id")[0]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(without_browser.link.contains(&format!("/games/{id}?key=")));
    drop(without_browser);

    let browser = folder.path().join("xdg-open");
    fs::write(&browser, "#!/bin/sh\nprintf %s \"$1\" > \"$0.link\"\n").unwrap();
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = ranka(&["--port", "0"], folder.path());
    command.env("PATH", folder.path());
    let server = Server::spawn(command);
    let opened = || fs::read_to_string(browser.with_extension("link")).unwrap_or_default();
    crate::harness::wait_until(|| opened() == server.link);
}

#[test]
fn a_bad_file_is_turned_down_before_anything_is_made() {
    let folder = TempDir::new().unwrap();
    let (file, data_dir) = (folder.path().join("bad.sgf"), folder.path().join("data"));
    assert!(refusal(ranka(&[file.to_str().unwrap()], &data_dir)).contains("bad.sgf"));
    fs::write(&file, "(;SZ[9]\n;B[pd])").unwrap();
    let message = refusal(ranka(&[file.to_str().unwrap()], &data_dir));
    assert!(message.contains("bad.sgf: line 2"), "{message}");
    assert!(refusal(ranka(&["-"], &data_dir)).contains("standard input"));
    for usage in [
        &["serve", "--port", "high"][..],
        &["--no-such-flag"],
        &["one", "two"],
    ] {
        assert_eq!(
            ranka(usage, &data_dir).output().unwrap().status.code(),
            Some(2)
        );
    }
    assert!(!data_dir.exists());
}

#[test]
fn a_held_port_gives_the_next_free_one_unless_it_was_asked_for() {
    let folder = TempDir::new().unwrap();
    let held = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = held.local_addr().unwrap().port().to_string();
    let message = refusal(ranka(&["serve", "--port", &port], folder.path()));
    assert!(
        message.contains(&format!("port {port} is in use")),
        "{message}"
    );

    let first_free =
        (DEFAULT_PORT..u16::MAX).find_map(|port| TcpListener::bind(("127.0.0.1", port)).ok());
    let first_free = first_free.unwrap();
    let server = Server::spawn(ranka(&["serve"], folder.path()));
    let port: u16 = server.address.rsplit(':').next().unwrap().parse().unwrap();
    assert_ne!(port, first_free.local_addr().unwrap().port());
    assert!((DEFAULT_PORT..DEFAULT_PORT + 1000).contains(&port));
    assert_eq!(server.visitor().get("/api/health").status, 200);
}
