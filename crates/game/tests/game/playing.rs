use ranka_game::{
    Answer, Command, Job, Seats,
    wire::{ErrorCode, Phase},
};
use serde_json::json;

use crate::{BLACK, Table, WHITE};

fn two_people() -> Table {
    Table::new(json!({ "board": "9" }))
}

fn against_the_engine(colour: &str) -> Table {
    Table::new(json!({ "board": "9", "opponent": "engine", "level": 4, "colour": colour }))
}

#[test]
fn a_node_holds_its_capture_and_the_prisoners() {
    let mut table = two_people();
    let view = table.play("A2 A1 B1").json();
    let expected = json!({
        "parent": 2, "move": { "colour": "black", "point": 73 }, "moveNumber": 3, "comment": "",
        "added": [{ "point": 73, "colour": "black" }],
        "removed": [{ "point": 72, "colour": "white" }],
        "prisoners": { "black": 1, "white": 0 },
    });
    assert_eq!(
        (&view["nodes"][3], &view["current"]),
        (&expected, &json!(3))
    );
}

#[test]
fn a_suicide_removes_the_chain_and_adds_nothing() {
    let mut table = Table::new(json!({ "board": "9", "rules": "tromp-taylor" }));
    let node = table
        .play("A1 A2 J9 B2 J8 C1 B1")
        .view()
        .nodes
        .pop()
        .unwrap();
    assert_eq!(
        (node.added.len(), node.removed.len(), node.prisoners.white),
        (0, 1, 2)
    );
}

#[test]
fn every_illegal_point_has_its_reason() {
    let mut table = two_people();
    table.play("A2 B2 B1 C1 H9 A1");
    let reason = |table: &Table, name| {
        let illegal = table.view().illegal;
        json!(
            illegal
                .iter()
                .find(|found| found.point == table.index(name))
                .map(|found| found.reason)
        )
    };
    assert_eq!(reason(&table, "B1"), "ko");
    assert_eq!(reason(&table, "A2"), "occupied");
    assert_eq!(table.try_move("B1"), Err(ErrorCode::IllegalMove));
    assert_eq!(reason(table.play("J8"), "J9"), "suicide");
    assert_eq!(table.view().legal.len() + table.view().illegal.len(), 81);
}

#[test]
fn moves_are_checked_for_point_number_and_seat() {
    let mut table = two_people();
    assert_eq!(table.send(BLACK, 1, "I5", None), Err(ErrorCode::BadPoint));
    assert_eq!(
        table.send(BLACK, 0, "E5", None),
        Err(ErrorCode::WrongNumber)
    );
    assert_eq!(
        table.send(BLACK, 2, "E5", None),
        Err(ErrorCode::WrongNumber)
    );
    assert_eq!(table.send(WHITE, 1, "E5", None), Err(ErrorCode::WrongSeat));
    assert_eq!(table.send(BLACK, 1, "E5", Some(9)), Err(ErrorCode::Stale));
    assert_eq!(table.send(BLACK, 1, "E5", Some(1)), Ok(2));
    assert_eq!(
        table.send(BLACK, 1, "E4", None),
        Err(ErrorCode::WrongNumber)
    );
}

#[test]
fn a_resent_move_applies_once_and_never_after_its_undo() {
    let mut table = two_people();
    table.play("E5 C3");
    assert_eq!(table.send(BLACK, 1, "e5", Some(1)), Ok(2));
    assert_eq!(
        table.send(WHITE, 1, "E5", Some(1)),
        Err(ErrorCode::WrongSeat)
    );
    let undone = table.act("undo").unwrap();
    assert_eq!(table.send(WHITE, 2, "C3", Some(2)), Err(ErrorCode::Stale));
    table.submit(Command::Rename("A new name".into())).unwrap();
    assert_eq!(table.send(WHITE, 2, "C3", Some(undone)), Ok(6));
}

#[test]
fn undo_between_people_takes_back_one_move_and_needs_both_seats() {
    let mut table = two_people();
    table.play("A2 A1 B1");
    assert_eq!(
        table.act_as(WHITE, json!({ "type": "undo" })),
        Err(ErrorCode::WrongSeat)
    );
    let (both, undo) = (
        table.document.people(),
        json!({ "type": "undo", "after": 4 }),
    );
    table.act_as(both, undo.clone()).unwrap();
    assert_eq!(table.act_as(both, undo), Err(ErrorCode::Stale));
    assert_eq!(table.view().moves, ["A2", "A1"]);
    assert_eq!(table.try_move("A1"), Err(ErrorCode::IllegalMove));
}

#[test]
fn undo_against_the_engine_returns_to_the_persons_turn() {
    let mut table = against_the_engine("white");
    assert_eq!(table.document.job().unwrap().0, Job::Move { level: 4 });
    assert!(!table.play("E5").view().you.can_undo);
    assert!(table.play("C3 G7").view().you.can_undo);
    table.act("undo").unwrap();
    assert_eq!(table.view().moves, ["E5"]);

    assert!(table.play("D3").view().thinking);
    table.act("undo").unwrap();
    assert_eq!(
        (table.view().moves.len(), table.view().thinking),
        (1, false)
    );
}

#[test]
fn neither_the_engine_nor_the_person_moves_for_the_other() {
    let mut table = against_the_engine("black");
    assert_eq!(table.answer(Answer::Resign), Err(ErrorCode::WrongPhase));
    assert_eq!(table.play("E5").try_move("C3"), Err(ErrorCode::WrongSeat));
    table.answer(Answer::Resign).unwrap();
    assert_eq!(table.view().result.unwrap().text, "B+R");
}

#[test]
fn resigning_is_for_a_held_seat_and_ends_the_game() {
    let mut table = against_the_engine("black");
    let resign = json!({ "type": "resign", "colour": "white" });
    assert_eq!(
        table.act_as(BLACK, resign.clone()),
        Err(ErrorCode::WrongSeat)
    );
    assert_eq!(
        table.act_as(Seats::default(), resign),
        Err(ErrorCode::WrongSeat)
    );
    table.play("E5").act("resign").unwrap();
    assert_eq!(table.view().result.unwrap().text, "W+R");
    assert!(table.document.job().is_none());
    assert_eq!(table.act("undo"), Err(ErrorCode::WrongPhase));

    let mut table = two_people();
    table.play("E5").act("resign").unwrap();
    assert_eq!(table.view().result.unwrap().text, "B+R");
}

#[test]
fn a_triple_ko_that_goes_on_is_void() {
    let mut table = Table::new(json!({ "board": "13" }));
    // Three kos up the left side: White holds the first and third, Black the second.
    table.play("A2 D2 B1 C1 B3 C3 A6 D6 B5 C5 B7 C7 A10 D10 B9 C9 B11 C11 C6 B2 pass B10");
    let cycle = "C2 B6 C10 B2 C6 B10";
    assert_eq!(table.play(cycle).view().phase, Phase::Playing);
    let view = table.play(cycle).view();
    assert_eq!(
        (view.phase, view.result.unwrap().text.as_str()),
        (Phase::Finished, "Void")
    );
}
