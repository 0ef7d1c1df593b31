//! Games against the built-in engine.

use serde_json::{Value, json};

use crate::harness::{Server, run_sql, wait_until};

fn moves(view: &Value) -> usize {
    view["moves"].as_array().unwrap().len()
}

#[test]
fn the_engine_takes_up_its_turn_after_a_restart() {
    let (folder, server) = Server::fresh();
    let game = server
        .host()
        .create(json!({ "board": "9", "opponent": "engine", "level": 1 }));
    assert_eq!(game.reply.json()["seats"]["white"], Value::Null);
    drop(server);
    // What a server leaves behind that is killed between a move and the reply to it.
    let id = &game.id;
    let unanswered = format!(
        r#"INSERT INTO events VALUES ('{id}', 2, 0, '{{"type":"moved","at":"E5"}}');
           UPDATE games SET seq = 2, move_count = 1, awaits_engine = TRUE"#
    );
    run_sql(folder.path(), unanswered);

    let server = Server::start(folder.path());
    let host = server.host();
    // The list loads no game, so the engine has moved without being prompted.
    wait_until(|| host.listed("moveCount") == json!([2]));
    assert_eq!(host.view(&game)["toMove"], "black");
}

#[test]
fn a_game_against_the_engine_runs_to_its_result() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({
        "board": "7", "opponent": "engine", "level": 1, "colour": "white", "rules": "chinese",
        "handicap": 3, "placement": "free",
    }));
    let mut socket = host.socket(&game).unwrap();
    let mut view = socket.view_where(|view| view["thinking"] == false);
    assert_eq!(view["setup"].as_array().unwrap().len(), 3);
    while view["phase"] == "playing" {
        let seq = host.play(&game, moves(&view) + 1, "pass").json()["seq"]
            .as_u64()
            .unwrap();
        view =
            socket.view_where(|view| view["seq"].as_u64() > Some(seq) && view["thinking"] == false);
    }
    assert_eq!(
        view["count"]["accepted"],
        json!({ "black": true, "white": false })
    );
    assert_eq!(host.act(&game, "accept").status, 200);
    let result = &host.view(&game)["result"];
    assert_eq!(
        (result, &result["winner"]),
        (&view["count"]["result"], &json!("black"))
    );
    let recorded = format!("RE[{}]", result["text"].as_str().unwrap());
    assert!(
        host.get(&format!("{}/sgf", game.path))
            .text()
            .contains(&recorded)
    );
}
