//! Games on built-in shapes and custom surfaces.

use std::fs;

use serde_json::{Value, json};

use crate::harness::Server;

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn a_game_on_a_cube_outlives_a_restart_and_opens_elsewhere() {
    let (folder, mut server) = Server::fresh();
    let game = server.host().create(json!({
        "board": "cube:3", "opponent": "engine", "level": 1, "colour": "white", "rules": "chinese",
        "handicap": 2,
    }));
    let mut socket = server.host().socket(&game).unwrap();
    let mut view = socket.view_where(|view| view["thinking"] == false);
    assert_eq!(length(&view["setup"]), 2);
    let board = server.host().get("/api/boards/cube:3").json();
    // White makes two moves, and then leaves the cube to the engine.
    while view["phase"] == "playing" {
        let (number, mut at) = (length(&view["moves"]) + 1, "pass".to_owned());
        if number < 4 {
            let hint = server.host().get(&format!("{}/hint", game.path)).json();
            assert_eq!(hint["colour"], "white");
            at = view["legal"][0].to_string();
        }
        let seq = server.host().play(&game, number, &at).json()["seq"]
            .as_u64()
            .unwrap();
        if number == 3 {
            drop(server);
            server = Server::start(folder.path());
            socket = server.host().socket(&game).unwrap();
        }
        view =
            socket.view_where(|view| view["seq"].as_u64() > Some(seq) && view["thinking"] == false);
    }
    let host = server.host();
    let see = |way: &str| host.get(&format!("{}/{way}", game.path));
    assert_eq!(length(&see("overlays").json()["influence"]), 26);
    assert_eq!(length(&see("estimate").json()["ownership"]), 26);
    assert_eq!(host.act(&game, "accept").status, 200);
    let played = host.view(&game);
    assert_eq!(
        (&played["board"], &played["result"]["reason"]),
        (&board, &json!("score"))
    );
    assert_eq!(host.listed("board"), json!(["cube:3"]));

    let (elsewhere, second) = Server::fresh();
    let opened = second
        .host()
        .send("POST", "/api/files", see("sgf").body)
        .json();
    assert_eq!(
        json!([opened["type"], opened["warnings"]]),
        json!(["record", []])
    );
    let path = format!("/api/games/{}", opened["id"].as_str().unwrap());
    drop(second);
    let opened = Server::start(elsewhere.path()).host().get(&path).json();
    // A record keeps its handicap stones in no order.
    let [opened, played] = [opened, played].map(|mut game| {
        for stones in ["/setup", "/nodes/0/added"] {
            let stones = game.pointer_mut(stones).unwrap().as_array_mut().unwrap();
            stones.sort_by_key(ToString::to_string);
        }
        game
    });
    assert_eq!(opened["setup"], played["setup"]);
    for field in ["board", "moves", "nodes", "komi", "result", "title"] {
        assert_eq!(opened[field], played[field], "{field}");
    }
}

#[test]
fn a_socket_sends_the_surface_once() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "torus:5" }));
    let mut socket = host.socket(&game).unwrap();
    assert_eq!(
        socket.message()["game"]["board"]["surface"]["unrolled"]["width"],
        5
    );
    host.play(&game, 1, "25").is_error(422, "bad-point");
    host.play(&game, 1, "24").is_committed(2);
    let view = &socket.message()["game"];
    assert_eq!(
        (&view["moves"], view["board"].get("surface")),
        (&json!(["24"]), None)
    );
}

#[test]
fn the_largest_shape_can_be_sent_back_as_a_custom_surface() {
    let (_folder, server) = Server::fresh();
    let anyone = server.visitor();
    let cubes = &anyone.get("/api/shapes").json()["shapes"][0]["sizes"];
    assert_eq!(
        cubes[0],
        json!({ "board": "cube:3", "size": 3, "points": 26 })
    );
    let largest = cubes[length(cubes) - 1]["board"].as_str().unwrap();
    let board = anyone.get(&format!("/api/boards/{largest}")).json();
    let request = json!({ "board": board["surface"], "handicap": 2 });
    let defaults = anyone.post("/api/defaults", request.clone()).json();
    assert_eq!(
        json!([defaults["placement"], defaults["maxFixedHandicap"]]),
        json!(["free", 0])
    );
    assert_eq!(
        defaults,
        anyone
            .get(&format!("/api/defaults?board={largest}&handicap=2"))
            .json()
    );
    assert_eq!(anyone.view(&anyone.create(request))["board"], board);
}

#[test]
fn a_boards_name_is_never_a_path() {
    let (folder, server) = Server::fresh();
    let file = folder.path().join("square.obj");
    fs::write(&file, "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n").unwrap();
    let host = server.host();
    for name in [file.to_str().unwrap(), "cube:9999", "torus:2"] {
        let escaped: String = name.bytes().map(|byte| format!("%{byte:02X}")).collect();
        for reply in [
            host.post("/api/games", json!({ "board": name })),
            host.post("/api/trials", json!({ "board": name })),
            host.get(&format!("/api/boards/{escaped}")),
            host.get(&format!("/api/defaults?board={escaped}")),
        ] {
            reply.is_error(422, "bad-settings");
        }
    }
    let reply = host.post("/api/games", json!({ "board": { "positions": [] } }));
    reply.is_error(400, "bad-request");
    assert!(reply.text().contains("missing field `faces`"));
}
