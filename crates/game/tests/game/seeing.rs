//! Overlays, previews, the estimate's sums and trials.

use ranka_game::{
    Document, Lens, try_out,
    wire::{Colour, ErrorCode, IllegalReason, TrialView},
};
use ranka_rules::{Board, Colour::Black, Colour::White, Influence};
use serde_json::{Value, from_value, json};

use crate::{BLACK, Table};

/// The influence of stones written oldest first, as `XA1 OB2`.
fn influence_of(lines: usize, stones: &str) -> Vec<i16> {
    let board = Board::grid(lines, lines).unwrap();
    let stone = |text: &str| {
        let colour = if text.starts_with('X') { Black } else { White };
        (board.parse_point(&text[1..]).unwrap(), colour)
    };
    Influence::recount(&board, stones.split_whitespace().map(stone))
}

fn trial(request: Value) -> Result<TrialView, ErrorCode> {
    try_out(&from_value(request).unwrap()).map_err(|refusal| refusal.code)
}

#[test]
fn one_lens_follows_a_game_back_and_forth_over_a_capture() {
    let mut table = Table::new(json!({ "board": "5" }));
    table.play("D4 A1 A2 pass B1 C3 A1");
    let stones = [
        "",
        "XD4",
        "XD4 OA1",
        "XD4 OA1 XA2",
        "XD4 OA1 XA2",
        "XD4 XA2 XB1",
        "XD4 XA2 XB1 OC3",
        "XD4 XA2 XB1 OC3 XA1",
    ];
    let mut lens = Lens::default();
    for node in [0, 1, 2, 3, 4, 5, 6, 7, 6, 4, 7, 2, 5, 0] {
        let overlays = lens.overlays(&table.document.scene(Some(node)).unwrap());
        assert_eq!((overlays.seq, overlays.node), (8, node));
        assert_eq!(overlays.influence, influence_of(5, stones[node as usize]));
    }
    let beyond = table.document.scene(Some(8)).unwrap_err();
    assert_eq!(beyond.code, ErrorCode::NotFound);
}

#[test]
fn free_handicap_stones_count_in_point_order_and_are_known_to_be_free() {
    let mut table = Table::new(json!({ "board": "5", "handicap": 2, "placement": "free" }));
    for at in ["B2", "D4"] {
        let place = json!({ "type": "place", "at": at });
        table.act_as(BLACK, place).unwrap();
    }
    table.play("C3");
    let overlays = Lens::default().overlays(&table.document.scene(None).unwrap());
    assert_eq!(overlays.influence, influence_of(5, "XD4 XB2 OC3"));
    assert_eq!(table.json()["placement"], "free");
    let placement = |request| Table::new(request).json()["placement"].clone();
    assert_eq!(placement(json!({ "board": "9", "handicap": 2 })), "fixed");
    assert_eq!(placement(json!({ "board": "9" })), Value::Null);
}

#[test]
fn a_records_setup_stones_take_their_place_among_the_moves() {
    let text = "(;SZ[5]AW[cc]AB[dd][bb];B[cb](;AE[dd]AB[bb][cd]AW[bc]W[ba])(;W[ee]))";
    let (record, _) = Document::open("", text.into()).unwrap();
    let mut lens = Lens::default();
    for (node, stones) in [
        (0, "XB4 OC3 XD2"),
        (2, "XB4 OC3 XC4 OB3 XC2 OB5"),
        (3, "XB4 OC3 XD2 XC4 OE1"),
    ] {
        let overlays = lens.overlays(&record.scene(Some(node)).unwrap());
        assert_eq!(overlays.influence, influence_of(5, stones), "node {node}");
    }
}

#[test]
fn a_preview_tells_what_the_move_then_does() {
    let mut table = Table::new(json!({ "board": "5" }));
    table.play("A2 A1");
    let mut lens = Lens::default();
    let mut preview = |table: &Table, at| lens.preview(&table.document.scene(None).unwrap(), at);
    let capture = preview(&table, "b1").unwrap();
    assert_eq!(capture.captures, [table.index("A1")]);
    assert_eq!(capture.liberties.len(), 3);
    assert_eq!(capture.influence, influence_of(5, "XA2 XB1"));

    table.play("B1");
    let suicide = preview(&table, "A1").unwrap();
    assert_eq!(suicide.illegal, Some(IllegalReason::Suicide));
    assert_eq!(suicide.stone.colour, Colour::White);
    assert_eq!(suicide.influence, capture.influence);
    assert_eq!(preview(&table, "F1").unwrap_err().code, ErrorCode::BadPoint);
}

#[test]
fn the_score_so_far_counts_likely_points_by_the_games_rules() {
    let ownership = [0.9, 0.9, 0.7, 0.9, 0.5, -0.2, -0.8, -0.9, -0.9];
    for (rules, black, white) in [("japanese", 4.0, 2.5), ("chinese", 5.0, 3.5)] {
        let mut table = Table::new(json!({ "board": "3", "rules": rules, "komi": 0.5 }));
        table.play("B3 A3 B2 B1");
        let scene = table.document.scene(None).unwrap();
        let estimate = scene.estimate(&ownership, 1.3);
        assert_eq!((estimate.dead, estimate.lead), (vec![0], 1.5));
        assert_eq!(
            json!(estimate.territory),
            json!([
                "black", null, "black", "black", null, null, "white", null, "white"
            ])
        );
        let totals = (estimate.score.black.total, estimate.score.white.total);
        assert_eq!(totals, (black, white), "{rules}");
    }
}

#[test]
fn a_trial_tells_two_eyes_from_one_and_real_eyes_from_false() {
    let after = |at: &str| {
        let black = ["A2", "B2", "C2", "D2", "D1"];
        let request = json!({ "board": "5", "black": black, "white": ["E5"], "moves": [at] });
        let view = trial(request).unwrap();
        let eyes: Vec<_> = view.eyes.iter().map(|eye| eye.point).collect();
        (view.chains[1].alive, eyes)
    };
    assert_eq!(after("B1"), (true, vec![20, 22]));
    assert_eq!(after("A1"), (false, vec![]));
    let corner = |white: &[&str]| {
        let view = trial(json!({ "board": "5", "black": ["A2", "B1"], "white": white }));
        view.unwrap().eyes.len()
    };
    assert_eq!((corner(&["E5"]), corner(&["B2"])), (1, 0));
}

#[test]
fn a_trial_stops_at_an_illegal_move_and_refuses_nonsense() {
    let ko = trial(json!({
        "board": "5", "black": ["A1", "B2", "C1"], "white": ["A2"], "first": "white",
        "moves": ["B1", "A1", "E5"],
    }));
    let ko = ko.unwrap();
    assert_eq!((ko.played, ko.illegal), (1, Some(IllegalReason::Ko)));
    assert_eq!((ko.prisoners.white, ko.to_move), (1, Colour::Black));
    for (request, code) in [
        (json!({ "board": "53" }), ErrorCode::BadSettings),
        (
            json!({ "board": "5", "moves": ["F1"] }),
            ErrorCode::BadPoint,
        ),
        (
            json!({ "board": "5", "black": ["A1"], "white": ["a1"] }),
            ErrorCode::BadPoint,
        ),
    ] {
        assert_eq!(trial(request).unwrap_err(), code);
    }
}
