use serde_json::json;

use crate::{Desk, blank_wall, photo};

/// Black has 36 points on the left, and White 27 on the right.
fn finished(extra: &str) -> Vec<u8> {
    let walls: String = (1..=9).map(|row| format!("BE{row} WF{row} ")).collect();
    photo(&(walls + extra))
}

#[test]
fn a_photo_is_counted_with_komi_rules_and_prisoners() {
    // Its content says what a file is.
    let desk = Desk::with(&[("end.sgf", &finished("WB5"))]);
    let score = |options: &[&str]| desk.run(&[&["score", "end.sgf", "--json"], options].concat());
    let plain = score(&[]);
    assert_eq!(
        (&plain.json()["result"], &plain.json()["dead"]),
        (&json!("B+3.5"), &json!(["B5"]))
    );
    assert!(
        plain.errors.contains("--black-prisoners"),
        "{}",
        plain.errors
    );
    let taken = score(&[
        "--komi",
        "0",
        "--black-prisoners",
        "2",
        "--white-prisoners",
        "15",
    ]);
    assert_eq!(taken.json()["result"], "W+3");
    assert_eq!(score(&["--rules", "chinese"]).json()["result"], "B+1.5");
}

#[test]
fn a_stone_without_liberties_is_dead() {
    let desk = Desk::with(&[("end.jpg", &finished("WA1 BA2 BB1"))]);
    let count = desk
        .run(&["score", "end.jpg", "--komi", "0", "--json"])
        .json();
    assert_eq!(
        (&count["result"], &count["dead"]),
        (&json!("B+8"), &json!(["A1"]))
    );
}

#[test]
fn a_photo_with_no_board_is_refused() {
    let desk = Desk::with(&[("wall.jpg", &blank_wall())]);
    desk.run(&["score", "wall.jpg"])
        .is_refusal(&["wall.jpg", "no Go board"]);
}
