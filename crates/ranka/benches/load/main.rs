//! Many games at once, and one game with many spectators, on the real binary over loopback.
//!
//! `cargo bench -p ranka --bench load` runs both at a tenth of the load and then in full, in about
//! five minutes. After `--`, `games N` or `spectators N` runs one of them.

mod client;
mod scripts;
mod server;

use std::{env, io::Write, time::Duration};

use futures_util::{
    StreamExt,
    future::{join_all, try_join_all},
    stream,
};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    runtime::{self, Runtime},
    sync::oneshot,
    task::spawn_blocking,
    time::{Instant, sleep_until, timeout},
};

use crate::{
    client::{Connection, Socket},
    scripts::Script,
    server::Server,
};

const MOVE_EVERY: Duration = Duration::from_secs(5);
const MOVES_A_GAME: u32 = 12;
/// The games are spread evenly from their first move to this one before timing begins.
const LATEST_START: usize = 200;
const WATCHED_MOVE_EVERY: Duration = Duration::from_millis(500);
const WATCHED_MOVES: u32 = 40;
const SET_UP_AT_ONCE: usize = 128;
const LONGEST_RUN: Duration = Duration::from_secs(600);

/// A timed 19x19 game between two guests.
struct Game {
    path: String,
    cookies: [String; 2],
    script: Script,
    played: usize,
}

impl Game {
    async fn begin(address: &str, script: Script, moves: usize) -> Game {
        let mut connection = Connection::open(address).await;
        let mut cookies = [String::new(), String::new()];
        for cookie in &mut cookies {
            *cookie = connection
                .send("PUT", "/api/me", "", json!({ "name": "Guest" }))
                .await
                .cookie;
        }
        let clock = json!({ "type": "fischer", "main": 3600, "increment": 10 });
        let request = json!({ "board": "19", "clock": clock, "online": { "listed": true } });
        let created = connection
            .send("POST", "/api/games", &cookies[0], request)
            .await
            .body;
        let path = format!("/api/games/{}", created["id"].as_str().unwrap());
        connection
            .send("POST", &format!("{path}/join"), &cookies[1], json!({}))
            .await;
        let mut game = Game {
            path,
            cookies,
            script,
            played: 0,
        };
        while game.played < moves {
            game.play(&mut connection).await;
        }
        game
    }

    async fn play(&mut self, connection: &mut Connection) {
        let request = json!({ "number": self.played + 1, "at": self.script[self.played], "after": self.played + 2 });
        let cookie = &self.cookies[self.played % 2];
        connection
            .send("POST", &format!("{}/moves", self.path), cookie, request)
            .await;
        self.played += 1;
    }
}

/// A game with a socket for each player, and one connection for both players' moves.
struct Table {
    game: Game,
    sockets: [Socket; 2],
    connection: Connection,
}

impl Table {
    async fn sit(address: &str, game: Game) -> Table {
        let sockets = [
            Socket::open(address, &game.path, &game.cookies[0]).await,
            Socket::open(address, &game.path, &game.cookies[1]).await,
        ];
        Table {
            sockets,
            connection: Connection::open(address).await,
            game,
        }
    }

    /// Each move's time to reach the opponent. It counts from when the move was due, so that a
    /// stall that delays the sending is counted too.
    async fn play(&mut self, first: Instant, every: Duration, moves: u32) -> Vec<Duration> {
        let mut waits = Vec::new();
        for due in (0..moves).map(|number| first + every * number) {
            sleep_until(due).await;
            let number = self.game.played + 1;
            let [black, white] = &mut self.sockets;
            let (own, opponents) = if number % 2 == 1 {
                (black, white)
            } else {
                (white, black)
            };
            let (seen, ..) = tokio::join!(
                opponents.sees(number),
                own.sees(number),
                self.game.play(&mut self.connection)
            );
            waits.push(seen - due);
        }
        waits
    }
}

fn spread(mut waits: Vec<Duration>) -> String {
    waits.sort_unstable();
    let at = |share: usize| waits[(waits.len() - 1) * share / 100].as_secs_f64() * 1e3;
    format!(
        "median {:.2} ms, p99 {:.2} ms, worst {:.1} ms of {}",
        at(50),
        at(99),
        at(100),
        waits.len()
    )
}

async fn many_games(count: usize) {
    let (server, scripts) = (
        Server::start(),
        scripts::generate(LATEST_START + MOVES_A_GAME as usize),
    );
    let address = &server.address;
    let began = Instant::now();
    let begin = |index: usize| {
        Game::begin(
            address,
            scripts[index % scripts.len()].clone(),
            index * LATEST_START / count,
        )
    };
    let games: Vec<_> = stream::iter(0..count)
        .map(begin)
        .buffer_unordered(SET_UP_AT_ONCE)
        .collect()
        .await;
    let moves: usize = games.iter().map(|game| game.played).sum();
    let rate = moves as f64 / began.elapsed().as_secs_f64();
    let began = Instant::now();
    let sit = |game| Table::sit(address, game);
    let tables: Vec<_> = stream::iter(games)
        .map(sit)
        .buffer_unordered(SET_UP_AT_ONCE)
        .collect()
        .await;
    let connecting = began.elapsed();

    let (start, before) = (
        Instant::now() + Duration::from_secs(1),
        server.usage().await,
    );
    let mut random = fastrand::Rng::with_seed(1);
    let plays = tables.into_iter().map(|mut table| {
        let first = start + MOVE_EVERY.mul_f64(random.f64());
        tokio::spawn(async move { (table.play(first, MOVE_EVERY, MOVES_A_GAME).await, table) })
    });
    let played = try_join_all(plays).await.unwrap();
    let waits = played.iter().flat_map(|(waits, _)| waits.clone());
    println!("{count} games, each with a move every {MOVE_EVERY:?}");
    println!("  to the opponent: {}", spread(waits.collect()));
    println!("  {}", server.usage().await.since(&before));
    println!(
        "  setting them up: {rate:.0} moves a second, then all connections in {connecting:.1?}"
    );
}

/// Gives the socket back, so that none closes while others are timed.
async fn spectate(mut socket: Socket, start: Instant) -> (Vec<Duration>, Socket) {
    let mut waits = Vec::new();
    for later in 0..WATCHED_MOVES {
        let seen = socket.sees(LATEST_START + 1 + later as usize).await;
        waits.push(seen - (start + WATCHED_MOVE_EVERY * later));
    }
    (waits, socket)
}

async fn many_spectators(count: usize) {
    let (server, scripts) = (
        Server::start(),
        scripts::generate(LATEST_START + WATCHED_MOVES as usize),
    );
    let address = &server.address;
    let game = Game::begin(address, scripts[0].clone(), LATEST_START).await;
    let (path, (ready, is_ready), (start_at, start)) =
        (game.path.clone(), oneshot::channel(), oneshot::channel());
    let crowds_address = address.clone();
    // On a thread of its own, so that the players do not wait while this program reads for it.
    let crowd = spawn_blocking(move || {
        single_threaded().block_on(async {
            let watch = |_| Socket::open(&crowds_address, &path, "");
            let sockets: Vec<_> = stream::iter(0..count)
                .map(watch)
                .buffer_unordered(SET_UP_AT_ONCE)
                .collect()
                .await;
            ready.send(()).unwrap();
            let start: Instant = start.await.unwrap();
            let watches = sockets
                .into_iter()
                .map(|socket| tokio::spawn(spectate(socket, start)));
            let watched = join_all(watches).await;
            watched
                .into_iter()
                .flat_map(|watched| watched.unwrap().0)
                .collect()
        })
    });
    is_ready.await.unwrap();
    let mut table = Table::sit(address, game).await;
    let (start, before) = (
        Instant::now() + Duration::from_secs(2),
        server.usage().await,
    );
    start_at.send(start).unwrap();
    let played = table.play(start, WATCHED_MOVE_EVERY, WATCHED_MOVES).await;
    let watched = crowd.await.unwrap();
    println!("1 game with {count} spectators and a move every {WATCHED_MOVE_EVERY:?}");
    println!("  to the opponent: {}", spread(played));
    println!("  to a spectator:  {}", spread(watched));
    println!("  {}", server.usage().await.since(&before));
}

/// The least that any server must do for a move, timed in the same way.
async fn baseline() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut client = TcpStream::connect(listener.local_addr().unwrap())
        .await
        .unwrap();
    let (mut relay, mut file) = (
        listener.accept().await.unwrap().0,
        tempfile::tempfile().unwrap(),
    );
    let (start, mut waits, mut message) = (Instant::now(), Vec::new(), [0; 500]);
    for due in (1..=500).map(|number| start + Duration::from_micros(10_137) * number) {
        sleep_until(due).await;
        client.write_all(&message).await.unwrap();
        relay.read_exact(&mut message).await.unwrap();
        file.write_all(&message)
            .and_then(|()| file.sync_all())
            .unwrap();
        relay.write_all(&message).await.unwrap();
        client.read_exact(&mut message).await.unwrap();
        waits.push(due.elapsed());
    }
    println!(
        "baseline, an idle relay that syncs each message to a file: {}",
        spread(waits)
    );
}

fn single_threaded() -> Runtime {
    runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap()
}

fn main() {
    let arguments: Vec<_> = env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let runs = match &arguments[..] {
        [kind, count] => vec![(kind.as_str(), count.parse().expect("a number"))],
        _ => vec![
            ("games", 500),
            ("spectators", 200),
            ("games", 5000),
            ("spectators", 2000),
        ],
    };
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    single_threaded().block_on(async {
        baseline().await;
        for (kind, count) in runs {
            let finished = match kind {
                "games" => timeout(LONGEST_RUN, many_games(count)).await,
                "spectators" => timeout(LONGEST_RUN, many_spectators(count)).await,
                _ => panic!("choose games or spectators"),
            };
            finished.expect("a run ends in time");
        }
    });
}
