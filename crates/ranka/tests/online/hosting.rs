//! The host removes a message, a game and a guest.

use serde_json::json;

use crate::harness::Server;

#[test]
fn the_host_alone_removes_a_message_or_a_game() {
    let (_folder, server) = Server::fresh();
    let (game, black, white) = server.pair(json!({}));
    black.say(&game, "rude").is_committed(3);
    let message = format!("{}/chat/3", game.path);
    white.delete(&message).is_error(403, "forbidden");
    server.host().delete(&message).is_committed(4);
    assert_eq!(white.view(&game)["online"]["chat"], json!([]));

    let mut socket = white.socket(&game).unwrap();
    socket.message();
    assert_eq!(
        server
            .host()
            .delete(&format!("{}?everyone=true", game.path))
            .status,
        204
    );
    while socket.message()["type"] != "deleted" {}
    assert_eq!(
        (white.listed("id"), white.lobby()),
        (json!([]), json!([[], []]))
    );
}

#[test]
fn a_removed_guest_forfeits_keeps_their_records_and_can_be_let_back() {
    let (folder, server) = Server::fresh();
    let (game, _, _) = server.pair(json!({}));
    let named = server.visitor().name("Third", "");
    let pest = server.visitor().with("cookie", &named.cookie());
    let opponent = server.guest("Fourth", "");
    let request = json!({ "board": "9", "online": { "listed": true } });
    let (playing, _waiting) = (pest.create(request.clone()), pest.create(request));
    opponent.join(&playing).is_committed(2);

    opponent.get("/api/guests").is_error(403, "forbidden");
    assert_eq!(
        server.host().get("/api/guests").json()["guests"]
            .as_array()
            .unwrap()
            .len(),
        4
    );
    let path = format!(
        "/api/guests/{}",
        named.json()["person"]["handle"].as_str().unwrap()
    );
    opponent
        .send("PATCH", &path, r#"{"removed":true}"#)
        .is_error(403, "forbidden");
    assert_eq!(
        server
            .host()
            .send("PATCH", &path, r#"{"removed":true}"#)
            .json()["removed"],
        true
    );
    assert_eq!(opponent.view(&playing)["result"]["text"], "W+F");
    assert_eq!(opponent.lobby(), json!([[], [game.id]]));

    drop(server);
    let server = Server::start(folder.path());
    let pest = server.visitor().with("cookie", &named.cookie());
    pest.say(&game, "again").is_error(403, "removed");
    pest.post("/api/games", json!({ "board": "9" }))
        .is_error(403, "removed");
    assert_eq!(
        (&pest.me()["removed"], pest.listed("id")),
        (&json!(true), json!([playing.id]))
    );
    server.host().send("PATCH", &path, r#"{"removed":false}"#);
    assert_eq!(pest.say(&game, "sorry").status, 200);
}
