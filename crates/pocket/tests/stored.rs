//! What the first release stored in a browser must open in every later one.

use std::{cell::RefCell, rc::Rc, time::Duration};

use ranka_pocket::Pocket;
use ranka_service::Machine;
use serde_json::{Value, json};

const STORED: &str = include_str!("stored-1.json");

/// Plays the page's part for one request, with a store that holds one game.
fn reply(game: &Value, path: &str) -> (Value, String) {
    let machine = Machine {
        threads: 1,
        now: || 0,
        elapsed: || Duration::ZERO,
        random: || 0,
    };
    let last = Rc::new(RefCell::new((Value::Null, String::new())));
    let heard = last.clone();
    let mut pocket = Pocket::new(machine, move |json, bytes| {
        heard.replace((
            serde_json::from_str(json).unwrap(),
            String::from_utf8_lossy(bytes).into(),
        ));
    });
    let mut message = json!({
        "type": "request", "method": "GET", "path": path, "query": "", "contentType": "", "uptime": 0,
    });
    loop {
        pocket.deliver(message.to_string().as_bytes(), Vec::new());
        let (said, body) = last.take();
        message = match said["type"].as_str().unwrap() {
            "load" => json!({ "type": "loaded", "game": game }),
            "rows" => json!({ "type": "rows", "rows": [game["row"]] }),
            _ => return (said["status"].clone(), body),
        };
    }
}

#[test]
fn a_game_of_the_first_release_is_listed_and_opens_whole() {
    let game: Value = serde_json::from_str(STORED).unwrap();
    let library: Value = serde_json::from_str(&reply(&game, "/api/games").1).unwrap();
    assert_eq!(library["games"][0]["result"]["text"], "W+R");
    let (_, sgf) = reply(&game, "/api/games/any/sgf");
    assert!(sgf.contains(";B[cc]") && sgf.contains("RE[W+R]"), "{sgf}");
}

#[test]
fn a_damaged_game_is_refused_by_name_and_left_out_of_an_export() {
    let mut game: Value = serde_json::from_str(STORED).unwrap();
    game["events"][1] = "{".into();
    let (status, body) = reply(&game, "/api/games/any");
    assert!(status == 400 && body.contains("damaged"), "{body}");
    assert!(
        reply(&game, "/api/library/export")
            .1
            .contains("left-out.txt")
    );
}
