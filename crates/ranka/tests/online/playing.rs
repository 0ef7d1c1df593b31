//! From a challenge to a rematch.

use std::thread;

use serde_json::json;

use crate::harness::{Server, wait_until};

#[test]
fn of_many_who_accept_at_once_one_takes_the_seat_and_a_preview_takes_none() {
    let (_folder, server) = Server::fresh();
    let challenger = server.guest("First", "");
    let game = challenger.create(json!({ "board": "9", "colour": "white", "online": {} }));
    let guests: Vec<_> = (0..8)
        .map(|n| server.guest(&format!("Guest {n}"), ""))
        .collect();
    for path in [
        format!("/games/{}", game.id),
        format!("{}/offer", game.path),
        format!("{}/join", game.path),
    ] {
        guests[0].get(&path);
    }
    assert_eq!(challenger.view(&game)["phase"], "waiting");

    let statuses: Vec<_> = thread::scope(|scope| {
        let joins: Vec<_> = guests
            .iter()
            .map(|guest| scope.spawn(|| guest.join(&game).status))
            .collect();
        joins.into_iter().map(|join| join.join().unwrap()).collect()
    });
    assert_eq!(statuses.iter().filter(|&&status| status == 409).count(), 7);
    let winner = &guests[statuses.iter().position(|&status| status == 200).unwrap()];
    let loser = &guests[statuses.iter().position(|&status| status == 409).unwrap()];
    assert_eq!(
        (
            loser.view(&game)["you"]["seats"].clone(),
            loser.listed("id")
        ),
        (json!([]), json!([]))
    );
    for other in [loser, &challenger, &server.host()] {
        other.play(&game, 1, "E5").is_error(403, "wrong-seat");
    }
    server
        .visitor()
        .play(&game, 1, "E5")
        .is_error(401, "unauthorised");
    winner.play(&game, 1, "E5").is_committed(3);
    assert_eq!(
        [winner.listed("id"), challenger.listed("id")],
        [json!([game.id]), json!([game.id])]
    );
    assert_eq!(
        (server.host().lobby(), server.host().listed("id")),
        (json!([[], []]), json!([]))
    );
}

#[test]
fn the_lobby_shows_listed_games_until_they_end_with_the_handicap_to_expect() {
    let (_folder, server) = Server::fresh();
    let (strong, weak) = (server.guest("First", "2d"), server.guest("Second", "3k"));
    let game =
        strong.create(json!({ "board": "19", "online": { "listed": true, "byRank": true } }));
    let entry = &weak.get("/api/lobby").json()["challenges"][0];
    assert_eq!(
        (&entry["colour"], &entry["handicap"]),
        (&json!("black"), &json!(4))
    );
    let offer = server
        .visitor()
        .get(&format!("{}/offer?rank=4d", game.path))
        .json();
    assert_eq!(
        offer,
        json!({ "colour": "white", "handicap": 2, "komi": 0.5 })
    );
    weak.join(&game).is_committed(2);
    assert_eq!(weak.view(&game)["setup"].as_array().unwrap().len(), 4);
    assert_eq!(weak.listed("players")[0]["black"]["name"], "Second");
    assert_eq!(server.visitor().lobby(), json!([[], [game.id]]));
    weak.act(&game, "resign").is_committed(3);
    assert_eq!(server.visitor().lobby(), json!([[], []]));
}

#[test]
fn aids_are_refused_to_the_players_until_the_end_unless_agreed() {
    let (_folder, server) = Server::fresh();
    let (game, black, white) = server.pair(json!({}));
    let (agreed, aided, _) = server.pair(json!({ "aids": true }));
    let ways = ["hint", "estimate", "overlays", "preview?at=E5"];
    for way in ways {
        let path = format!("{}/{way}", game.path);
        black.get(&path).is_error(403, "aids-off");
        white.get(&path).is_error(403, "aids-off");
        assert_eq!(server.visitor().get(&path).status, 200);
        assert_eq!(aided.get(&format!("{}/{way}", agreed.path)).status, 200);
    }
    white.act(&game, "resign");
    assert_eq!(black.get(&format!("{}/hint", game.path)).status, 200);
}

#[test]
fn a_clock_runs_out_with_nobody_there() {
    let (folder, server) = Server::fresh();
    let (game, black, white) = server.pair(json!({ "clock": { "type": "absolute", "main": 1 } }));
    black.play(&game, 1, "E5").is_committed(3);
    white.play(&game, 2, "C3").is_committed(4);
    drop(server);
    // The lobby is read from the store alone, so asking for it loads no game.
    let server = Server::start(folder.path());
    wait_until(|| server.visitor().lobby() == json!([[], []]));
    assert_eq!(server.visitor().view(&game)["result"]["text"], "W+T");
}

#[test]
fn two_who_ask_for_a_rematch_at_once_get_one_game() {
    let (_folder, server) = Server::fresh();
    let (game, black, white) = server.pair(json!({}));
    let path = format!("{}/rematch", game.path);
    black.send("POST", &path, "").is_error(409, "wrong-phase");
    black.act(&game, "resign");
    server
        .guest("Third", "")
        .send("POST", &path, "")
        .is_error(403, "wrong-seat");
    thread::scope(|scope| {
        for player in [&black, &white, &black, &white] {
            scope.spawn(|| player.send("POST", &path, ""));
        }
    });
    let next = black.view(&game)["online"]["rematch"].clone();
    assert_eq!(
        [black.listed("id"), white.listed("id")].map(|ids| ids.as_array().unwrap().len()),
        [2, 2]
    );
    let view = white
        .get(&format!("/api/games/{}", next.as_str().unwrap()))
        .json();
    assert_eq!(
        (&view["you"]["seats"], &view["phase"]),
        (&json!(["black"]), &json!("playing"))
    );
}

#[test]
fn neither_player_can_delete_the_others_record() {
    let (_folder, server) = Server::fresh();
    let (game, black, white) = server.pair(json!({}));
    black.delete(&game.path).is_error(409, "wrong-phase");
    black
        .delete(&format!("{}?everyone=true", game.path))
        .is_error(403, "forbidden");
    black.act(&game, "resign");
    assert_eq!(black.delete(&game.path).status, 204);
    assert_eq!(
        [black.listed("id"), white.listed("id")],
        [json!([]), json!([game.id])]
    );
    assert_eq!(white.delete(&game.path).status, 204);
    white.get(&game.path).is_error(404, "not-found");

    let challenge = black.create(json!({ "board": "9", "online": {} }));
    white.delete(&challenge.path).is_error(403, "forbidden");
    assert_eq!(black.delete(&challenge.path).status, 204);
    white.join(&challenge).is_error(404, "not-found");
}

#[test]
fn one_who_talks_too_fast_is_slowed_and_nobody_else() {
    let (_folder, server) = Server::fresh();
    let (game, black, white) = server.pair(json!({}));
    let mut replies = (0..1000).map(|_| black.say(&game, "hello"));
    replies
        .find(|reply| reply.status != 200)
        .unwrap()
        .is_error(429, "too-fast");
    assert_eq!(white.say(&game, "hello").status, 200);
    assert_eq!(black.play(&game, 1, "E5").status, 200);
}
