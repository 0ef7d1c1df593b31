//! Outside engines as opponents.

use std::{fs, path::Path};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::{Client, Game, Server, ranka, wait_until},
    peers,
};

fn serve(folder: &Path, settings: &str, flags: &[&str]) -> Server {
    fs::write(folder.join("settings.toml"), settings).unwrap();
    Server::spawn(ranka(&[&["serve", "--port", "0"], flags].concat(), folder))
}

fn against(engine: &str) -> Value {
    json!({ "board": "9", "opponent": "engine", "engine": engine, "rules": "chinese" })
}

fn reply_to(host: &Client, game: &Game, number: usize, at: &str) -> Value {
    assert_eq!(host.play(game, number, at).status, 200);
    wait_until(|| host.view(game)["moves"][number].is_string());
    host.view(game)
}

fn plays_two_games_in_turn(command: &str) {
    let folder = TempDir::new().unwrap();
    let server = serve(folder.path(), "", &["--engine", &format!("Peer={command}")]);
    let host = server.host();
    let (even, mut terms) = (host.create(against("Peer")), against("Peer"));
    let view = reply_to(&host, &even, 1, "A1");
    assert_eq!(
        view["players"]["white"],
        json!({ "name": "Peer", "rank": "", "level": 0 })
    );

    terms["handicap"] = json!(3);
    let uneven = host.create(terms);
    wait_until(|| host.view(&uneven)["moves"][0].is_string());
    reply_to(&host, &uneven, 2, "A1");

    reply_to(&host, &even, 3, "J9");
    assert_eq!(host.act(&even, "undo").status, 200);
    reply_to(&host, &even, 3, "A9");
}

#[test]
fn gnu_go_plays() {
    peers::gnugo().inspect(|command| plays_two_games_in_turn(command));
}

#[test]
fn katago_plays() {
    peers::katago().inspect(|command| plays_two_games_in_turn(command));
}

#[test]
fn only_named_engines_are_run_and_only_for_those_who_may() {
    let folder = TempDir::new().unwrap();
    let settings = "[[engine]]\nname = 'Mine'\ncommand = 'secret-path'\n\
                    [[engine]]\nname = 'Ours'\ncommand = 'secret-path'\nguests = true";
    let server = serve(folder.path(), settings, &[]);
    let (host, guest) = (server.host(), server.visitor());
    let listed = host.get("/api/engines").text();
    assert!(listed.contains("Mine") && listed.contains("Ours") && !listed.contains("secret"));
    assert_eq!(
        guest.get("/api/engines").json(),
        json!({ "engines": [{ "name": "Ours", "analyses": null }] })
    );
    guest.create(against("Ours"));
    guest
        .post("/api/games", against("Mine"))
        .is_error(424, "engine-failed");
    host.post("/api/games", against("secret-path"))
        .is_error(424, "engine-failed");
    let on_a_cube = json!({ "board": "cube:3", "opponent": "engine", "engine": "Mine" });
    host.post("/api/games", on_a_cube)
        .is_error(422, "bad-settings");
}

#[test]
fn a_faulty_settings_file_is_named_with_its_line() {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("settings.toml"),
        "[[engine]]\nname = GNU Go",
    )
    .unwrap();
    let output = ranka(&["serve", "--port", "0"], folder.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("settings.toml: line 2: "), "{said}");
}

#[cfg(unix)]
#[test]
fn a_failing_engine_is_quoted_and_the_game_goes_on_once_it_is_mended() {
    let folder = TempDir::new().unwrap();
    let faults = [
        ("exit 3", "stopped"),
        (":", "gave no answer in 3 s"),
        ("echo ready", "answered \"ready\", which is not GTP"),
        (
            "printf '= E5\\n\\n'",
            "answered \"E5\", which is not a legal move",
        ),
        ("printf '? no\\n\\n'", "refused: no"),
    ];
    let mended = folder.path().join("mended");
    let mut settings = String::new();
    for (index, (fault, _)) in faults.iter().enumerate() {
        let script = folder.path().join(format!("{index}.sh"));
        let mended = mended.display();
        let text = format!(
            "echo out of memory >&2\nwhile read -r line; do case $line in\n\
             genmove*) if [ -e '{mended}' ]; then printf '= C3\\n\\n'; else {fault}; fi;;\n\
             *) printf '=\\n\\n';; esac; done"
        );
        fs::write(&script, text).unwrap();
        settings += &format!(
            "[[engine]]\nname = '{index}'\nseconds = 3\ncommand = '/bin/sh \"{}\"'\n",
            script.display()
        );
    }
    let server = serve(folder.path(), &settings, &[]);
    let host = server.host();
    let begin = |index: usize| {
        let game = host.create(against(&index.to_string()));
        let socket = host.socket(&game).unwrap();
        host.play(&game, 1, "E5").is_committed(2);
        (game, socket)
    };
    let mut games: Vec<_> = (0..faults.len()).map(begin).collect();
    for ((game, socket), (_, cause)) in games.iter_mut().zip(faults) {
        let trouble = std::iter::repeat_with(|| socket.message())
            .find(|message| message["type"] == "trouble");
        let message = trouble.unwrap()["message"].as_str().unwrap().to_owned();
        assert!(message.contains(cause), "{message}");
        // A refusal gives its own reason, and nothing more is waited for.
        assert!(
            message.contains("out of memory") || cause.starts_with("refused"),
            "{message}"
        );
        assert_eq!(host.view(game)["moves"], json!(["E5"]));
    }
    fs::write(mended, "").unwrap();
    for (game, _) in &games {
        wait_until(|| host.view(game)["moves"] == json!(["E5", "C3"]));
    }
}
