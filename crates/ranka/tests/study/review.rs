//! Analysis and reviews, by the built-in engine and by outside ones.

use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::{Client, Server, ranka, wait_until},
    peers,
    running::run,
};

/// Black's four stones and White's five share their last liberty, at A5. Black plays elsewhere.
const RACE: &str = "(;SZ[9]KM[-7.5]PB[Heron]C[Mine.]AB[ac:ec][fc:fd][gd:id][be:ee]\
                    AW[ad:ed][af:ef][fe:ff][ge:ie]PL[B];B[ii];W[ae])";

fn open(client: &Client, sgf: &str) -> String {
    let opened = client.send("POST", "/api/records", sgf).json();
    format!("/api/games/{}", opened["id"].as_str().unwrap())
}

fn json_of(args: &[&str], sgf: &str) -> Value {
    let ran = run(&[&["review", "-", "--json"], args].concat(), sgf);
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn the_command_finds_a_blunder_and_saves_it_once() {
    let review = json_of(&["--visits", "32"], RACE);
    let first = &review["moves"][0];
    assert_eq!(
        (&first["grade"], &first["better"][0]),
        (&json!("blunder"), &json!("A5"))
    );
    assert_eq!(review["mistakes"][0], 1);

    let told = run(&["review", "-", "--visits", "16"], RACE);
    assert!(
        told.err.starts_with("First pass: 2 moves at 16 visits in "),
        "{}",
        told.err
    );
    assert!(
        told.out.contains("Black: Heron") && told.out.contains("Better: A5"),
        "{}",
        told.out
    );

    let save = |sgf: &str| run(&["review", "-", "--visits", "16", "-o", "-"], sgf).out;
    let once = save(RACE);
    assert!(
        once.contains("Mine.") && once.contains("BM[2]") && once.contains("B[ae]"),
        "{once}"
    );
    assert_eq!(
        save(&once).matches("points").count(),
        once.matches("points").count()
    );

    let empty = run(&["review", "-"], "(;SZ[9])");
    assert!(empty.code == Some(1) && empty.err.contains("no moves"));
    assert_eq!(
        run(&["review", "-", "--json", "-o", "-"], RACE).code,
        Some(2)
    );
}

#[test]
fn a_review_goes_on_from_its_notes_and_is_saved_for_whoever_asks() {
    let (_folder, server) = Server::fresh();
    let (host, guest) = (server.host(), server.visitor());
    let game = open(&host, RACE);
    let path = format!("{game}/review");
    let mut review = guest.post(&path, json!({})).json();
    assert_eq!(
        (&review["notes"], &review["moves"][0]["loss"]),
        (&json!([]), &Value::Null)
    );
    guest
        .post(&format!("{path}/record"), json!({}))
        .is_error(400, "bad-request");
    guest
        .post(&path, json!({ "visits": 1_000_000 }))
        .is_error(400, "bad-request");
    while review["settled"] != 2 {
        review = guest
            .post(&path, json!({ "visits": 32, "notes": review["notes"] }))
            .json();
    }
    assert_eq!(review["moves"][0]["loss"]["grade"], "blunder");

    let saved = guest.post(
        &format!("{path}/record"),
        json!({ "notes": review["notes"] }),
    );
    let id = saved.json()["id"].clone();
    assert_eq!(
        guest.with("cookie", &saved.cookie()).listed("id"),
        json!([id])
    );
    let path = format!("/api/games/{}/review", id.as_str().unwrap());
    assert_eq!(
        guest.post(&path, json!({})).json()["summary"],
        review["summary"]
    );
}

#[test]
fn a_position_is_analysed_and_a_move_judged() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = open(&host, RACE);
    let get = |query: &str| host.get(&format!("{game}/{query}"));
    let analysis = get("analysis?node=0&visits=24").json();
    let best = &analysis["candidates"][0];
    assert_eq!(
        (&analysis["visits"], &best["point"]),
        (&json!(24), &json!(36))
    );
    assert_eq!(best["variation"]["removed"].as_array().unwrap().len(), 5);
    assert_eq!(get("analysis?node=0&visits=48").json()["visits"], 48);
    get("analysis?node=9").is_error(404, "not-found");
    get("analysis?engine=nobody").is_error(424, "engine-failed");

    let judged = get("judgement?node=1").json();
    assert_eq!(judged["worthTakingBack"], true, "{judged}");
    assert_eq!(judged["answer"]["moves"][1]["point"], 36);
    assert!(judged["ceded"].as_array().unwrap().contains(&json!(37)));
    assert_eq!(
        get("judgement?node=1&at=a5&against=A5").json()["loss"]["grade"],
        "best"
    );
    get("judgement?node=1&at=A6").is_error(422, "illegal-move");
    get("judgement?node=0").is_error(404, "not-found");

    let cube = host.create(json!({ "board": "cube:3" }));
    host.play(&cube, 1, "4").is_committed(2);
    let analysis = host
        .get(&format!("/api/games/{}/analysis?visits=8", cube.id))
        .json();
    assert_eq!(analysis["colour"], "white");
    assert_eq!(
        analysis["estimate"]["territory"].as_array().unwrap().len(),
        26
    );
}

#[test]
fn a_player_without_aids_is_refused() {
    let (_folder, server) = Server::fresh();
    let named = |name: &str| {
        let reply = server.visitor().send(
            "PUT",
            "/api/me",
            json!({ "name": name, "rank": "5k" }).to_string(),
        );
        server.visitor().with("cookie", &reply.cookie())
    };
    let (first, second) = (named("Ann"), named("Bo"));
    let game = format!(
        "/api/games/{}",
        first.create(json!({ "board": "9", "online": {} })).id
    );
    assert_eq!(second.post(&format!("{game}/join"), json!({})).status, 200);
    for query in ["analysis", "judgement?node=1"] {
        first
            .get(&format!("{game}/{query}"))
            .is_error(403, "aids-off");
    }
    for path in ["review", "review/record"] {
        second
            .post(&format!("{game}/{path}"), json!({}))
            .is_error(403, "aids-off");
    }
}

#[test]
fn katago_reviews() {
    let Some(command) = peers::katago() else {
        return;
    };
    let review = json_of(&["--visits", "8", "--engine", &command], RACE);
    let first = &review["moves"][0];
    assert_eq!(
        (&review["engine"], &first["better"][0]),
        (&json!("katago"), &json!("A5"))
    );
    assert!(first["points_lost"].as_f64().unwrap() > 10.0, "{first}");
}

#[cfg(unix)]
#[test]
fn katago_as_leela_zero_reviews_by_win_rate() {
    let Some(command) = peers::katago() else {
        return;
    };
    let folder = TempDir::new().unwrap();
    let script = folder.path().join("leela.sh");
    let hide = "while IFS= read -r line; do [ \"$line\" = kata-analyze ] || printf '%s\\n' \"$line\"; done";
    fs::write(&script, format!("{command} | {hide}")).unwrap();
    let command = format!("/bin/sh '{}'", script.display());
    let first = &json_of(&["--visits", "8", "--engine", &command], RACE)["moves"][0];
    assert_eq!(
        (&first["lead"], &first["points_lost"]),
        (&Value::Null, &Value::Null)
    );
    assert_eq!(
        (&first["grade"], &first["better"][0]),
        (&json!("blunder"), &json!("A5"))
    );
}

#[test]
fn gnu_go_says_that_it_cannot_analyse() {
    let Some(command) = peers::gnugo() else {
        return;
    };
    let ran = run(&["review", "-", "--engine", &command], RACE);
    assert!(
        ran.code == Some(1) && ran.err.contains("cannot analyse"),
        "{}",
        ran.err
    );
}

#[cfg(unix)]
#[test]
fn an_analyser_that_fails_is_quoted_and_is_started_again() {
    let folder = TempDir::new().unwrap();
    let (script, turn) = (folder.path().join("mock.sh"), folder.path().join("turn"));
    let text = format!(
        "while read -r line; do case $line in\n\
         list_commands) printf '= lz-analyze\\n\\n';;\n\
         lz-analyze*) echo =; . '{}';;\n\
         *) printf '=\\n\\n';; esac; done",
        turn.display()
    );
    fs::write(&script, text).unwrap();
    let engine = format!("Mock=/bin/sh '{}'", script.display());
    let server = Server::spawn(ranka(
        &["serve", "--port", "0", "--engine", &engine],
        folder.path(),
    ));
    let (host, request) = (server.host(), json!({ "engine": "Mock", "visits": 16 }));
    let path = format!("{}/review", open(&host, RACE));
    let faults = [
        (
            "echo out of memory >&2; exit 3",
            "stopped (it last said: out of memory)",
        ),
        ("echo info move ZZ99", "which is not an analysis"),
    ];
    for (fault, cause) in faults {
        fs::write(&turn, fault).unwrap();
        let reply = host.post(&path, request.clone());
        reply.is_error(424, "engine-failed");
        assert!(reply.text().contains(cause), "{}", reply.text());
    }
    fs::write(
        &turn,
        "printf 'info move J9 visits 20 winrate 6000 pv J9\\n\\n'",
    )
    .unwrap();
    let review = host.post(&path, request.clone()).json();
    assert_eq!(review["moves"][0]["loss"]["winRate"], 0.2);
    server
        .visitor()
        .post(&path, request)
        .is_error(424, "engine-failed");
}

#[cfg(unix)]
#[test]
fn analysers_that_hang_hold_up_none_of_rankas_own_work() {
    let folder = TempDir::new().unwrap();
    let file = |name: &str| folder.path().join(name);
    // It says nothing for as long as the file of its name is there.
    fs::write(
        file("mock.sh"),
        ": > \"$1\"; while [ -e \"$1\" ]; do sleep 0.1; done",
    )
    .unwrap();
    let names = ["one", "two"];
    let [one, two] = names.map(|name| {
        let (script, mark) = (file("mock.sh"), file(name));
        format!("{name}=/bin/sh '{}' '{}'", script.display(), mark.display())
    });
    let flags = ["serve", "--port", "0", "--engine", &one, "--engine", &two];
    let server = Server::spawn(ranka(&flags, folder.path()));
    let host = server.host();
    let path = format!("{}/analysis?visits=2", open(&host, RACE));
    thread::scope(|scope| {
        let hung = names.map(|name| {
            let (host, path) = (&host, format!("{path}&engine={name}"));
            scope.spawn(move || host.get(&path).is_error(424, "engine-failed"))
        });
        wait_until(|| names.iter().all(|name| file(name).exists()));
        assert_eq!(host.get(&path).status, 200);
        assert!(hung.iter().all(|request| !request.is_finished()));
        for name in names {
            fs::remove_file(file(name)).unwrap();
        }
    });
}
