//! Guests, their game and their sockets, on whichever server.

use std::{net::TcpStream, time::Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

use crate::harness::{Client, Game, PATIENCE, Server};

/// A browser's cookie, which has been given a name.
pub struct Guest(String);

impl Guest {
    pub fn new(server: &Server, name: &str) -> Guest {
        let profile = json!({ "name": name }).to_string();
        let reply = server.visitor().send("PUT", "/api/me", profile);
        assert_eq!(reply.status, 200, "{}", reply.text());
        Guest(reply.cookie())
    }

    pub fn at(&self, server: &Server) -> Client {
        server.visitor().with("cookie", &self.0)
    }

    pub fn follow(&self, server: &Server, game: &Game) -> Follower {
        let authority = server.address.strip_prefix("http://").unwrap();
        let url = format!("ws://{authority}{}/socket?changes=true", game.path);
        let mut request = url.into_client_request().unwrap();
        let cookie = self.0.parse().unwrap();
        request.headers_mut().insert("cookie", cookie);
        let stream = TcpStream::connect(authority).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Follower {
            socket: tungstenite::client(request, stream).unwrap().0,
            moves: Vec::new(),
            presence: Value::Null,
            result: Value::Null,
        }
    }
}

/// A game after E5 and C3, so that Black's clock runs.
pub fn timed_game(black: &Client, white: &Client) -> Game {
    let game = black.create(json!({
        "board": "9", "colour": "black", "online": {},
        "clock": { "type": "fischer", "main": 3600, "increment": 5 },
    }));
    let join = white.send("POST", &format!("{}/join", game.path), "");
    join.is_committed(2);
    black.play(&game, 1, "E5").is_committed(3);
    white.play(&game, 2, "C3").is_committed(4);
    game
}

/// What a page knows from its socket alone.
pub struct Follower {
    socket: WebSocket<TcpStream>,
    pub moves: Vec<Value>,
    pub presence: Value,
    pub result: Value,
}

impl Follower {
    #[track_caller]
    pub fn until(&mut self, reached: impl Fn(&Follower) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !reached(self) {
            let known = (&self.moves, &self.presence, &self.result);
            assert!(Instant::now() < deadline, "it stayed at {known:?}");
            let Message::Text(text) = self.socket.read().unwrap() else {
                continue;
            };
            let mut message: Value = serde_json::from_str(&text).unwrap();
            match message["type"].as_str().unwrap() {
                "game" => {
                    self.moves = message["game"]["moves"].as_array().unwrap().clone();
                    self.result = message["game"]["result"]["text"].take();
                }
                "moved" => self.moves.push(message["moved"]["at"].take()),
                "presence" => self.presence = message["presence"].take(),
                _ => (),
            }
        }
    }

    #[track_caller]
    pub fn sees(&mut self, moves: &[&str]) {
        self.until(|page| page.moves.len() >= moves.len());
        assert_eq!(self.moves, moves);
    }

    #[track_caller]
    pub fn sees_present(&mut self, black: bool, white: bool) {
        self.until(|page| page.presence["black"] == black && page.presence["white"] == white);
    }
}
