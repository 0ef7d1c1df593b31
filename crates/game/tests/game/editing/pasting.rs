use ranka_game::{Document, Seats, wire::ErrorCode};
use serde_json::{from_value, json};

use super::{Desk, bare};
use crate::Table;

const GAME: &str = "(;SZ[9]PB[Heron];B[aa]C[first];W[bb];B[cc])";

fn pasted(node: u32, sgf: &str) -> String {
    let mut desk = Desk::new(GAME);
    desk.edit(json!({ "type": "paste", "node": node, "sgf": sgf }));
    desk.sgf().replace("SZ[9]PB[Heron]", "")
}

#[test]
fn pasted_moves_go_where_they_belong() {
    let bare_moves = pasted(3, "W[dd];B[ee]");
    assert_eq!(bare_moves, "(;;B[aa]C[first];W[bb];B[cc];W[dd];B[ee])");
    let whole_game = pasted(3, "(;SZ[9]PB[Crane];B[aa]C[more]XY[1];W[ee])");
    assert_eq!(
        whole_game,
        "(;;B[aa]C[firstmore]XY[1](;W[bb];B[cc])(;W[ee]))"
    );
    let sibling = pasted(2, "(;SZ[9]AB[aa];W[gg])");
    assert_eq!(sibling, "(;;B[aa]C[first](;W[bb];B[cc])(;W[gg]))");
    let problem = pasted(3, "(;SZ[9]AB[aa][ii]PL[W]C[Live];W[hh])");
    assert!(
        problem.ends_with(";B[cc];AB[ii]AE[bb][cc]PL[W]C[Live];W[hh])"),
        "{problem}"
    );
}

#[test]
fn what_does_not_fit_is_refused_with_the_cause() {
    let mut desk = Desk::new(GAME);
    let words = json!({ "type": "paste", "node": 0, "sgf": "eggs, tea" });
    let refusal = desk.edit_as(super::owner(), words).unwrap_err();
    assert!(refusal.message.contains("nor moves"), "{}", refusal.message);
    for sgf in ["(;SZ[13];B[aa])", "eggs, tea", ";B[pd]"] {
        let paste = json!({ "type": "paste", "node": 0, "sgf": sgf });
        assert_eq!(desk.refusal(paste), ErrorCode::BadRecord, "{sgf}");
    }
}

#[test]
fn a_variation_is_a_record_that_can_be_pasted_back() {
    let mut desk = Desk::new(GAME);
    let part = desk.document.variation(2).unwrap();
    assert!(bare(&part).ends_with("SZ[9]AB[aa];W[bb];B[cc])"), "{part}");
    desk.edit(json!({ "type": "delete", "node": 2 }));
    desk.edit(json!({ "type": "paste", "node": 1, "sgf": part }));
    assert_eq!(desk.sgf(), GAME);
}

#[test]
fn a_copy_is_kept_at_the_same_move() {
    let mut desk = Desk::new(GAME);
    desk.edit(json!({ "type": "move", "node": 1, "at": "E5" }));
    desk.edit(json!({ "type": "move", "node": 3, "at": "F5" }));
    let (copy, _, node) = desk.document.copy(4, Seats::default()).unwrap();
    let view = copy.view("", Default::default());
    assert_eq!(
        (node, view.nodes[5].r#move),
        (5, desk.view().nodes[4].r#move)
    );
    assert_eq!(view.title, "Opened record (copy)");

    let mut table = Table::new(json!({ "board": "9" }));
    let game = &table.play("E5 C3").document;
    let (copy, _, node) = game.copy(1, game.people()).unwrap();
    assert_eq!((node, copy.summary().move_count), (1, 2));
    let mut played = Desk {
        document: game.clone(),
        events: Vec::new(),
    };
    assert_eq!(
        played.refusal(json!({ "type": "undo" })),
        ErrorCode::WrongPhase
    );
}

#[test]
fn a_new_record_on_a_surface_is_edited_like_any() {
    let request = from_value(json!({ "board": "cube:3" })).unwrap();
    let (document, _) = Document::new_record(&request).unwrap();
    assert_eq!(document.title(), "Cube, 26 points, record");
    let mut desk = Desk::new(document.file().unwrap());
    desk.edit(json!({ "type": "move", "node": 0, "at": "25" }));
    let add = json!([{ "type": "label", "point": 25, "text": "A" }]);
    desk.edit(json!({ "type": "marks", "node": 1, "remove": [], "add": add }));
    let part = desk.document.variation(1).unwrap();
    desk.edit(json!({ "type": "delete", "node": 1 }));
    desk.edit(json!({ "type": "paste", "node": 0, "sgf": part }));
    let view = Desk::new(desk.document.sgf().unwrap()).view();
    assert_eq!(
        (&*view.board.name, &view.moves[..]),
        ("cube:3", &["25".to_owned()][..])
    );
    assert_eq!(json!(view.nodes[1].marks), add);
}
