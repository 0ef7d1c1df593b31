//! Games that a camera fills, from generated frames.

use ranka_rules::Colour::{self, Black, White};
use ranka_scenes::{Hand, Scene, Vec2};
use serde_json::{Value, json};

use crate::{
    harness::{Client, Game, Reply, Server},
    pictures::{blank, corners_query, photo},
};

/// More frames than any change needs to be believed.
const STEADY: usize = 6;

struct Table {
    scene: Scene,
    query: String,
}

impl Table {
    fn new() -> Table {
        Table {
            scene: Scene::plain(9),
            query: String::new(),
        }
    }

    fn send(&self, client: &Client, game: &Game, frame: &[u8]) -> Reply {
        client.send(
            "POST",
            &format!("{}/frames?{}", game.path, self.query),
            frame,
        )
    }

    /// The reply to the last of several frames of the scene.
    fn show(&self, client: &Client, game: &Game) -> Value {
        let frame = photo(&self.scene);
        let replies = (0..STEADY).map(|_| self.send(client, game, &frame));
        let checked = replies.inspect(|reply| assert_eq!(reply.status, 200, "{}", reply.text()));
        checked.collect::<Vec<_>>().last().unwrap().json()
    }

    fn play(&mut self, client: &Client, game: &Game, colour: Colour, index: usize) -> Value {
        self.scene.set(index, Some(colour));
        self.show(client, game)
    }
}

fn correct(client: &Client, game: &Game, correction: Value) -> Reply {
    client.post(&format!("{}/corrections", game.path), correction)
}

#[test]
fn a_game_records_itself_for_spectators_and_goes_on_after_a_kill() {
    let (folder, server) = Server::fresh();
    let (host, mut table) = (server.host(), Table::new());
    let game = host.record(json!({ "black": "Left", "white": "Right" }));
    let mut spectator = server.visitor().socket(&game).unwrap();
    let lost = table.send(&host, &game, &blank()).json();
    assert_eq!(
        (&lost["state"], &lost["reading"]),
        (&json!("searching"), &Value::Null)
    );

    assert_eq!(table.show(&host, &game)["state"], "following");
    table.play(&host, &game, Black, 40);
    let reply = table.play(&host, &game, White, 20);
    assert_eq!(reply["reading"]["rows"], json!(table.scene.rows()));
    let seen = spectator.view_where(|view| view["seq"] == reply["seq"]);
    assert_eq!(
        (&seen["moves"], &seen["you"]["seats"]),
        (&json!(["E5", "C7"]), &json!([]))
    );

    drop(server);
    let server = Server::start(folder.path());
    let host = server.host();
    assert_eq!(host.view(&game)["moves"], json!(["E5", "C7"]));
    assert_eq!(
        table.play(&host, &game, Black, 60)["moves"],
        json!(["E5", "C7", "G3"])
    );

    assert_eq!(
        correct(&host, &game, json!({ "type": "finish", "result": "B+R" })).status,
        200
    );
    table
        .send(&host, &game, &blank())
        .is_error(409, "wrong-phase");
    let line = &host.get("/api/games").json()["games"][0];
    let listed = [
        &line["kind"],
        &line["board"],
        &line["title"],
        &line["result"]["text"],
    ];
    assert_eq!(listed, ["recording", "9", "Left vs Right", "B+R"]);
    let sgf = server
        .visitor()
        .get(&format!("{}/sgf", game.path))
        .text()
        .replace('\n', "");
    assert!(
        sgf.contains("SZ[9]") && sgf.contains(";B[ee];W[cc];B[gg]"),
        "{sgf}"
    );

    let mut owner = host.socket(&game).unwrap();
    assert_eq!(host.act(&game, "count").status, 200);
    owner.view_where(|view| !view["count"].is_null());
    assert_eq!(host.act(&game, "accept").status, 200);
    assert_eq!(host.view(&game)["result"]["reason"], "score");
}

#[test]
fn a_hand_in_the_way_is_reported_and_is_no_move() {
    let (_folder, server) = Server::fresh();
    let (host, mut table) = (server.host(), Table::new());
    let game = host.record(json!({}));
    table.show(&host, &game);
    table.play(&host, &game, Black, 40);
    table.scene.hand = Some(Hand {
        tip: Vec2::new(4.0, 4.0),
        height: 1.0,
        towards: Vec2::Y,
        holding: None,
        person: 1,
        pose: 1,
    });
    let covered = table.show(&host, &game);
    assert_eq!(
        (&covered["state"], &covered["moves"]),
        (&json!("covered"), &json!(["E5"]))
    );
    table.scene.hand = None;
    let clear = table.show(&host, &game);
    assert_eq!(clear["state"], "following");
    assert_eq!(clear["moves"], json!(["E5"]));
}

#[test]
fn corners_by_hand_set_the_way_up_and_a_question_takes_one_answer() {
    let (_folder, server) = Server::fresh();
    let (host, mut table) = (server.host(), Table::new());
    let game = host.record(json!({ "size": 9 }));
    table.show(&host, &game);
    let mut corners = table.scene.corners();
    corners.rotate_left(2);
    table.query = corners_query(corners);
    table.show(&host, &game);
    table.play(&host, &game, Black, 20);
    table.play(&host, &game, White, 24);
    let reply = table.play(&host, &game, White, 40);
    assert_eq!(reply["moves"], json!(["G3", "C3", "pass", "E5"]));
    let answer = json!({ "type": "answer", "question": reply["questions"][0]["id"], "answer": 0 });
    assert_eq!(correct(&host, &game, answer.clone()).status, 200);
    correct(&host, &game, answer).is_error(409, "stale");

    assert_eq!(
        correct(
            &host,
            &game,
            json!({ "type": "change", "number": 1, "at": "G4" })
        )
        .status,
        200
    );
    let reply = table.show(&host, &game);
    assert_eq!(reply["moves"], json!(["G4", "C3", "pass", "E5"]));
    table.query = "size=13".to_owned();
    table
        .send(&host, &game, &blank())
        .is_error(422, "bad-settings");
}

#[test]
fn only_the_owner_changes_a_recording() {
    let (_folder, server) = Server::fresh();
    let (host, table, frame) = (server.host(), Table::new(), blank());
    let game = host.record(json!({ "size": 9 }));
    assert_eq!(
        game.reply.json()["seats"],
        json!({ "black": null, "white": null })
    );
    let own_game = server.visitor().create(json!({ "board": "9" }));
    let guest = server.visitor().with("cookie", &own_game.reply.cookie());
    for (client, status, code) in [
        (&server.visitor(), 401, "unauthorised"),
        (&guest, 403, "forbidden"),
    ] {
        table.send(client, &game, &frame).is_error(status, code);
        correct(client, &game, json!({ "type": "finish" })).is_error(status, code);
    }
    guest.act(&game, "count").is_error(403, "wrong-seat");
    table
        .send(&guest, &own_game, &frame)
        .is_error(409, "wrong-phase");
    table
        .send(&host, &game, b"no picture")
        .is_error(422, "bad-picture");
    assert_eq!(host.view(&game)["seq"], 1);
}
