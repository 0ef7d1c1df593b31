//! Online play through the real binary.

mod following;
#[allow(dead_code)]
#[path = "../serve/harness.rs"]
mod harness;
mod hosting;
mod people;
mod playing;

use serde_json::{Value, json};

use crate::harness::{Client, Game, Reply, Server};

impl Server {
    /// A new browser that has given this name.
    fn guest(&self, name: &str, rank: &str) -> Client {
        let reply = self.visitor().name(name, rank);
        assert_eq!(reply.status, 200, "{}", reply.text());
        self.visitor().with("cookie", &reply.cookie())
    }

    /// A listed 9x9 game that has begun, with Black and White.
    fn pair(&self, mut request: Value) -> (Game, Client, Client) {
        (request["board"], request["online"]) = (json!("9"), json!({ "listed": true }));
        let (black, white) = (self.guest("First", "3k"), self.guest("Second", "1d"));
        let game = black.create(request);
        white.join(&game).is_committed(2);
        (game, black, white)
    }
}

impl Client {
    fn name(&self, name: &str, rank: &str) -> Reply {
        self.send(
            "PUT",
            "/api/me",
            json!({ "name": name, "rank": rank }).to_string(),
        )
    }

    fn me(&self) -> Value {
        self.get("/api/me").json()
    }

    fn join(&self, game: &Game) -> Reply {
        self.send("POST", &format!("{}/join", game.path), "")
    }

    fn say(&self, game: &Game, text: &str) -> Reply {
        self.post(&format!("{}/chat", game.path), json!({ "text": text }))
    }

    fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, "")
    }

    /// The ids of the lobby's challenges, and of its games.
    fn lobby(&self) -> Value {
        let lobby = self.get("/api/lobby").json();
        let ids = |list: &str| -> Value {
            let entries = lobby[list].as_array().unwrap().iter();
            entries.map(|entry| entry["game"]["id"].clone()).collect()
        };
        json!([ids("challenges"), ids("games")])
    }
}
