//! Following a game by plain requests.

use std::thread;

use serde_json::json;

use crate::harness::Server;

#[test]
fn a_request_is_answered_by_the_next_change() {
    let (_folder, server) = Server::fresh();
    let (host, spectator) = (server.host(), server.visitor());
    let game = host.create(json!({ "board": "cube:3" }));
    let after = |seq: u32| loop {
        let reply = spectator.get(&format!("{}/news?after={seq}", game.path));
        if reply.status != 204 {
            return reply.json();
        }
    };
    let first = after(0);
    assert_eq!(
        (&first["type"], &first["game"]),
        (&json!("game"), &spectator.view(&game))
    );

    let next = thread::scope(|scope| {
        let waiting = scope.spawn(|| after(1));
        host.play(&game, 1, "4").is_committed(2);
        waiting.join().unwrap()
    });
    assert_eq!(next["game"]["moves"], json!(["4"]));
    assert!(next["game"]["board"].get("surface").is_none());
    assert_eq!(after(99)["game"]["seq"], 2);

    let last = thread::scope(|scope| {
        let waiting = scope.spawn(|| after(2));
        assert_eq!(host.send("DELETE", &game.path, "").status, 204);
        waiting.join().unwrap()
    });
    assert!(
        last["type"] == "deleted" || last["error"]["code"] == "not-found",
        "{last}"
    );
}
