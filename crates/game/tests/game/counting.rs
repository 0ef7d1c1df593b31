use ranka_game::{
    Job,
    wire::{Colour, ErrorCode, Phase},
};
use serde_json::{Value, json};

use crate::{BLACK, Table, WHITE};

/// Black walls off columns A and B, White column E; White has two stones inside Black's side.
const WALLS: &str = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 pass A2 pass A3 pass pass";

fn passed_out(request: Value) -> Table {
    let mut table = Table::new(request);
    table.play(WALLS);
    table
}

fn mark(at: &str, dead: bool) -> Value {
    json!({ "type": "mark", "at": at, "dead": dead })
}

#[test]
fn two_passes_lead_to_a_proposal_and_a_count() {
    let mut table = passed_out(json!({ "board": "5" }));
    assert_eq!(table.document.job().unwrap().0, Job::DeadStones);
    assert_eq!(
        (table.view().phase, table.view().count),
        (Phase::Counting, None)
    );
    assert_eq!(table.act("accept"), Err(ErrorCode::WrongPhase));
    assert_eq!(table.try_move("E1"), Err(ErrorCode::WrongPhase));

    table.propose("A2");
    let count = table.view().count.unwrap();
    assert_eq!(count.dead, [table.index("A3"), table.index("A2")]);
    assert_eq!(
        count.territory[table.index("A2") as usize],
        Some(Colour::Black)
    );
    assert_eq!(
        (count.score.black.territory, count.score.black.prisoners),
        (10, 2)
    );
    assert_eq!(
        (count.score.black.total, count.score.white.total),
        (12.0, 11.5)
    );
    assert_eq!(table.view().result, None);

    table.act("accept").unwrap();
    let result = json!({ "text": "B+0.5", "winner": "black", "reason": "score", "margin": 0.5 });
    assert_eq!(
        (&table.json()["phase"], &table.json()["result"]),
        (&json!("finished"), &result)
    );
    assert!(table.view().count.is_some());
}

#[test]
fn marking_changes_a_whole_chain_and_clears_acceptance() {
    let mut table = passed_out(json!({ "board": "5" }));
    let proposed = table.propose("");
    table.act_as(WHITE, json!({ "type": "accept" })).unwrap();
    assert_eq!(
        table.act_as(BLACK, mark("E1", true)),
        Err(ErrorCode::BadPoint)
    );
    table.act_as(BLACK, mark("A3", true)).unwrap();
    assert_eq!(table.view().count.unwrap().dead.len(), 2);

    table.act_as(BLACK, json!({ "type": "accept" })).unwrap();
    assert_eq!(table.view().phase, Phase::Counting);
    let late = json!({ "type": "accept", "after": proposed });
    assert_eq!(table.act_as(WHITE, late), Err(ErrorCode::Stale));
    table.act_as(WHITE, mark("A2", false)).unwrap();
    assert_eq!(
        table.json()["count"]["accepted"],
        json!({ "black": false, "white": false })
    );
    assert_eq!(table.json()["count"]["dead"], json!([]));
}

#[test]
fn the_engine_accepts_the_persons_count() {
    let mut table = passed_out(json!({ "board": "5", "opponent": "engine", "rules": "chinese" }));
    table.propose("");
    table.act_as(BLACK, mark("A2", true)).unwrap();
    table.act("accept").unwrap();
    assert_eq!(table.view().result.unwrap().text, "W+2.5");
}

#[test]
fn after_a_resume_it_takes_two_new_passes() {
    let mut table = passed_out(json!({ "board": "5" }));
    table.propose("A2");
    table.act("resume").unwrap();
    assert_eq!(
        (table.view().phase, table.view().count),
        (Phase::Playing, None)
    );
    assert_eq!(table.play("pass").view().phase, Phase::Playing);
    assert_eq!(table.play("pass").view().phase, Phase::Counting);
    table.act("undo").unwrap();
    assert_eq!(table.view().phase, Phase::Playing);
}

#[test]
fn under_aga_rules_white_passes_last() {
    let mut table = Table::new(json!({ "board": "5", "rules": "aga" }));
    assert_eq!(table.play("C3 pass pass").view().phase, Phase::Playing);
    assert_eq!(table.play("pass").view().phase, Phase::Counting);
}

#[test]
fn the_breakdown_shows_compensation_for_a_handicap() {
    let mut table = Table::new(json!({ "board": "9", "rules": "chinese", "handicap": 3 }));
    table.play("pass pass").propose("");
    let score = table.view().count.unwrap().score;
    assert_eq!((score.black.stones, score.black.territory), (3, 78));
    assert_eq!(
        (
            score.white.komi,
            score.white.compensation,
            score.white.total
        ),
        (0.5, 3.0, 3.5)
    );
}

#[test]
fn the_sgf_holds_the_result_and_the_territory() {
    let title = "A [bracket\\";
    let mut table = passed_out(json!({ "board": "5", "opponent": "engine", "title": title }));
    table.propose("A2");
    table.act("accept").unwrap();
    let reading = ranka_record::read(&table.document.sgf().unwrap()).unwrap();
    assert_eq!(reading.warnings, []);
    let record = reading.record;
    for (name, value) in [
        ("RE", "B+0.5"),
        ("GN", title),
        ("DT", "2026-12-25"),
        ("PW", "Ranka level 3"),
    ] {
        assert_eq!(record.information(name).as_deref(), Some(value));
    }
    assert_eq!((record.turns().count(), record.komi()), (16, Some(6.5)));
    assert_eq!(record.marked_dead(), Some(table.points("A3 A2")));
    assert_eq!(record.end().territory(ranka_rules::Colour::White).len(), 5);
}
