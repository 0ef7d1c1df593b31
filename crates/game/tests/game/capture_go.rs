use ranka_game::{Job, wire::ErrorCode};
use serde_json::json;

use crate::Table;

#[test]
fn the_first_capture_ends_the_game() {
    let mut table = Table::new(json!({ "board": "7", "goal": "capture", "opponent": "engine" }));
    table.play("A2");
    let job = table.document.job().unwrap().0;
    assert_eq!(job, Job::CaptureMove { level: 1 });
    table.play("A1 B1");
    let view = table.json();
    assert_eq!(
        (&view["goal"], &view["komi"]),
        (&json!("capture"), &json!(0.0))
    );
    assert_eq!(
        view["result"],
        json!({ "text": "B+", "winner": "black", "reason": "capture", "margin": null })
    );
    assert_eq!(table.act("undo"), Err(ErrorCode::WrongPhase));
    let sgf = String::from_utf8(table.document.sgf().unwrap()).unwrap();
    assert!(sgf.contains("RE[B+]"), "{sgf}");

    // As stored, which every later release must read.
    assert_eq!(
        json!(table.events[0])["settings"]["first_capture_wins"],
        true
    );
    assert_eq!(
        json!(table.events[3]),
        json!({ "type": "moved", "at": "B1", "then": { "captured-by": "black" } })
    );
}

#[test]
fn a_suicide_loses() {
    let mut table = Table::new(json!({ "board": "5", "goal": "capture", "rules": "new-zealand" }));
    table.play("A1 A2 E5 B2 E4 C1 B1");
    assert_eq!(table.json()["result"]["text"], "W+");
}

#[test]
fn a_pass_stone_is_no_capture_and_two_passes_lead_to_a_count() {
    let mut table = Table::new(json!({ "board": "3", "goal": "capture", "rules": "aga" }));
    table.play("B2 pass pass pass");
    table.propose("");
    table.act("accept").unwrap();
    assert_eq!(table.json()["result"]["text"], "B+9");
}
