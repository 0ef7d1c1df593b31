//! Users' databases hold this JSON. Add to it, and never change it.

use ranka_game::{Document, Event};
use serde_json::{Value, from_str, json};

const CREATED: &str = r#"{"type":"created","title":"Old","settings":{"board":"5","rules":"chinese",
    "komi":0.5,"handicap":2,"setup":[],"black":{"type":"person"},
    "white":{"type":"engine","level":7},"date":"2026-12-25"}}"#;

const COUNTED: [&str; 15] = [
    r#"{"type":"placed","at":["A1"]}"#,
    r#"{"type":"unplaced"}"#,
    r#"{"type":"placed","at":["B2","D4"]}"#,
    r#"{"type":"moved","at":"C3"}"#,
    r#"{"type":"moved","at":"E1"}"#,
    r#"{"type":"undone","moves":1}"#,
    r#"{"type":"moved","at":"pass"}"#,
    r#"{"type":"moved","at":"pass","then":"count"}"#,
    r#"{"type":"resumed"}"#,
    r#"{"type":"moved","at":"pass"}"#,
    r#"{"type":"moved","at":"pass","then":"count"}"#,
    r#"{"type":"marked","dead":["C3"]}"#,
    r#"{"type":"accepted","by":["white"]}"#,
    r#"{"type":"accepted","by":["black"],"result":"B+22.5"}"#,
    r#"{"type":"renamed","title":"New"}"#,
];

fn read(text: &&str) -> Event {
    let event: Event = from_str(text).unwrap();
    assert_eq!(json!(event), from_str::<Value>(text).unwrap());
    event
}

fn replay(after_creation: &[&str], file: Option<Vec<u8>>) -> Option<Value> {
    let first = if file.is_some() {
        r#"{"type":"opened","title":"File"}"#
    } else {
        CREATED
    };
    let events: Vec<Event> = [first].iter().chain(after_creation).map(read).collect();
    Some(json!(
        Document::replay(&events, file)
            .ok()?
            .view("id", Default::default())
    ))
}

#[test]
fn the_first_releases_events_are_read_and_written_alike() {
    let view = replay(&COUNTED, None).unwrap();
    assert_eq!((&view["seq"], &view["title"]), (&json!(16), &json!("New")));
    assert_eq!(view["setup"], json!(["B2", "D4"]));
    assert_eq!(view["moves"], json!(["C3", "pass", "pass", "pass", "pass"]));
    assert_eq!(view["result"]["text"], "B+22.5");

    let resigned = replay(&[r#"{"type":"resigned","by":"black"}"#], None).unwrap();
    assert_eq!(resigned["result"]["text"], "W+R");
    let void = replay(
        &[COUNTED[2], r#"{"type":"moved","at":"C3","then":"void"}"#],
        None,
    )
    .unwrap();
    assert_eq!(void["result"]["text"], "Void");
    assert_eq!(
        replay(&[], Some("(;SZ[9])".into())).unwrap()["title"],
        "File"
    );
}

#[test]
fn impossible_events_are_an_error_and_no_panic() {
    for event in [
        r#"{"type":"moved","at":"Z99"}"#,
        r#"{"type":"undone","moves":3}"#,
        r#"{"type":"resumed"}"#,
        CREATED,
    ] {
        assert_eq!(replay(&[COUNTED[2], event], None), None, "{event}");
    }
    assert!(Document::replay(&[], None).is_err());
}

const ONLINE: [&str; 13] = [
    r#"{"type":"created","title":"Old","settings":{"board":"5","rules":"chinese","komi":7.5,
        "handicap":0,"setup":[],"black":{"type":"person"},"white":{"type":"person"},
        "date":"2026-12-25","aids":true,
        "clock":{"main":0,"overtime":{"type":"byo-yomi","period":30000,"periods":3}},
        "online":{"challenger":{"id":"host","handle":"1","name":"One","rank":"1d"},"colour":null,
        "by_rank":true,"listed":true}}}"#,
    r#"{"type":"joined","handicap":1,"komi":0.5,"setup":[],"pairing":{"joiner_plays":"black",
        "at":10,"joiner":{"id":"guest:2","handle":"2","name":"Two","rank":"9k"}}}"#,
    r#"{"type":"timed","at":20,"event":{"type":"moved","at":"C3"}}"#,
    r#"{"type":"timed","at":30,"event":{"type":"moved","at":"B2"}}"#,
    r#"{"type":"undo-asked","by":"white"}"#,
    r#"{"type":"undo-declined"}"#,
    r#"{"type":"said","by":{"id":"host","handle":"1","name":"One","rank":"1d"},"text":"Hello"}"#,
    r#"{"type":"struck","seq":7}"#,
    r#"{"type":"timed","at":92031,"clock":["black",{"main":0,"period":0,"repeats":0,"lag":0}],
        "event":{"type":"ended","result":"W+T"}}"#,
    r#"{"type":"rematch-asked","by":"black"}"#,
    r#"{"type":"rematch-declined"}"#,
    r#"{"type":"rematched","game":"next"}"#,
    r#"{"type":"left","by":"white"}"#,
];

#[test]
fn the_first_releases_online_events_are_read_and_written_alike() {
    let document = Document::replay(&ONLINE.each_ref().map(read), None).unwrap();
    let view = json!(document.view("id", Default::default()));
    assert_eq!(view["players"]["black"]["name"], "Two");
    assert_eq!(
        (&view["result"]["text"], &view["komi"]),
        (&json!("W+T"), &json!(0.5))
    );
    assert_eq!(view["clock"]["faces"]["white"]["periods"], 3);
    assert_eq!(
        (&view["online"]["chat"], &view["online"]["rematch"]),
        (&json!([]), &json!("next"))
    );
}
