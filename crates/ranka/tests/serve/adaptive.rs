//! The opponent whose level follows a player's results.

use serde_json::{Value, json};

use crate::harness::{Client, Server, run_sql};

fn level(client: &Client, board: &str) -> Value {
    let reply = client.post("/api/adaptive", json!({ "board": board }));
    reply.json()["level"].take()
}

/// Gives the level that it was played at.
fn lose(client: &Client, adaptive: bool, level: u32) -> Value {
    let game = client.create(json!({
        "board": "9", "opponent": "engine", "adaptive": adaptive, "level": level,
        "title": r#""adaptive":true"#,
    }));
    assert_eq!(client.act(&game, "resign").status, 200);
    client.view(&game)["players"]["white"]["level"].take()
}

#[test]
fn it_follows_one_players_results_on_one_board_across_restarts() {
    let (folder, server) = Server::fresh();
    let host = server.host();
    assert_eq!(level(&host, "9"), Value::Null);
    assert_eq!(lose(&host, true, 2), 2);
    assert_eq!(lose(&host, true, 7), 1);
    assert_eq!(lose(&host, false, 7), 7);
    host.create(json!({ "board": "9", "opponent": "engine", "adaptive": true }));
    assert_eq!(level(&host, "9x9"), 1);
    assert_eq!(level(&host, "13"), Value::Null);
    assert_eq!(level(&server.visitor(), "9"), Value::Null);
    let between_people = json!({ "board": "9", "adaptive": true });
    (host.post("/api/games", between_people)).is_error(422, "bad-settings");

    drop(server);
    let won = "UPDATE games SET winner = 'black' WHERE winner = 'white'";
    run_sql(folder.path(), won.into());
    assert_eq!(level(&Server::start(folder.path()).host(), "9"), 2);
}
