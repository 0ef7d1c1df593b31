//! The requests and replies that outside programs rely on.

use std::thread;

use serde_json::json;

use crate::harness::Server;

#[test]
fn a_game_is_played_with_seat_tokens() {
    let (_folder, server) = Server::fresh();
    let anyone = server.visitor();
    assert_eq!(anyone.get("/api/health").status, 200);
    let game = anyone.create(json!({ "board": "19" }));
    let [black, white] = ["black", "white"].map(|colour| anyone.bearing(&game.token(colour)));

    anyone.play(&game, 1, "Q16").is_error(401, "unauthorised");
    let other_game = anyone.create(json!({ "board": "19" }));
    anyone
        .bearing(&other_game.token("black"))
        .play(&game, 1, "Q16")
        .is_error(401, "unauthorised");
    white.play(&game, 1, "Q16").is_error(403, "wrong-seat");
    black.play(&game, 2, "Q16").is_error(409, "wrong-number");
    black.play(&game, 1, "Z99").is_error(422, "bad-point");
    black.play(&game, 1, "q16").is_committed(2);
    black.play(&game, 1, "Q16").is_committed(2);
    white.play(&game, 2, "Q16").is_error(422, "illegal-move");
    white.play(&game, 2, "pass").is_committed(3);

    let watched = anyone.get(&game.path);
    let view = watched.json();
    assert_eq!(
        json!([
            view["seq"],
            view["setup"],
            view["first"],
            view["moves"],
            view["rules"]
        ]),
        json!([3, [], "black", ["Q16", "pass"], "japanese"])
    );
    assert!(
        ["black", "white"]
            .iter()
            .all(|seat| !watched.text().contains(&game.token(seat)))
    );
    assert!(
        anyone
            .get(&format!("{}/sgf", game.path))
            .text()
            .contains(";B[pd];W[]")
    );
}

#[test]
fn a_late_resend_cannot_replay_an_undone_move() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "9", "handicap": 2 }));
    let send = || {
        host.post(
            &format!("{}/moves", game.path),
            json!({ "number": 1, "at": "E5", "after": 1 }),
        )
    };
    send().is_committed(2);
    host.act(&game, "undo").is_committed(3);
    send().is_error(409, "stale");
    let view = host.view(&game);
    assert_eq!(
        json!([view["setup"], view["first"], view["moves"]]),
        json!([["C3", "G7"], "white", []])
    );
}

#[test]
fn of_moves_sent_at_once_exactly_one_is_made() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "9" }));
    let mut statuses = thread::scope(|scope| {
        let (host, game) = (&host, &game);
        let racers = ["A1", "B2", "C3", "D4"].map(|at| scope.spawn(move || host.play(game, 1, at)));
        racers.map(|racer| racer.join().unwrap().status)
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

#[test]
fn every_failure_is_a_json_error() {
    let (_folder, server) = Server::fresh();
    let anyone = server.visitor();
    let game = anyone.create(json!({ "board": "9" }));
    let unknown_game = format!("/api/games/{}", "0".repeat(32));
    for path in [
        "/api",
        "/api/nothing",
        "/api/games/%FF",
        &unknown_game,
        "/assets/gone",
        "/a.js",
    ] {
        anyone.get(path).is_error(404, "not-found");
    }
    anyone
        .send("PUT", "/api/games", "{}")
        .is_error(405, "method-not-allowed");
    anyone
        .send("POST", "/", "{}")
        .is_error(405, "method-not-allowed");
    for body in [
        "{",
        "[]",
        r#"{"board": 19}"#,
        r#"{"board": "9", "kommi": 1}"#,
    ] {
        anyone
            .send("POST", "/api/games", body)
            .is_error(400, "bad-request");
    }
    anyone
        .get("/api/defaults?board=9&rules=chess")
        .is_error(400, "bad-request");
    anyone
        .get(&format!("{}/socket", game.path))
        .is_error(400, "bad-request");
    anyone
        .post("/api/games", json!({ "board": "1" }))
        .is_error(422, "bad-settings");
    let polite = anyone.with("expect", "100-continue");
    polite
        .send("POST", "/api/games", " ".repeat((2 << 20) + 1))
        .is_error(413, "too-large");
}

#[test]
fn defaults_tell_the_page_the_komi_and_the_handicap_limits() {
    let (_folder, server) = Server::fresh();
    let defaults = server
        .visitor()
        .get("/api/defaults?board=8&rules=aga&handicap=5")
        .json();
    let expected = json!({
        "komi": 0.5, "placement": "free", "level": 3, "maxFixedHandicap": 4, "maxHandicap": 32
    });
    assert_eq!(defaults, expected);
}

#[test]
fn the_socket_shows_each_viewer_the_game_as_it_changes() {
    let (_folder, server) = Server::fresh();
    let host = server.host();
    let game = host.create(json!({ "board": "9" }));
    let mut player = host.socket(&game).unwrap();
    let mut watcher = server.visitor().socket(&game).unwrap();
    assert_eq!(
        player.message()["game"]["you"]["seats"],
        json!(["black", "white"])
    );
    assert_eq!(watcher.message()["game"]["you"]["seats"], json!([]));

    host.play(&game, 1, "E5").is_committed(2);
    assert_eq!(
        player.message(),
        json!({ "type": "game", "game": host.view(&game) })
    );
    assert_eq!(watcher.message()["game"]["moves"], json!(["E5"]));
    host.send("DELETE", &game.path, "");
    assert_eq!(watcher.message(), json!({ "type": "deleted" }));
}
