//! Importing, searching and exporting a library, and charting ratings.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};

use serde_json::{Value, json};
use tempfile::TempDir;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    harness::{Client, Server, ranka, run_sql},
    running::run,
};

/// Long enough to be known by its moves.
fn game(head: &str, last_node: &str) -> String {
    let node = |turn: u8| {
        let (x, y) = (b'a' + turn / 2, b'c' + turn % 2 * 9);
        format!(
            ";{}[{}{}]",
            ["B", "W"][usize::from(turn % 2)],
            x as char,
            y as char
        )
    };
    format!(
        "(;{head}{}{last_node})",
        (0..36).map(node).collect::<String>()
    )
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[derive(Debug, Default)]
struct Imported {
    added: u64,
    versions: u64,
    known: Vec<String>,
    unreadable: Vec<String>,
    repaired: Vec<Value>,
    error: Value,
}

fn import(client: &Client, file: impl AsRef<[u8]>) -> Imported {
    let (reply, mut all) = (
        client.send("POST", "/api/imports?name=in", file).text(),
        Imported::default(),
    );
    let lines: Vec<Value> = reply.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines.last().unwrap()["finished"], true, "{reply}");
    for line in lines {
        all.added += line["added"].as_u64().unwrap();
        all.versions += line["versions"].as_u64().unwrap();
        all.error = line["error"].clone();
        all.repaired
            .extend_from_slice(line["repaired"].as_array().unwrap());
        for skipped in line["skipped"].as_array().unwrap() {
            let name = skipped["name"].as_str().unwrap().to_owned();
            match skipped["problem"].is_null() {
                true => all.known.push(name),
                false => all.unreadable.push(name),
            }
        }
    }
    all
}

fn total(client: &Client, query: &str) -> Value {
    client.get(&format!("/api/games?limit=1&{query}")).json()["total"].take()
}

#[test]
fn an_archive_is_imported_once_and_its_export_holds_nothing_new() {
    let (_folder, server) = Server::fresh();
    let (host, head) = (server.host(), "PB[Heron]BR[2k]PW[鶴]DT[2020-05-03]RE[W+R]");
    let played = host.create(json!({ "board": "9" }));
    host.play(&played, 1, "E5").is_committed(2);
    host.create(json!({ "board": "cube:3" }));
    let problems: String = (0..70)
        .map(|n| format!("(;SZ[9]AB[aa]C[Problem {n}])"))
        .collect();
    let archive = zip(&[
        ("club/first.sgf", &game(head, "")),
        (
            "club/again.sgf",
            &game(&format!("{head}AP[Other]TM[60]"), ";B[]"),
        ),
        ("club/reviewed.sgf", &game(head, "C[Too slow.]")),
        (
            "played.sgf",
            &host.get(&format!("{}/sgf", played.path)).text(),
        ),
        ("problems.sgf", &format!("(;SZ[9];B[ss]){problems}")),
        ("list.txt", "tea"),
    ]);
    let first = import(&host, &archive);
    assert_eq!((first.added, first.versions), (72, 1));
    assert_eq!(first.known, ["in/club/again.sgf", "in/played.sgf"]);
    assert_eq!(first.unreadable, ["in/problems.sgf #1", "in/list.txt"]);
    assert_eq!(
        (total(&host, ""), total(&host, "player=HERON&result=lost")),
        (json!(74), json!(2))
    );
    let page = host
        .get("/api/games?title=problems&limit=2&offset=8")
        .json();
    assert_eq!(page["games"][0]["title"], "problems 10");
    host.get("/api/games?from=soon")
        .is_error(400, "bad-request");
    assert_eq!(total(&server.visitor(), ""), 0);

    let found = host.get("/api/library/export?player=heron").body;
    let found = ZipArchive::new(Cursor::new(found)).unwrap();
    let names: Vec<_> = found
        .file_names_raw()
        .map(String::from_utf8_lossy)
        .collect();
    assert_eq!(
        names,
        ["2020-05-03-Heron-vs-鶴.sgf", "2020-05-03-Heron-vs-鶴_2.sgf"]
    );
    let everything = host.get("/api/library/export").body;
    let again = import(&host, &everything);
    assert_eq!(
        (again.added, again.known.len(), again.unreadable.len()),
        (0, 74, 0)
    );
    let guest = server.visitor().with(
        "cookie",
        &server
            .visitor()
            .create(json!({ "board": "5" }))
            .reply
            .cookie(),
    );
    let both = std::thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| import(&guest, &everything).added))
            .map(|one| one.join().unwrap())
    });
    assert_eq!(both[0] + both[1], 74);

    let chart = |player| {
        host.get(&format!("/api/library/ratings?player={player}"))
            .json()
    };
    assert!(chart("heron")["svg"].as_str().unwrap().contains("Rank 2k"));
    assert_eq!(
        chart("Herron"),
        json!({ "type": "unknown", "near": ["Heron"] })
    );
    assert_eq!(chart("%E9%B6%B4")["type"], "unranked");
}

#[test]
fn the_last_game_of_a_cut_off_collection_is_imported_with_a_warning() {
    let (_folder, server) = Server::fresh();
    let imported = import(&server.host(), "(;SZ[9];B[ee])(;SZ[9];B[cc];W[g");
    let [cut] = &imported.repaired[..] else {
        panic!("{imported:?}");
    };
    assert_eq!((imported.added, &cut["name"]), (2, &json!("in #2")));
    assert!(cut["warnings"][0].as_str().unwrap().contains("the cut"));
    let path = format!("/api/games/{}/sgf", cut["id"].as_str().unwrap());
    assert!(server.host().get(&path).text().ends_with(";B[cc];)\n"));
}

#[test]
fn opening_a_file_again_shows_the_record_that_it_became() {
    let (_folder, server) = Server::fresh();
    let (host, file) = (server.host(), game("PB[Heron]", ""));
    let open = |file: &str| host.send("POST", "/api/files", file);
    let id = open(&file).json()["id"].take();
    let path = format!("/api/games/{}", id.as_str().unwrap());
    host.send("PATCH", &path, r#"{"title": "Mine"}"#)
        .is_committed(2);
    let again = open(&file);
    let known = json!({ "id": id, "title": "Mine", "identical": true });
    assert_eq!(
        (again.status, &again.json()["id"], &again.json()["known"]),
        (200, &id, &known)
    );

    let annotated = open(&game("PB[Heron]", "C[New.]"));
    assert_eq!(
        (annotated.status, &annotated.json()["known"]["id"]),
        (201, &id)
    );
    assert_eq!(
        open(&file.repeat(2)).json(),
        json!({ "type": "collection" })
    );
    assert_ne!(
        open("(;SZ[19])").json()["id"],
        open("(;SZ[19])").json()["id"]
    );
    assert_eq!(host.send("POST", "/api/records", &file).status, 201);
    assert_eq!(total(&host, ""), 5);
}

#[test]
fn games_from_before_there_were_searches_are_found_and_known_after_a_restore() {
    let (folder, server) = Server::fresh();
    let file = game("PB[Héron]DT[1999]RE[B+R]", "");
    server.host().send("POST", "/api/records", &file);
    let damaged = server
        .host()
        .create(json!({ "board": "9", "title": "Torn" }));
    drop(server);
    let columns = "played winner ending title_key black_key white_key place marked fingerprint notes digest first_digest";
    let drops = columns
        .split(' ')
        .map(|name| format!("ALTER TABLE games DROP COLUMN {name};"));
    let older = format!(
        "DROP INDEX games_unmarked; DROP INDEX games_by_fingerprint; DROP INDEX games_edited; {}
        DELETE FROM _sqlx_migrations WHERE version = 3; UPDATE events SET event = '' WHERE game_id = '{}'",
        drops.collect::<String>(),
        damaged.id
    );
    run_sql(folder.path(), older);
    let (backup, restored) = (folder.path().join("old.backup"), folder.path().join("new"));
    for (command, data_dir) in [("backup", folder.path()), ("restore", &restored)] {
        let ran = ranka(&[command, backup.to_str().unwrap()], data_dir).output();
        assert!(ran.unwrap().status.success());
    }

    let server = Server::start(&restored);
    let host = server.host();
    assert_eq!(
        total(&host, "player=heron&to=1999&result=won&by=resignation"),
        1
    );
    assert_eq!(total(&host, "title=torn"), 1);
    assert_eq!(import(&host, &file).known, ["in"]);
    let exported = import(&host, host.get("/api/library/export").body);
    assert_eq!(exported.unreadable, ["in/left-out.txt"]);
}

#[test]
fn a_guests_import_stops_at_the_limit_and_keeps_what_fitted() {
    let (folder, server) = Server::fresh();
    let cookie = server
        .visitor()
        .create(json!({ "board": "9" }))
        .reply
        .cookie();
    drop(server);
    let columns = "owner, seq, created_at, updated_at, kind, board, black_name, black_rank, white_name, \
        white_rank, title, move_count, phase, awaits_engine, played";
    let fill = format!(
        "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 9997)
        INSERT INTO games (id, marked, {columns}) SELECT n, TRUE, {columns} FROM counted, games"
    );
    run_sql(folder.path(), fill);
    let server = Server::start(folder.path());
    let guest = server.visitor().with("cookie", &cookie);
    let imported = import(&guest, "(;SZ[5])(;SZ[6])(;SZ[7])");
    assert_eq!(
        (imported.added, &imported.error["code"]),
        (2, &json!("too-many"))
    );
    assert_eq!(total(&guest, ""), 10_000);
    assert!(import(&guest, "(;SZ[5])").error.is_null());
}

fn club(folder: &Path) -> String {
    let club = folder.join("club");
    fs::create_dir_all(club.join("older/.hidden")).unwrap();
    let chess = "[White \"Heron, Ada\"]\n[WhiteElo \"1712\"]\n[Date \"2021.02.??\"]\n\n1. e4 *\n";
    for (name, bytes) in [
        (
            "a.sgf",
            game("PB[Ada Heron]BR[1k?]DT[2020-05-03,04]", "").into_bytes(),
        ),
        (
            "older/b.zip",
            zip(&[
                ("b.sgf", "(;PW[Ada Heron]WR[初段]DT[2021])"),
                ("c.pgn", chess),
            ]),
        ),
        ("older/.hidden/d.sgf", b"(;SZ[9])".to_vec()),
        ("older/e.sgf", b"(;PB[Ada Heron])(;SZ[9]PW[Crane])".to_vec()),
    ] {
        fs::write(club.join(name), bytes).unwrap();
    }
    club.to_str().unwrap().to_owned()
}

#[test]
fn a_folder_on_the_command_line_is_imported_by_a_new_server_or_a_running_one() {
    let folder = TempDir::new().unwrap();
    let (club, data_dir) = (club(folder.path()), folder.path().join("data"));
    let nothing = TempDir::new().unwrap();
    let empty = ranka(&["serve", nothing.path().to_str().unwrap()], &data_dir).output();
    assert!(empty.unwrap().status.code() == Some(1) && !data_dir.exists());
    let archive = format!("{club}/older/b.zip");
    let server = Server::spawn(ranka(&["serve", "--port", "0", &archive], &data_dir));
    assert!(server.link.contains("/games?key="));
    assert_eq!(total(&server.host(), ""), 1);
    let second = ranka(&["serve", &club], &data_dir).output().unwrap();
    let said = String::from_utf8(second.stderr).unwrap();
    assert!(said.contains("b.zip/c.pgn: "), "{said}");
    assert!(
        said.ends_with("3 new, 1 in the library already, 1 not readable.\n"),
        "{said}"
    );
    assert_eq!(total(&server.host(), ""), 4);
}

#[test]
fn ratings_are_charted_from_folders_archives_and_chess_games() {
    let folder = TempDir::new().unwrap();
    let (club, chart) = (club(folder.path()), folder.path().join("chart.svg"));
    let ran = run(
        &[
            "ratings",
            "--player",
            "ada heron",
            &club,
            "--json",
            "-o",
            chart.to_str().unwrap(),
        ],
        "",
    );
    let point = |date, value: f64, label| json!({ "date": date, "value": value, "label": label });
    let series = json!([
        { "scale": "rank", "points": [point("2020-05-03", 0.0, "1k"), point("2021", 1.0, "1d")] },
        { "scale": "elo", "points": [point("2021-02", 1712.0, "1712")] },
    ]);
    let expected = json!({ "player": "Ada Heron", "games": 3, "omitted": 1, "series": series });
    assert_eq!(ran.out.parse::<Value>().unwrap(), expected);
    let svg = run(&["ratings", "--player", "Ada Heron", &club], "").bytes;
    assert_eq!(fs::read(chart).unwrap(), svg);
    assert!(resvg::usvg::roxmltree::Document::parse(str::from_utf8(&svg).unwrap()).is_ok());

    for (player, input, cause) in [
        (
            "Herron",
            "(;PB[Ada Heron]PW[Crane])",
            "did you mean \"Ada Heron\"?",
        ),
        ("Heron", "tea", "standard input: "),
    ] {
        let ran = run(&["ratings", "--player", player, "-"], input);
        assert_eq!((ran.code, ran.err.lines().count()), (Some(1), 1));
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}
