//! Overlays, the engine's advice, trials and Capture Go.

use serde_json::{Value, json};

use crate::harness::Server;

/// Black has the left of the board, with a dead white stone in it, and White the right.
const SETTLED: &str = "(;SZ[9]KM[0.5]AB[fa:fi][bf][cb][dg]AW[ga:gi][cd][ic][hg]PL[W];W[];B[])";

#[test]
fn anyone_with_the_id_sees_overlays_and_previews_of_any_node() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "3" }));
    host.play(&game, 1, "A2").is_committed(2);
    host.play(&game, 2, "A3").is_committed(3);
    let get = |path: &str| server.visitor().get(&format!("{}/{path}", game.path));

    let first = get("overlays?node=1").json();
    assert_eq!(
        first["influence"],
        json!([128, 64, 32, 256, 128, 64, 128, 64, 32])
    );
    assert_eq!((&first["seq"], &first["node"]), (&json!(3), &json!(1)));
    assert_eq!(
        get("overlays").json()["chains"][0],
        json!({ "colour": "white", "stones": [0], "liberties": [1], "alive": false })
    );
    assert_eq!(get("preview?at=B3").json()["captures"], json!([0]));

    get("overlays?node=3").is_error(404, "not-found");
    get("hint?node=3").is_error(404, "not-found");
    get("overlays?node=last").is_error(400, "bad-request");
    get("preview").is_error(400, "bad-request");
    get("preview?at=pass").is_error(422, "bad-point");
    assert_eq!(host.view(&game)["seq"], 3);
}

#[test]
fn the_estimate_is_blacks_whoever_is_to_move() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let opened = host.send("POST", "/api/records", SETTLED).json();
    let path = format!("/api/games/{}", opened["id"].as_str().unwrap());
    for node in [0, 1] {
        let estimate = host.get(&format!("{path}/estimate?node={node}")).json();
        assert!(estimate["lead"].as_f64().unwrap() > 10.0, "{estimate}");
        let corners = [0, 80].map(|point| &estimate["territory"][point]);
        assert_eq!(json!(corners), json!(["black", "white"]), "{estimate}");
    }
    // Far behind, White is still given a move and not told to resign.
    let hint = host.get(&format!("{path}/hint?node=0")).json();
    assert_eq!(
        (&hint["colour"], &hint["node"]),
        (&json!("white"), &json!(0))
    );
}

#[test]
fn following_the_hints_finishes_a_game_of_capture_go() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "7", "goal": "capture", "opponent": "engine" }));
    let mut socket = host.socket(&game).unwrap();
    let mut view = socket.view_where(|_| true);
    while view["phase"] == "playing" {
        let hint = host.get(&format!("{}/hint", game.path)).json();
        let name = |point| &view["board"]["pointNames"][point as usize];
        let at = hint["point"]
            .as_u64()
            .and_then(|point| name(point).as_str());
        let number = view["moves"].as_array().unwrap().len() + 1;
        let seq = host.play(&game, number, at.unwrap_or("pass")).json()["seq"].as_u64();
        let is_settled = |view: &Value| view["seq"].as_u64() >= seq && view["thinking"] == false;
        assert!(seq.is_some(), "the hint {hint} was refused");
        view = socket.view_where(is_settled);
    }
    let nodes = view["nodes"].as_array().unwrap();
    let captures = nodes.iter().filter(|node| node["removed"] != json!([]));
    let by_capture = view["result"]["reason"] == "capture";
    assert_eq!(captures.count(), usize::from(by_capture));
}

#[test]
fn a_trial_needs_no_identity_and_leaves_nothing_behind() {
    let (_folder, server) = Server::fresh();
    let trial = json!({ "board": "3", "white": ["A2", "B1"], "moves": ["A1"] });
    let reply = server.visitor().post("/api/trials", trial);
    assert_eq!(
        (reply.status, &reply.json()["illegal"]),
        (200, &json!("suicide"))
    );
    assert_eq!(reply.header("set-cookie"), "");
    let misspelt = json!({ "board": "3", "move": ["A1"] });
    server
        .visitor()
        .post("/api/trials", misspelt)
        .is_error(400, "bad-request");
}
