//! Games on boards that are not flat.

use ranka_game::{Document, Event, board_info, shapes};
use serde_json::{Value, from_str, from_value, json};

use crate::Table;

/// A square pyramid, with a line from its tip to a point in the air.
fn pyramid() -> Value {
    json!({
        "name": "9",
        "positions": [[0., 1., 0.], [1., 0., 0.], [0., 0., 1.], [-1., 0., 0.], [0., 0., -1.], [0., 2., 0.]],
        "faces": [[0, 2, 1], [0, 3, 2], [0, 4, 3], [0, 1, 4], [1, 2, 3, 4]],
        "neighbours": [[1, 2, 3, 4, 5], [0, 2, 4], [0, 1, 3], [0, 2, 4], [0, 1, 3], [0]],
    })
}

fn refusal(request: Value) -> String {
    Table::create(request, true).err().expect("refused").message
}

#[test]
fn a_shape_is_named_in_the_view_the_list_and_the_title() {
    let table = Table::new(json!({ "board": "Cube", "opponent": "engine" }));
    let view = table.view();
    assert_eq!(view.title, "Cube, 386 points, against level 3");
    let globe = Table::new(json!({ "board": "sphere:3" })).view();
    assert_eq!(globe.title, "Globe, 26 points, between two people");
    assert_eq!(table.document.summary().board, "cube:9");
    assert_eq!(view.board, board_info("cube:9").unwrap());
    assert_eq!(
        (view.board.point_names[217].as_str(), view.legal.len()),
        ("217", 386)
    );
}

#[test]
fn only_the_torus_and_the_cylinder_unroll() {
    for shape in shapes().shapes {
        let small = shape
            .sizes
            .iter()
            .find(|size| size.size == shape.small_size)
            .unwrap();
        let surface = board_info(&small.board).unwrap().surface.unwrap();
        assert_eq!(surface.positions.len(), small.points as usize);
        let wraps_down = match shape.kind.as_str() {
            "torus" => Some(true),
            "cylinder" => Some(false),
            _ => None,
        };
        assert_eq!(surface.unrolled.map(|flat| flat.wraps_down), wraps_down);
    }
}

#[test]
fn a_views_surface_starts_another_game_on_the_same_board() {
    for board in [json!("torus:4"), pyramid()] {
        let first = Table::new(json!({ "board": board })).json();
        let second = Table::new(json!({ "board": first["board"]["surface"] })).json();
        assert_eq!(first, second);
    }
}

#[test]
fn a_models_name_makes_it_no_other_board() {
    for name in ["9", "torus:3"] {
        let mut board = pyramid();
        board["name"] = json!(name);
        let table = Table::new(json!({ "board": board }));
        board["unrolled"] = Value::Null;
        assert_eq!(table.json()["board"]["surface"], board);
        assert_eq!(table.document.summary().board, "model");
        assert_eq!(
            table.view().title,
            format!("{name}, 6 points, between two people")
        );
    }
}

#[test]
fn a_broken_surface_is_refused_with_its_cause() {
    let ring: Vec<_> = (0..600).collect();
    for (field, value, cause) in [
        ("faces", json!([[0, 1, 6]]), "polygon 0"),
        ("faces", json!(vec![ring; 100]), "hundreds of corners"),
        ("neighbours", Value::Null, "in pieces"),
        (
            "neighbours",
            json!([[5], [], [], [], [], [0]]),
            "neighbours of point 0",
        ),
        (
            "neighbours",
            json!([[5], [], [], [], [], [0], []]),
            "each position",
        ),
        ("positions", json!(vec![[1e39; 3]; 6]), "not finite"),
        ("name", json!("two\nlines"), "one line"),
    ] {
        let mut board = pyramid();
        board[field] = value;
        let message = refusal(json!({ "board": board }));
        assert!(message.contains(cause), "{cause}: {message}");
    }
    assert!(refusal(json!({ "board": "torus:2" })).contains("torus:N takes"));
}

#[test]
fn a_handicap_is_placed_freely() {
    let fixed = json!({ "board": "cube:3", "handicap": 2, "placement": "fixed" });
    assert!(refusal(fixed).contains("place 2 freely"));
    assert!(refusal(json!({ "board": "cube:3", "handicap": 14 })).contains("up to 13"));
    let mut table = Table::new(json!({ "board": "cube:3", "handicap": 2 }));
    for at in ["0", "25"] {
        let place = json!({ "type": "place", "at": at });
        table.act_as(table.document.people(), place).unwrap();
    }
    let view = table.play("4").json();
    assert_eq!(
        json!([view["setup"], view["first"], view["komi"]]),
        json!([["0", "25"], "white", 0.5])
    );
}

#[test]
fn stones_are_captured_across_the_seam_and_come_back_with_undo() {
    let moves = "1 0 3 10 4 pass 12";
    let mut table = Table::new(json!({ "board": "torus:4" }));
    assert_eq!(table.play(moves).view().nodes[7].removed[0].point, 0);
    table.act("undo").unwrap();
    assert!(!table.view().legal.contains(&0));

    let mut capture_go = Table::new(json!({ "board": "torus:4", "goal": "capture" }));
    assert_eq!(capture_go.play(moves).json()["result"]["text"], "B+");
}

#[test]
fn a_counted_game_opens_from_its_file() {
    let mut table = Table::new(json!({ "board": pyramid(), "komi": 0 }));
    table.play("0 1 3 pass pass").propose("1");
    table.act("accept").unwrap();
    let file = table.document.sgf().unwrap();
    let record = ranka_record::read(&file).unwrap().record;
    assert_eq!(record.marked_dead(), Some(table.points("1")));
    let (opened, _) = Document::open("", file).unwrap();
    let (played, opened) = (table.view(), opened.view("id", Default::default()));
    assert_eq!(played.result.as_ref().unwrap().text, "B+5");
    assert_eq!(
        (opened.board, opened.nodes, opened.result),
        (played.board, played.nodes, played.result)
    );
}

/// Users' databases hold this JSON. It claims a shape's name, as after a change to that shape.
const CREATED: &str = r#"{"type":"created","title":"Old","settings":{"board":"cube:3",
    "rules":"chinese","komi":0.5,"handicap":0,"setup":[],"black":{"type":"person"},
    "white":{"type":"person"},"date":"2026-12-25"},"surface":{"name":"cube:3",
    "positions":[[0.0,0.5,0.0],[1.0,0.0,0.0],[0.0,0.0,1.0],[0.0,2.0,0.0]],
    "polygons":[[0,2,1],[0,3]]}}"#;

#[test]
fn a_stored_game_is_played_on_the_board_that_it_holds() {
    let created: Event = from_str(CREATED).unwrap();
    assert_eq!(json!(created), from_str::<Value>(CREATED).unwrap());
    let moved = |at| from_value(json!({ "type": "moved", "at": at })).unwrap();
    let document = Document::replay(&[created, moved("3"), moved("0")], None).unwrap();
    let view = document.view("id", Default::default());
    assert_eq!(view.board.surface.unwrap().neighbours[0], [1, 2, 3]);
    assert_eq!(view.nodes[2].removed[0].point, 3);

    let broken: Event = from_str(&CREATED.replace("[0,3]", "[0,4]")).unwrap();
    assert!(Document::replay(&[broken], None).is_err());
}
