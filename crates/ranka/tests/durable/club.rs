//! Clients that play as fast as they may, and send each move until it is acknowledged.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use serde_json::{Value, json};
use ureq::Agent;

use crate::harness::{PATIENCE, Server, wait_until};

const TABLES: usize = 4;
const MOVES_A_GAME: usize = 200;

/// Black fills the board from the bottom and White from the top, so every move is legal.
pub fn point(number: usize) -> String {
    let index = (number - 1) / 2;
    let row = [19 - index / 19, 1 + index / 19][number % 2];
    format!("{}{row}", b"ABCDEFGHJKLMNOPQRST"[index % 19] as char)
}

/// A game, and how many of its moves have been acknowledged.
#[derive(Clone)]
pub struct Played {
    pub path: String,
    seats: Value,
    pub moves: usize,
}

impl Played {
    pub fn token_for(&self, number: usize) -> &str {
        self.seats[["white", "black"][number % 2]].as_str().unwrap()
    }

    /// Checks that the server has every move that was acknowledged, and returns how many it has.
    #[track_caller]
    pub fn is_kept_by(&self, server: &Server) -> usize {
        let view = server.visitor().get(&self.path).json();
        let kept = view["moves"].as_array().expect("the game is there").len();
        assert!(kept >= self.moves, "{kept} of {} moves", self.moves);
        let expected: Vec<String> = (1..=kept).map(point).collect();
        assert_eq!(view["moves"], json!(expected));
        assert_eq!(view["seq"], kept + 1);
        kept
    }
}

#[derive(Default)]
pub struct Club {
    address: Mutex<Option<String>>,
    games: Mutex<Vec<Played>>,
    /// The requests whose server died before it answered.
    cut_off: Mutex<usize>,
    is_over: AtomicBool,
}

/// Sends the players home even if the test fails.
struct Closing<'a>(&'a Club);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, SeqCst);
    }
}

impl Club {
    pub fn play_during<T>(&self, act: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            for _ in 0..TABLES {
                scope.spawn(|| {
                    let _closing = Closing(self);
                    self.play()
                });
            }
            let _closing = Closing(self);
            act()
        })
    }

    pub fn move_to(&self, server: Option<&Server>) {
        *self.address.lock().unwrap() = server.map(|server| server.address.clone());
    }

    pub fn games(&self) -> Vec<Played> {
        self.games.lock().unwrap().clone()
    }

    pub fn moves(&self) -> usize {
        self.games().iter().map(|game| game.moves).sum()
    }

    pub fn cut_off(&self) -> usize {
        *self.cut_off.lock().unwrap()
    }

    #[track_caller]
    pub fn wait_for_moves(&self, more: usize) {
        let wanted = self.moves() + more;
        wait_until(|| {
            assert!(!self.is_over.load(SeqCst), "a player has given up");
            self.moves() >= wanted
        });
    }

    /// Returns when the club closes.
    fn play(&self) -> Option<()> {
        let config = Agent::config_builder().proxy(None);
        let config = config.http_status_as_error(false);
        let agent: Agent = config.timeout_global(Some(PATIENCE)).build().into();
        loop {
            let created = self.send(&agent, "/api/games", None, json!({ "board": "19" }))?;
            let game = Played {
                path: format!("/api/games/{}", created["id"].as_str().unwrap()),
                seats: created["seats"].clone(),
                moves: 0,
            };
            let index = {
                let mut games = self.games.lock().unwrap();
                games.push(game.clone());
                games.len() - 1
            };
            let path = format!("{}/moves", game.path);
            for number in 1..=MOVES_A_GAME {
                let body = json!({ "number": number, "at": point(number) });
                let reply = self.send(&agent, &path, Some(game.token_for(number)), body)?;
                assert_eq!(reply["seq"], number + 1);
                self.games.lock().unwrap()[index].moves = number;
            }
        }
    }

    fn send(&self, agent: &Agent, path: &str, token: Option<&str>, body: Value) -> Option<Value> {
        let present = || self.address.lock().unwrap().clone();
        let mut was_cut_off = false;
        while !self.is_over.load(SeqCst) {
            if let Some(address) = present() {
                let mut request = agent.post(format!("{address}{path}"));
                if let Some(token) = token {
                    request = request.header("authorization", format!("Bearer {token}"));
                }
                let reply = request.send(body.to_string()).and_then(|mut reply| {
                    Ok((reply.status().as_u16(), reply.body_mut().read_to_string()?))
                });
                match reply {
                    Ok((200 | 201, text)) => return Some(serde_json::from_str(&text).unwrap()),
                    Ok((429, _)) => (),
                    Ok((status, text)) => panic!("{path} {body}: {status} {text}"),
                    Err(_) if was_cut_off => (),
                    Err(_) => {
                        was_cut_off = true;
                        *self.cut_off.lock().unwrap() += 1;
                    }
                }
            }
            thread::sleep(Duration::from_millis(3));
        }
        None
    }
}
