use ranka_game::{
    Command, Document,
    wire::{Colour, ErrorCode, GameView, Kind, MoveRequest, Phase},
};
use serde_json::json;

use crate::{BLACK, Table};

fn open(name: &str, text: &str) -> GameView {
    let (document, _) = Document::open(name, text.into()).unwrap();
    document.view("id", Default::default())
}

#[test]
fn variations_are_nodes_with_parents() {
    let view = open(
        "",
        "(;SZ[9]AW[aa]AB[ba]RE[B+R](;B[ab]C[takes];W[])(;W[ab]))",
    );
    assert_eq!((view.kind, view.phase), (Kind::Record, Phase::Finished));
    let parents: Vec<_> = view.nodes.iter().map(|node| node.parent).collect();
    assert_eq!(
        (parents, view.current),
        (vec![None, Some(0), Some(1), Some(0)], 2)
    );
    assert_eq!(view.moves, ["A8", "pass"]);
    assert_eq!(view.nodes[1].comment, "takes");
    assert_eq!(
        (view.nodes[1].removed.len(), view.nodes[1].prisoners.black),
        (1, 1)
    );
    assert_eq!(
        (view.nodes[3].removed.len(), view.nodes[3].prisoners.black),
        (0, 0)
    );
    assert_eq!(view.result.unwrap().winner, Some(Colour::Black));
}

#[test]
fn the_file_comes_back_whole_with_the_readers_warnings() {
    let file = b"(;CA[Latin1]SZ[9]KM[6,5]XY[caf\xe9];B[ee])(;SZ[13])".to_vec();
    let (document, first) = Document::open("two.sgf", file.clone()).unwrap();
    let again = Document::replay(&[first], document.file().map(Vec::from)).unwrap();
    assert_eq!(again.sgf().unwrap(), file);
    assert!(
        again
            .warnings()
            .iter()
            .any(|warning| warning.contains("komi"))
    );
    let request = MoveRequest {
        number: 2,
        at: "A1".into(),
        ..MoveRequest::default()
    };
    assert_eq!(
        again
            .decide(&Command::Move(BLACK, request), 0)
            .unwrap_err()
            .code,
        ErrorCode::WrongPhase
    );
}

#[test]
fn the_title_is_the_players_or_the_games_name_or_the_files() {
    assert_eq!(
        open("f.sgf", "(;PB[Heron]PW[Crane]GN[Final])").title,
        "Heron vs Crane"
    );
    assert_eq!(open("f.sgf", "(;PB[Heron]GN[Final])").title, "Final");
    assert_eq!(open("round\n2.sgf", "(;SZ[9])").title, "round 2");
    assert_eq!(open("", "(;SZ[9])").title, "Opened record");
}

#[test]
fn a_result_in_other_words_is_kept() {
    assert_eq!(
        open("", "(;RE[Left unfinished])").result.unwrap().text,
        "Left unfinished"
    );
}

#[test]
fn a_bad_or_huge_record_is_refused_with_the_cause() {
    let refusal = Document::open("", "(;SZ[9]\n;B[pd])".into()).unwrap_err();
    assert_eq!(refusal.code, ErrorCode::BadRecord);
    assert!(refusal.message.contains("line 2"), "{refusal}");
    let endless = format!("(;SZ[9]{})", ";".repeat(250_000));
    assert_eq!(
        Document::open("", endless.into()).unwrap_err().code,
        ErrorCode::TooLarge
    );
}

#[test]
fn a_downloaded_game_opens_as_the_same_tree() {
    let mut table = Table::new(json!({ "board": "9", "handicap": 2, "rules": "korean" }));
    let played = table.play("A2 A1 B1 pass").view();
    let opened = open("", str::from_utf8(&table.document.sgf().unwrap()).unwrap());
    assert_eq!(opened.nodes[1..], played.nodes[1..]);
    assert_eq!(opened.setup, ["G7", "C3"]);
    assert_eq!(
        (opened.rules, opened.first, opened.handicap),
        (played.rules, played.first, 2)
    );
}
