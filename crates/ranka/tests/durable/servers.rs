//! Two servers with a data folder each, and one PostgreSQL.

use std::{fs, thread};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    cluster::Cluster,
    harness::{Server, ranka, wait_until},
    online::{Guest, timed_game},
    serve_on,
};

fn folders() -> [TempDir; 2] {
    [(); 2].map(|()| TempDir::new().unwrap())
}

#[test]
fn a_game_across_two_servers_is_finished_when_one_is_killed() {
    let Some(cluster) = Cluster::new() else {
        return;
    };
    let (url, folders) = (cluster.database(), folders());
    let [east, west] = thread::scope(|scope| {
        let start = |index: usize| {
            let (url, folder) = (&url, folders[index].path());
            scope.spawn(move || serve_on(url, folder))
        };
        [0, 1].map(start).map(|server| server.join().unwrap())
    });
    assert!(!folders[0].path().join("ranka.db").exists());

    let link = &east.link[east.address.len()..];
    let cookie = east.visitor().get(link).cookie();
    let hosts = [&east, &west].map(|server| server.visitor().with("cookie", &cookie));
    let lesson = json!({ "board": "9", "opponent": "engine", "level": 1, "colour": "black" });
    let lesson = hosts[0].create(lesson);
    wait_until(|| hosts[1].listed("id") == json!([lesson.id]));
    let mut sockets = hosts.each_ref().map(|host| host.socket(&lesson).unwrap());
    hosts[1].play(&lesson, 1, "E5").is_committed(2);
    let [one, other] = sockets.each_mut().map(|socket| {
        let view = socket.view_where(|view| view["seq"].as_u64() >= Some(3));
        view["moves"].clone()
    });
    assert_eq!(one, other);

    let (black, white) = (Guest::new(&east, "Black"), Guest::new(&west, "White"));
    let game = timed_game(&black.at(&east), &white.at(&west));
    let mut blacks_page = black.follow(&east, &game);
    let mut whites_page = white.follow(&west, &game);
    blacks_page.sees_present(true, true);
    whites_page.sees_present(true, true);
    black.at(&east).play(&game, 3, "G7").is_committed(5);
    whites_page.sees(&["E5", "C3", "G7"]);
    white.at(&west).play(&game, 4, "C7").is_committed(6);
    blacks_page.sees(&["E5", "C3", "G7", "C7"]);
    black.at(&east).play(&game, 5, "G3").is_committed(7);

    drop(east);
    whites_page.sees_present(false, true);
    let mut blacks_page = black.follow(&west, &game);
    whites_page.sees_present(true, true);
    black.at(&west).play(&game, 5, "G3").is_committed(7);
    white.at(&west).play(&game, 6, "C5").is_committed(8);
    assert_eq!(black.at(&west).view(&game)["clock"]["running"], "black");
    black.at(&west).act(&game, "resign").is_committed(9);
    for page in [&mut blacks_page, &mut whites_page] {
        page.until(|page| page.result == "W+R");
        page.sees(&["E5", "C3", "G7", "C7", "G3", "C5"]);
    }
    // By now both engines have long had their say, and only one was heard.
    assert_eq!(hosts[1].view(&lesson)["seq"], 3);
}

#[test]
fn play_goes_on_when_postgresql_comes_back() {
    let Some(cluster) = Cluster::new() else {
        return;
    };
    let (url, folders) = (cluster.database(), folders());
    let log = folders[0].path().join("log");
    let mut serve = ranka(&["serve", "--port", "0"], folders[0].path());
    serve.env("RANKA_DATABASE", &url);
    let east = Server::logging(serve, fs::File::create(&log).unwrap());
    let west = serve_on(&url, folders[1].path());
    let (black, white) = (Guest::new(&east, "Black"), Guest::new(&west, "White"));
    let game = timed_game(&black.at(&east), &white.at(&west));
    let mut blacks_page = black.follow(&east, &game);
    let mut whites_page = white.follow(&west, &game);
    blacks_page.sees(&["E5", "C3"]);

    cluster.while_down(|| {
        let refused = black.at(&east).play(&game, 3, "A1");
        refused.is_error(503, "store-failed");
        assert!(!refused.text().contains(&cluster.password));
    });
    black.at(&east).play(&game, 3, "G7").is_committed(5);
    whites_page.sees(&["E5", "C3", "G7"]);
    white.at(&west).play(&game, 4, "C7").is_committed(6);
    blacks_page.sees(&["E5", "C3", "G7", "C7"]);
    blacks_page.sees_present(true, true);
    assert_eq!(cluster.sql(&url, "SELECT COUNT(*) FROM events"), "6");

    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains("cannot be reached"), "{log}");
    assert!(!log.contains(&cluster.password));
}
