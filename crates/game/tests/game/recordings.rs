//! Games that a camera fills, given what a follower would make of its frames.

use ranka_game::{Camera, Command, Document, Event, Revision, wire::ErrorCode};
use ranka_rules::{Board, Colour, Turn};
use ranka_vision::{Correction, Doubt, Question, Transcript};
use serde_json::{Value, from_str, from_value, json};

use crate::{Reply, Table};

fn recording(request: Value) -> Table {
    Table::of(Document::record(&from_value(request).unwrap(), crate::occasion(true)).unwrap())
}

/// On 9x9: Black's setup stones, and moves in turn from `first`.
fn transcript(setup: &str, first: Colour, moves: &str) -> Transcript {
    let board = Board::grid(9, 9).unwrap();
    let stone = |name| (board.parse_point(name).unwrap(), Colour::Black);
    let turn = |(name, colour)| Turn {
        colour,
        played: board.parse_move(name).unwrap(),
    };
    let colours = [first, first.other()].into_iter().cycle();
    Transcript {
        setup: setup.split_whitespace().map(stone).collect(),
        moves: moves.split_whitespace().zip(colours).map(turn).collect(),
        questions: Vec::new(),
    }
}

impl Table {
    fn revise(&mut self, transcript: Transcript) -> Reply {
        let after = self.document.seq();
        self.submit(Command::Revise(Revision {
            after,
            size: 9,
            transcript,
        }))
    }

    fn see(&mut self, moves: &str) -> u32 {
        self.revise(transcript("", Colour::Black, moves)).unwrap()
    }

    fn correct(&mut self, correction: Value) -> Reply {
        let command = Camera::default().correct(&self.document, &from_value(correction).unwrap());
        self.submit(command.map_err(|refusal| refusal.code)?)
    }
}

#[test]
fn the_size_the_handicap_and_the_komi_follow_what_is_seen() {
    for (request, komi) in [(json!({}), 0.5), (json!({ "komi": 4 }), 4.0)] {
        let mut table = recording(request);
        assert!(!table.view().recording.unwrap().size_known);
        assert_eq!(table.act("count"), Err(ErrorCode::WrongPhase));
        table
            .revise(transcript("G7 C3", Colour::White, "E5"))
            .unwrap();
        let view = table.view();
        assert_eq!(
            (view.board.width, view.handicap, view.komi),
            (9, 2, Some(komi))
        );
        assert_eq!(
            (view.setup, &table.json()["first"]),
            (vec!["G7".into(), "C3".into()], &json!("white"))
        );
        assert_eq!(table.document.summary().board, "9");
    }
}

#[test]
fn only_what_changed_is_stored_and_a_rewritten_capture_comes_back() {
    let mut table = recording(json!({ "size": 9 }));
    assert_eq!(table.see(""), 1);
    table.see("A2 A1");
    assert_eq!((table.see("A2 A1 B1"), table.see("A2 A1 B1")), (3, 3));
    assert_eq!(
        json!(table.events[2]),
        json!({ "type": "recorded", "keep": 2, "moves": [["black", "B1"]] })
    );
    assert_eq!(table.view().nodes[3].prisoners.black, 1);
    table.see("A2 A1 C1 pass D1");
    assert_eq!(table.view().moves, ["A2", "A1", "C1", "pass", "D1"]);
    assert_eq!(table.view().nodes[5].prisoners.black, 0);
    let late = Revision {
        after: 3,
        size: 9,
        transcript: Transcript::default(),
    };
    assert_eq!(table.submit(Command::Revise(late)), Err(ErrorCode::Stale));
}

#[test]
fn a_question_outlasts_its_camera_and_is_in_the_file_until_answered() {
    let mut table = recording(json!({ "size": 9, "black": "Le]ft" }));
    let mut seen = transcript("", Colour::Black, "E5 C3 G7");
    seen.questions.push(Question {
        id: 4,
        doubt: Doubt::Order,
        number: 1,
        colour: Colour::Black,
        points: table.points("E5 G7"),
        answers: vec![
            Correction::Keep,
            Correction::Swap {
                first: 1,
                second: 3,
            },
        ],
    });
    table.revise(seen).unwrap();
    let question = table.view().recording.unwrap().questions.remove(0);
    assert_eq!(question.answers, ["Keep the order", "Swap E5 and G7"]);
    let record = ranka_record::read(&table.document.sgf().unwrap())
        .unwrap()
        .record;
    assert_eq!(
        record.main_line().nth(1).unwrap().comment(),
        Some(&*question.text)
    );
    assert_eq!(record.player(Colour::Black).unwrap(), "Le]ft");

    table
        .correct(json!({ "type": "answer", "question": 4, "answer": 1 }))
        .unwrap();
    assert_eq!(table.view().moves, ["G7", "C3", "E5"]);
    assert_eq!(table.view().recording.unwrap().questions, []);
}

#[test]
fn corrections_by_hand_apply_once() {
    let mut table = recording(json!({ "size": 9 }));
    assert_eq!(
        table.correct(json!({ "type": "take-back" })),
        Err(ErrorCode::NothingToUndo)
    );
    let seen = table.see("E5 C3 G7");
    let take_back = json!({ "type": "take-back", "after": seen });
    table.correct(take_back.clone()).unwrap();
    assert_eq!(table.correct(take_back), Err(ErrorCode::Stale));
    table
        .correct(json!({ "type": "change", "number": 2, "at": "C4" }))
        .unwrap();
    table.correct(json!({ "type": "add", "at": "G3" })).unwrap();
    table
        .correct(json!({ "type": "set-up", "at": "A1", "colour": "white" }))
        .unwrap();
    assert_eq!(table.view().moves, ["E5", "C4", "G3"]);
    assert_eq!(table.view().nodes[0].added.len(), 1);
    for (number, at, code) in [
        (9, "A2", ErrorCode::WrongNumber),
        (0, "A2", ErrorCode::WrongNumber),
        (1, "Z1", ErrorCode::BadPoint),
        (2, "E5", ErrorCode::IllegalMove),
    ] {
        assert_eq!(
            table.correct(json!({ "type": "change", "number": number, "at": at })),
            Err(code)
        );
    }
}

#[test]
fn it_is_finished_counted_and_taken_up_again_but_never_played_in() {
    let mut table = recording(json!({ "size": 9, "rules": "chinese" }));
    table.see("E5 C3");
    assert_eq!(table.try_move("A1"), Err(ErrorCode::WrongPhase));
    for action in ["undo", "resign", "resume", "accept"] {
        assert_eq!(table.act(action), Err(ErrorCode::WrongPhase), "{action}");
    }
    assert_eq!(
        table.correct(json!({ "type": "finish", "result": "Black" })),
        Err(ErrorCode::BadSettings)
    );
    table.correct(json!({ "type": "finish" })).unwrap();
    assert_eq!(
        (&table.json()["phase"], table.view().result),
        (&json!("finished"), None)
    );
    assert!(table.document.require_frames().is_err());

    table.act("count").unwrap();
    table.propose("C3");
    assert_eq!(
        table.correct(json!({ "type": "take-back" })),
        Err(ErrorCode::WrongPhase)
    );
    table.act("accept").unwrap();
    assert_eq!(
        table.view().result.unwrap().reason,
        ranka_game::wire::ResultReason::Score
    );
    table.act("resume").unwrap();
    table.see("E5 C3 D3");
    assert_eq!(
        (table.view().result, table.view().you.seats),
        (None, vec![])
    );
}

/// Users' databases hold this JSON. Add to it, and never change it.
#[test]
fn stored_recordings_and_positions_are_read_and_written_alike() {
    let replay = |more_settings: &str, later: &[&str]| {
        let created = format!(
            r#"{{"type":"created","title":"Old","settings":{{"board":"5","rules":"japanese",
            "komi":0.5,"handicap":0,"setup":[],"black":{{"type":"person"}},
            "white":{{"type":"person"}},"date":"2026-12-25",{more_settings}}}}}"#
        );
        let read = |text: &&str| {
            let event: Event = from_str(text).unwrap();
            assert_eq!(json!(event), from_str::<Value>(text).unwrap());
            event
        };
        let events: Vec<_> = [&*created].iter().chain(later).map(read).collect();
        json!(
            Document::replay(&events, None)
                .unwrap()
                .view("id", Default::default())
        )
    };
    let position = r#""position":{"stones":[["white","B2"]],"to_move":"white","prisoners":[1,2],
        "counting":false,"warnings":["Odd."]}"#;
    let view = replay(position, &[r#"{"type":"count-begun"}"#]);
    assert_eq!([&view["phase"], &view["warnings"][0]], ["counting", "Odd."]);

    let camera = r#""camera":{"black":"B","white":"","size_given":false,"komi_given":true}"#;
    let recorded = r#"{"type":"recorded","keep":0,"moves":[["white","E5"]],
        "opening":{"size":9,"komi":0.5,"handicap":0,"stones":[["black","A1"]],"first":"white"},
        "questions":[{"id":1,"doubt":"stray","number":1,"colour":"black","points":["C3"],
        "answers":[{"type":"keep"},{"type":"remove","number":1},
        {"type":"swap","first":1,"second":1},
        {"type":"place","number":1,"at":"C3"},{"type":"set-up","at":"C3","stone":null},
        {"type":"insert","number":2,"colour":"black","at":"C3"}]}]}"#;
    let view = replay(camera, &[recorded, r#"{"type":"stopped","result":"W+R"}"#]);
    assert_eq!([&view["moves"][0], &view["result"]["text"]], ["E5", "W+R"]);
    assert_eq!(
        view["recording"]["questions"][0]["answers"][5],
        "Add Black C3"
    );
}
