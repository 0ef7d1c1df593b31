//! SIGKILL.

use std::{
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    assert_sound,
    club::Club,
    harness::{Server, ranka, wait_until},
    online::{Guest, timed_game},
};

const KILLS: usize = 100;

#[test]
fn a_hundred_kills_during_play_lose_and_double_nothing() {
    let (folder, club) = (TempDir::new().unwrap(), Club::default());
    let mut random = fastrand::Rng::with_seed(6);
    let mut pause = |most| thread::sleep(Duration::from_micros(random.u64(..most)));
    club.play_during(|| {
        for kill in 0..KILLS {
            if kill % 10 == 0 {
                // One more, while it makes its tables or recovers from the last.
                let mut starting = ranka(&["serve", "--port", "0"], folder.path());
                starting.stdout(Stdio::null()).stderr(Stdio::null());
                let mut starting = starting.spawn().unwrap();
                pause(30_000);
                starting.kill().unwrap();
                starting.wait().unwrap();
            }
            let mut server = Server::start(folder.path());
            club.move_to(Some(&server));
            club.wait_for_moves(2);
            pause(20_000);
            server.child.kill().unwrap();
            club.move_to(None);
        }
    });
    assert!(club.cut_off() >= KILLS / 4, "{}", club.cut_off());
    assert_sound(&folder.path().join("ranka.db"));
    let server = Server::start(folder.path());
    for game in club.games() {
        // The last move sent may have been kept though its answer never came.
        assert!(game.is_kept_by(&server) <= game.moves + 1);
    }
}

#[test]
fn the_time_that_a_killed_server_was_down_is_charged_to_nobody() {
    const GRACE: Duration = Duration::from_secs(5);
    let (folder, server) = Server::fresh();
    let (black, white) = (Guest::new(&server, "Black"), Guest::new(&server, "White"));
    let game = timed_game(&black.at(&server), &white.at(&server));
    let elapsed = |server: &Server| {
        let clock = server.visitor().view(&game)["clock"].take();
        assert_eq!(clock["running"], json!("black"));
        Duration::from_millis(clock["elapsedMs"].as_u64().unwrap())
    };
    wait_until(|| !elapsed(&server).is_zero());
    let (looked, before) = (Instant::now(), elapsed(&server));
    drop(server);
    let at_most = before + looked.elapsed() + Duration::from_millis(5);

    thread::sleep(Duration::from_secs(1));
    let (restarted, server) = (Instant::now(), Server::start(folder.path()));
    wait_until(|| {
        let after = elapsed(&server);
        let since = restarted.elapsed().saturating_sub(GRACE);
        assert!(after <= at_most + since, "{before:?}, then {after:?}");
        after > at_most
    });
    assert_eq!(black.at(&server).play(&game, 3, "G7").status, 200);
}
