//! `ranka backup` and `ranka restore`.

use std::{
    fs::{self, File},
    os::unix::fs::{FileExt, PermissionsExt},
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    ask, assert_sound,
    club::{Club, Played, point},
    cluster::Cluster,
    harness::{Server, ranka, run_sql, wait_until},
    online::Guest,
    serve_on,
};

fn command(verb: &str, file: &Path, data_dir: &Path) -> Command {
    let mut command = ranka(&[verb], data_dir);
    command.arg(file);
    command
}

#[track_caller]
fn report(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{complaint}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn is_refused(command: &mut Command, why: &str) {
    let output = command.output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{complaint}");
    assert!(complaint.contains(why), "{complaint}");
    assert_eq!(complaint.lines().count(), 1, "{complaint}");
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names: Vec<_> =
        (entries.map(|entry| entry.file_name().into_string().unwrap())).collect();
    names.sort();
    names
}

/// Backs up during play, and returns the games as they had been acknowledged beforehand.
fn back_up_during_play(server: &Server, backup: &mut Command) -> Vec<Played> {
    let club = Club::default();
    club.move_to(Some(server));
    club.play_during(|| {
        club.wait_for_moves(20);
        let games = club.games();
        assert!(report(backup)["games"].as_u64().unwrap() as usize >= games.len());
        club.wait_for_moves(4);
        games
    })
}

/// Checks that each game is there, and that its seats' tokens still move in it.
fn play_on(server: &Server, games: &[Played]) {
    for game in games {
        let number = game.is_kept_by(server) + 1;
        let seat = server.visitor().bearing(game.token_for(number));
        let body = json!({ "number": number, "at": point(number) });
        let reply = seat.post(&format!("{}/moves", game.path), body);
        reply.is_committed(number as u32 + 1);
    }
}

#[test]
fn a_backup_taken_during_play_is_restored_into_a_fresh_folder() {
    let ((folder, server), elsewhere) = (Server::fresh(), TempDir::new().unwrap());
    let (file, fresh) = (elsewhere.path().join("club"), elsewhere.path().join("new"));
    let guest = Guest::new(&server, "Guest");
    let own = guest.at(&server).create(json!({ "board": "9" }));
    let hosts = server.host().create(json!({ "board": "9" }));
    let games = back_up_during_play(&server, &mut command("backup", &file, folder.path()));
    assert_eq!(names_in(elsewhere.path()), ["club"]);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_sound(&file);
    is_refused(&mut command("restore", &file, folder.path()), "is using");

    let restored = report(&mut command("restore", &file, &fresh));
    assert_eq!(restored["replaced"], Value::Null);
    let restored = Server::start(&fresh);
    play_on(&restored, &games);
    guest.at(&restored).play(&own, 1, "E5").is_committed(2);
    let me = guest.at(&restored).get("/api/me").json();
    assert_eq!(me["person"]["name"], "Guest");
    assert_eq!(restored.host().listed("id"), json!([hosts.id]));
    let old_key = restored.visitor().bearing(server.key());
    assert_eq!(old_key.get("/api/games").json()["host"], false);
}

#[test]
fn a_restore_keeps_what_it_replaces_and_a_backup_goes_through_a_pipe() {
    let ((folder, server), elsewhere) = (Server::fresh(), TempDir::new().unwrap());
    let (file, host) = (elsewhere.path().join("club"), server.host());
    let game = host.create(json!({ "board": "9" }));
    let piped = command("backup", "-".as_ref(), folder.path()).output();
    fs::write(&file, piped.unwrap().stdout).unwrap();
    host.play(&game, 1, "E5").is_committed(2);
    // Killed, so the move is only in SQLite's log.
    drop(server);

    let restore = || {
        let mut restore = command("restore", "-".as_ref(), folder.path());
        let restored = report(restore.stdin(File::open(&file).unwrap()));
        assert_eq!(restored["games"], 1);
        PathBuf::from(restored["replaced"].as_str().unwrap())
    };
    let (first, second) = (restore(), restore());
    assert_eq!(ask(&first, "SELECT event FROM events").len(), 2);
    assert_eq!(ask(&second, "SELECT event FROM events").len(), 1);
    let moves = || Server::start(folder.path()).host().view(&game)["moves"].take();
    assert_eq!(moves(), json!([]));
    report(&mut command("restore", &first, folder.path()));
    assert_eq!(moves(), json!(["E5"]));
}

#[test]
fn what_cannot_be_backed_up_or_restored_is_refused_and_changes_nothing() {
    let ((folder, server), elsewhere) = (Server::fresh(), TempDir::new().unwrap());
    let within = |name| elsewhere.path().join(name);
    let (good, bad, missing) = (within("good"), within("bad"), within("missing"));
    server.host().create(json!({ "board": "9" }));
    report(&mut command("backup", &good, folder.path()));
    drop(server);
    let (database, whole) = (folder.path().join("ranka.db"), fs::read(&good).unwrap());
    let before = fs::read(&database).unwrap();

    let backup = |out: &Path| command("backup", out, folder.path());
    is_refused(&mut command("backup", &bad, &missing), "no database");
    is_refused(&mut backup(&database), "part of the database");
    is_refused(&mut backup(elsewhere.path()), "directory");
    is_refused(&mut backup(&missing.join("club")), "missing/club");
    is_refused(backup(&bad).arg("--database=mysql://x"), "must begin with");
    is_refused(&mut command("restore", &bad, &missing), "bad: No such file");
    for content in [&b""[..], b"(;SZ[9];B[ee])", &whole[..whole.len() / 2]] {
        fs::write(&bad, content).unwrap();
        for data_dir in [&missing, folder.path()] {
            is_refused(&mut command("restore", &bad, data_dir), "not a backup");
        }
    }
    fs::write(&bad, &whole).unwrap();
    let page = "SELECT CAST(rootpage AS TEXT) FROM sqlite_master WHERE name = 'events'";
    let page: u64 = ask(&bad, page)[0].parse().unwrap();
    let damaged = File::options().write(true).open(&bad).unwrap();
    damaged.write_all_at(&[7; 64], (page - 1) * 4096).unwrap();
    is_refused(&mut command("restore", &bad, folder.path()), "not restored");
    assert!(fs::read(&database).unwrap() == before);
    let is_left_over = |name: &String| name.contains("partial") || name.contains("replaced");
    assert!(!names_in(folder.path()).iter().any(is_left_over));

    let orphan = "PRAGMA foreign_keys = OFF; DELETE FROM games";
    run_sql(folder.path(), orphan.to_owned());
    is_refused(&mut backup(&good), "damaged");
    let later = "UPDATE _sqlx_migrations SET version = 99 WHERE version = 1";
    run_sql(folder.path(), later.to_owned());
    is_refused(&mut backup(&good), "newer release");
    let newer = &mut command("restore", &database, &missing);
    is_refused(newer, "newer release");
    assert!(fs::read(&good).unwrap() == whole);
    assert_eq!(names_in(elsewhere.path()), ["bad", "good"]);
}

#[test]
fn a_club_moves_to_postgresql_and_back() {
    let Some(cluster) = Cluster::new() else {
        return;
    };
    let ((folder, server), elsewhere) = (Server::fresh(), TempDir::new().unwrap());
    let (url, file) = (cluster.database(), elsewhere.path().join("club"));
    let (unused, fresh) = (elsewhere.path().join("no"), elsewhere.path().join("new"));
    let on_postgresql = |verb| {
        let mut command = command(verb, &file, &unused);
        command.args(["--database", &url]);
        command
    };
    let guest = Guest::new(&server, "Guest 囲碁");
    let sgf = format!("(;SZ[9]PB[a\0b]C[{}];B[ee])", "long ".repeat(60_000));
    let opened = guest.at(&server).send("POST", "/api/records", &sgf).json();
    let record = format!("/api/games/{}/sgf", opened["id"].as_str().unwrap());
    let library = guest.at(&server).get("/api/games").json();
    let knows_the_guest = |server: &Server| {
        assert_eq!(guest.at(server).get("/api/games").json(), library);
        assert!(guest.at(server).get(&record).text() == sgf);
        let me = guest.at(server).get("/api/me").json();
        assert_eq!(me["person"]["name"], "Guest 囲碁");
    };
    let mut games = back_up_during_play(&server, &mut command("backup", &file, folder.path()));
    drop(server);

    is_refused(&mut on_postgresql("backup"), "never used");
    let server = serve_on(&url, folder.path());
    is_refused(&mut on_postgresql("restore"), "is using");
    drop(server);
    let others = "SELECT COUNT(*) FROM pg_stat_activity WHERE application_name = 'ranka'";
    wait_until(|| cluster.sql(&url, others) == "0");
    report(&mut on_postgresql("restore"));
    is_refused(&mut on_postgresql("restore"), "holds games");
    let server = serve_on(&url, folder.path());
    knows_the_guest(&server);
    play_on(&server, &games);

    games.extend(back_up_during_play(&server, &mut on_postgresql("backup")));
    assert_sound(&file);
    report(&mut command("restore", &file, &fresh));
    let server = Server::start(&fresh);
    knows_the_guest(&server);
    play_on(&server, &games);
    assert!(!unused.exists());
}
