use ranka_game::wire::{Colour, ErrorCode, IllegalReason};
use serde_json::json;

use super::Desk;

#[test]
fn a_move_is_added_or_followed_and_the_rules_refuse_a_ko() {
    let mut desk = Desk::new("(;SZ[4]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb])");
    let play = |node, at| json!({ "type": "move", "node": node, "at": at });
    assert_eq!(desk.edit(play(0, "c3")), Some(1));
    assert!(!desk.view().record.unwrap().edited);
    assert_eq!(desk.refusal(play(1, "B3")), ErrorCode::IllegalMove);
    let turn = desk.document.scene(Some(1)).unwrap().turn();
    assert_eq!(turn.to_move, Colour::White);
    let reasons: Vec<_> = turn.forbidden.iter().map(|f| (f.point, f.reason)).collect();
    assert_eq!(
        reasons,
        [(0, IllegalReason::Suicide), (5, IllegalReason::Ko)]
    );
    assert_eq!(desk.refusal(play(1, "Z9")), ErrorCode::BadPoint);
    assert_eq!(desk.refusal(play(7, "A1")), ErrorCode::NotFound);
    assert_eq!(desk.edit(play(1, "pass")), Some(2));
    assert_eq!(desk.edit(play(0, "A1")), Some(3));
    assert!(desk.sgf().ends_with("(;B[cb];W[])(;B[ad]))"));
}

#[test]
fn setup_takes_a_node_of_its_own_after_a_move() {
    let mut desk = Desk::new("(;SZ[9];B[aa])");
    let put = |node, at, colour: Option<&str>| json!({ "type": "setup", "node": node, "stones": [{ "at": at, "colour": colour }] });
    assert_eq!(desk.edit(put(0, "B9", Some("white"))), Some(0));
    assert_eq!(desk.edit(put(1, "A9", None)), Some(2));
    assert_eq!(desk.edit(put(2, "C9", Some("black"))), Some(2));
    desk.edit(json!({ "type": "setup", "node": 2, "stones": [], "toMove": "black" }));
    assert_eq!(desk.sgf(), "(;SZ[9]AW[ba];B[aa];AE[aa]AB[ca]PL[B])");
    desk.edit(put(2, "C9", None));
    desk.edit(put(2, "A9", Some("black")));
    assert_eq!(desk.sgf(), "(;SZ[9]AW[ba];B[aa];PL[B])");
    assert_eq!(desk.view().nodes[2].to_move, Some(Colour::Black));
}

#[test]
fn a_point_has_one_shape_or_label() {
    let mut desk = Desk::new("(;SZ[9]TR[aa:ba]N[Start]GB[1])");
    let label = json!({ "type": "label", "point": 0, "text": "a]:b" });
    let arrow = json!({ "type": "arrow", "point": 0, "to": 80 });
    desk.edit(json!({ "type": "marks", "node": 0, "remove": [], "add": [label, arrow, arrow] }));
    let triangle = json!({ "type": "triangle", "point": 1 });
    let root = json!(Desk::new(desk.sgf()).view().nodes[0]);
    assert_eq!(root["marks"], json!([triangle, label, arrow]));
    assert_eq!(
        (&root["name"], &root["judgements"]),
        (&json!("Start"), &json!(["GB"]))
    );
    desk.edit(json!({ "type": "marks", "node": 0, "remove": [triangle, label, arrow], "add": [] }));
    assert_eq!(desk.sgf(), "(;SZ[9]N[Start]GB[1])");
    for (bad, code) in [
        (json!({ "type": "cross", "point": 81 }), ErrorCode::BadPoint),
        (
            json!({ "type": "line", "point": 1, "to": 1 }),
            ErrorCode::BadPoint,
        ),
        (
            json!({ "type": "label", "point": 1, "text": " " }),
            ErrorCode::BadRequest,
        ),
        (
            json!({ "type": "label", "point": 1, "text": "x".repeat(33) }),
            ErrorCode::TooLarge,
        ),
    ] {
        let edit = json!({ "type": "marks", "node": 0, "remove": [], "add": [bad] });
        assert_eq!(desk.refusal(edit), code);
    }
}

#[test]
fn variations_are_moved_promoted_and_deleted_and_nodes_keep_their_ids() {
    let mut desk = Desk::new("(;SZ[9](;B[aa])(;B[bb](;W[cc])(;W[dd];B[ee]))(;B[ff]))");
    desk.edit(json!({ "type": "shift", "node": 6, "by": -1 }));
    desk.edit(json!({ "type": "promote", "node": 5 }));
    assert_eq!(
        desk.sgf(),
        "(;SZ[9](;B[bb](;W[dd];B[ee])(;W[cc]))(;B[aa])(;B[ff]))"
    );
    assert_eq!(desk.view().moves, ["B8", "D6", "E5"]);
    assert_eq!(desk.edit(json!({ "type": "delete", "node": 4 })), Some(2));
    assert_eq!(desk.view().moves, ["B8", "C7"]);
    let comment = json!({ "type": "comment", "node": 5, "text": "late" });
    assert_eq!(desk.refusal(comment), ErrorCode::NotFound);
    assert_eq!(
        desk.refusal(json!({ "type": "delete", "node": 0 })),
        ErrorCode::BadRequest
    );
    assert_eq!(desk.undo(), Some(4));
    assert_eq!(desk.view().moves, ["B8", "D6", "E5"]);
}

#[test]
fn typing_on_is_undone_at_once_but_wiping_is_undone_by_itself() {
    let mut desk = Desk::new("(;SZ[9]C[old])");
    for text in ["new", "new words", "new words\r\nand more", ""] {
        desk.edit(json!({ "type": "comment", "node": 0, "text": text }));
    }
    for text in ["new words\nand more", "old"] {
        desk.undo();
        assert_eq!(desk.view().nodes[0].comment, text);
    }
    assert_eq!(
        desk.refusal(json!({ "type": "undo" })),
        ErrorCode::NothingToUndo
    );
    let long = json!({ "type": "comment", "node": 0, "text": "x".repeat(100_001) });
    assert_eq!(desk.refusal(long), ErrorCode::TooLarge);
}

#[test]
fn information_reaches_the_view_and_the_library() {
    let mut desk = Desk::new("(;SZ[9]PB[Old]EV[First];B[aa]EV[Second])");
    let values = json!({ "PB": " Heron ", "KM": "6,5", "RE": "W+R", "EV": "", "RU": "Chinese" });
    desk.edit(json!({ "type": "information", "values": values }));
    assert_eq!(
        desk.sgf(),
        "(;SZ[9]PB[Heron]KM[6.5]RE[W+R]RU[Chinese];B[aa])"
    );
    let summary = desk.document.summary();
    assert_eq!(summary.players.black.name, "Heron");
    assert_eq!(summary.result.unwrap().text, "W+R");
    assert_eq!(desk.view().record.unwrap().information["KM"], "6.5");
    for values in [
        json!({ "SZ": "19" }),
        json!({ "KM": "NaN" }),
        json!({ "HA": "2.5" }),
    ] {
        let edit = json!({ "type": "information", "values": values });
        assert_eq!(desk.refusal(edit), ErrorCode::BadRequest);
    }
}

#[test]
fn an_edit_against_an_older_record_is_stale_and_a_resend_applies_once() {
    let mut desk = Desk::new("(;SZ[9];B[aa];W[bb])");
    desk.submit(ranka_game::Command::Rename("Aside".into()))
        .unwrap();
    let delete = json!({ "type": "delete", "node": 2, "after": 1, "token": "one" });
    assert_eq!([desk.edit(delete.clone()), desk.edit(delete)], [Some(1); 2]);
    assert_eq!(desk.document.seq(), 3);
    for after in [2, 4] {
        let late = json!({ "type": "undo", "after": after, "token": "two" });
        assert_eq!(desk.refusal(late), ErrorCode::Stale);
    }
}

#[test]
fn an_edit_that_makes_a_record_too_large_is_refused() {
    let mut desk = Desk::new(format!("(;SZ[9]XY[{}])", "x".repeat((16 << 20) - 1000)));
    let comment = json!({ "type": "comment", "node": 0, "text": "x".repeat(2000) });
    assert_eq!(desk.refusal(comment), ErrorCode::TooLarge);
    assert!(!desk.view().record.unwrap().edited);
}
