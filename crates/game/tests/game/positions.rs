//! Games that start from given stones.

use ranka_game::wire::ErrorCode;
use serde_json::{Value, json};

use crate::{BLACK, Table};

/// Black has just taken the ko at C4, and White's B4 has not been lifted: neither has a liberty.
const KO: [&str; 5] = [".XO..", "XOXO.", ".XO..", ".XO..", ".XO.."];

fn from_ko(purpose: &str) -> Table {
    let prisoners = json!({ "black": 2, "white": 5 });
    let position =
        json!({ "rows": KO, "toMove": "white", "prisoners": prisoners, "purpose": purpose });
    Table::new(json!({ "board": "5", "komi": 0.5, "position": position }))
}

#[test]
fn a_studied_position_keeps_every_stone_in_its_view_and_its_file() {
    let table = from_ko("study");
    let view = table.json();
    assert_eq!(
        view["warnings"],
        json!(["Stones without liberties were left on the board: B4."])
    );
    assert_eq!(
        [&view["title"], &view["first"], &view["phase"]],
        ["5×5 position", "white", "playing"]
    );
    assert_eq!(table.view().nodes[0].added.len(), 12);
    let record = ranka_record::read(&table.document.sgf().unwrap())
        .unwrap()
        .record;
    assert_eq!(record.game().position().rows(), KO);
    assert_eq!(record.first_player(), ranka_rules::Colour::White);
    assert!(
        record
            .root()
            .comment()
            .unwrap()
            .contains("Black has taken 2, and White 5")
    );
}

#[test]
fn playing_on_lifts_what_was_taken_and_undo_stops_at_the_position() {
    let mut table = from_ko("play");
    assert_eq!(
        table.json()["nodes"][0]["prisoners"],
        json!({ "black": 3, "white": 5 })
    );
    assert!(table.view().warnings[0].ends_with("taken as prisoners: B4."));
    table.play("B4");
    assert_eq!(
        table.json()["nodes"][1]["prisoners"],
        json!({ "black": 3, "white": 6 })
    );
    table.act("undo").unwrap();
    assert_eq!(table.act("undo"), Err(ErrorCode::NothingToUndo));
    assert_eq!(
        (table.view().nodes[0].added.len(), &table.json()["toMove"]),
        (11, &json!("white"))
    );
}

#[test]
fn a_count_has_the_prisoners_and_proposes_what_has_no_liberty() {
    let mut table = from_ko("count");
    let (_, shown_to_engine) = table.document.job().unwrap();
    assert_eq!(shown_to_engine.position().rows()[1], "X.XO.");
    table.propose("");
    let count = table.view().count.unwrap();
    assert_eq!(count.dead, [table.index("B4")]);
    assert_eq!(
        (count.score.black.prisoners, count.score.white.prisoners),
        (3, 5)
    );
    let alive = json!({ "type": "mark", "at": "B4", "dead": false });
    table.act_as(BLACK, alive).unwrap();
    assert_eq!(table.view().count.unwrap().score.black.prisoners, 2);
    table.act("resume").unwrap();
    assert_eq!(
        table.act_as(BLACK, json!({ "type": "count" })),
        Err(ErrorCode::WrongSeat)
    );
    table.act("count").unwrap();
    table.propose("");
    table.act("accept").unwrap();
    assert_eq!(table.view().result, Some(count.result));
}

#[test]
fn a_handicap_adds_no_stones_to_a_position() {
    let position = json!({ "rows": ["X..", "...", "..X"] });
    let table = Table::new(json!({ "board": "3", "handicap": 2, "position": position }));
    assert_eq!(
        (table.view().nodes[0].added.len(), &table.json()["phase"]),
        (2, &json!("playing"))
    );
}

#[test]
fn a_position_must_fit_its_board() {
    let refusal = |board: &str, position: Value| {
        let refusal = Table::create(json!({ "board": board, "position": position }), true)
            .err()
            .unwrap();
        assert_eq!(refusal.code, ErrorCode::BadSettings);
        refusal.message
    };
    assert!(refusal("9", json!({ "rows": KO })).contains("9 rows of 9"));
    assert!(refusal("2", json!({ "rows": ["..", ".é"] })).contains("B1 is 'é'"));
    assert!(refusal("cube:3", json!({ "rows": KO })).contains("flat board"));
    let prisoners = json!({ "black": u32::MAX, "white": 0 });
    assert!(refusal("5", json!({ "rows": KO, "prisoners": prisoners })).contains("prisoners"));
}
