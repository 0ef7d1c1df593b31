use ranka_game::{
    Answer, Job,
    wire::{Colour, ErrorCode, Phase},
};
use serde_json::json;

use crate::{BLACK, Table, WHITE};

#[test]
fn a_board_alone_gives_two_people_and_japanese_rules() {
    let view = Table::new(json!({ "board": "9x13" })).json();
    assert_eq!(
        (&view["rules"], &view["komi"]),
        (&json!("japanese"), &json!(6.5))
    );
    assert_eq!(view["you"]["seats"], json!(["black", "white"]));
    assert_eq!(
        (&view["board"]["width"], &view["board"]["height"]),
        (&json!(9), &json!(13))
    );
    assert_eq!(view["board"]["pointNames"][8], "J13");
    assert_eq!(view["legal"].as_array().unwrap().len(), 117);
}

#[test]
fn komi_follows_the_rules_and_the_handicap_unless_given() {
    for (request, komi) in [
        (json!({ "board": "19", "rules": "chinese" }), 7.5),
        (json!({ "board": "19", "rules": "new-zealand" }), 7.0),
        (json!({ "board": "19", "rules": "aga", "handicap": 1 }), 0.5),
        (json!({ "board": "19", "handicap": 4, "komi": -3 }), -3.0),
    ] {
        assert_eq!(Table::new(request).view().komi, Some(komi));
    }
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    for (request, cause) in [
        (json!({ "board": "53" }), "2 to 52"),
        (json!({ "board": "big" }), "not a board: write a size"),
        (json!({ "board": "9", "komi": 6.3 }), "half points"),
        (json!({ "board": "9", "komi": 1e9 }), "half points"),
        (json!({ "board": "3", "handicap": 5 }), "up to 4"),
        (
            json!({ "board": "8", "handicap": 5, "placement": "fixed" }),
            "freely",
        ),
        (
            json!({ "board": "9", "opponent": "engine", "level": 11 }),
            "1 to 10",
        ),
        (json!({ "board": "9", "title": "two\nlines" }), "one line"),
    ] {
        let refusal = Table::create(request, true).err().unwrap();
        assert_eq!(refusal.code, ErrorCode::BadSettings);
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}

#[test]
fn the_person_takes_the_chosen_colour_or_the_coins() {
    for (colour, coin, seats) in [
        ("black", false, BLACK),
        ("white", true, WHITE),
        ("random", true, BLACK),
        ("random", false, WHITE),
    ] {
        let request = json!({ "board": "9", "opponent": "engine", "colour": colour });
        assert_eq!(
            Table::create(request, coin).unwrap().document.people(),
            seats
        );
    }
}

#[test]
fn a_fixed_handicap_is_set_up_and_white_moves_first() {
    let mut table = Table::new(json!({ "board": "19", "handicap": 2 }));
    let view = table.view();
    assert_eq!(view.setup, ["D4", "Q16"]);
    assert_eq!((view.first, view.to_move), (Colour::White, Colour::White));
    assert_eq!(view.nodes[0].added.len(), 2);
    assert_eq!(table.act("undo"), Err(ErrorCode::NothingToUndo));

    let view = Table::new(json!({ "board": "19", "handicap": 1 })).view();
    assert_eq!((view.setup.len(), view.first), (0, Colour::Black));
}

#[test]
fn a_free_handicap_is_placed_stone_by_stone() {
    let mut table = Table::new(json!({ "board": "5", "handicap": 2 }));
    let place = |at| json!({ "type": "place", "at": at });
    assert_eq!(table.try_move("C3"), Err(ErrorCode::WrongPhase));
    assert_eq!(table.act_as(WHITE, place("C3")), Err(ErrorCode::WrongSeat));
    table.act_as(BLACK, place("C3")).unwrap();
    assert_eq!(
        table.act_as(BLACK, place("C3")),
        Err(ErrorCode::IllegalMove)
    );
    table.act_as(BLACK, place("A1")).unwrap();
    assert_eq!(
        (table.view().phase, table.view().to_move),
        (Phase::Playing, Colour::White)
    );

    table.act("undo").unwrap();
    assert_eq!(
        (table.view().phase, table.view().to_move),
        (Phase::Placing, Colour::Black)
    );
    table.act_as(BLACK, place("B2")).unwrap();
    assert_eq!(table.play("A1").view().setup, ["C3", "B2"]);
}

#[test]
fn the_engine_places_its_own_free_handicap() {
    let mut table = Table::new(json!({
        "board": "9", "handicap": 2, "placement": "free", "opponent": "engine", "colour": "white"
    }));
    assert_eq!(table.document.job().unwrap().0, Job::Handicap { stones: 2 });
    assert_eq!(
        table.answer(Answer::Handicap(table.points("C3 C3"))),
        Err(ErrorCode::IllegalMove)
    );
    table
        .answer(Answer::Handicap(table.points("C3 G7")))
        .unwrap();
    assert!(!table.view().thinking);
    assert_eq!(table.act("undo"), Err(ErrorCode::NothingToUndo));
}
