//! Times edits and a reload of a record of 50,000 nodes, without the store:
//! `cargo run --release -p ranka-game --example editing`.

use std::{error::Error, time::Instant};

use ranka_game::{Command, Document, Event, Verdict, editor::Actor};
use serde_json::{Value, from_value, json};

const VARIATIONS: usize = 500;
const MOVES: usize = 100;
const STORED_EDITS: usize = 10_000;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn file() -> String {
    let letter = |line: usize| char::from(b'a' + line as u8);
    let node = |variation: usize, number: usize| {
        let point = (variation + number * 37) % 361;
        let colour = ["B", "W"][number % 2];
        format!(";{colour}[{}{}]", letter(point % 19), letter(point / 19))
    };
    let line = |v| format!("({})", String::from_iter((0..MOVES).map(|n| node(v, n))));
    format!("(;SZ[19]{})", String::from_iter((0..VARIATIONS).map(line)))
}

fn timed<T>(what: &str, work: impl FnOnce() -> Outcome<(T, usize)>) -> Outcome<T> {
    let began = Instant::now();
    let (made, bytes) = work()?;
    let milliseconds = began.elapsed().as_secs_f64() * 1e3;
    println!("{what:<32}{milliseconds:>9.1} ms{bytes:>11} bytes sent");
    Ok(made)
}

/// All that a server does for an edit, from the request to the message for a follower.
fn edit(
    document: &Document,
    mut edit: Value,
    stored: &mut Vec<String>,
) -> Outcome<(Document, usize)> {
    edit["after"] = json!(document.seq());
    let owner = Actor {
        owner: true,
        ..Actor::default()
    };
    let Verdict::New(event) = document.decide(&Command::Edit(owner, from_value(edit)?), 0)? else {
        return Err("the edit did nothing".into());
    };
    let mut next = document.clone();
    next.apply(&event)?;
    next.check_limits()?;
    stored.push(serde_json::to_string(&event)?);
    let bytes = serde_json::to_vec(&next.change(Default::default()))?.len();
    Ok((next, bytes))
}

fn main() -> Outcome<()> {
    let file = file().into_bytes();
    let view = |document: &Document| serde_json::to_vec(&document.view("", Default::default()));
    let (mut document, first) = timed("open and view", || {
        let opened = Document::open("", file.clone())?;
        let bytes = view(&opened.0)?.len();
        Ok((opened, bytes))
    })?;
    let mut stored = vec![serde_json::to_string(&first)?];
    for (what, request) in [
        (
            "first edit",
            json!({ "type": "comment", "node": 7, "text": "Hm." }),
        ),
        (
            "move",
            json!({ "type": "move", "node": 25_050, "at": "pass" }),
        ),
        (
            "comment",
            json!({ "type": "comment", "node": 25_050, "text": "Hm." }),
        ),
        ("promote", json!({ "type": "promote", "node": 40_050 })),
        ("delete", json!({ "type": "delete", "node": 101 })),
        ("undo", json!({ "type": "undo" })),
    ] {
        document = timed(what, || edit(&document, request, &mut stored))?;
    }
    for edits in [0, STORED_EDITS] {
        stored.extend((0..edits).map(|node| {
            let changes = json!([{ "add": [node, [["B", [""]]]] }]);
            json!({ "type": "edited", "changes": changes, "node": node }).to_string()
        }));
        timed(&format!("reload after {} edits", stored.len() - 1), || {
            let events = stored.iter().map(|text| serde_json::from_str(text));
            let events = events.collect::<Result<Vec<Event>, _>>()?;
            Ok((
                (),
                view(&Document::replay(&events, Some(file.clone()))?)?.len(),
            ))
        })?;
    }
    Ok(())
}
