//! The commands on boards that are not flat.

use std::fs;

use crate::{RANKA, json, refusal, run};

/// A ring of eight points. Black has 0 and 3, and White 4 and 6 and a dead stone at 1.
const RING: &str = "(;GM[361]SZ[0]KM[0.5]XV[1]XN[ring]XC[8:1]
    XP[0,0,0/1,0,0/2,0,0/2,1,0/2,2,0/1,2,0/0,2,0/0,1,0]XF[0,1,2,3,4,5,6,7]
    ;XB[0];XW[4];XB[3];XW[1];XB[];XW[6]XTB[1][2]XTW[5])";

fn text(args: &[&str], input: &str) -> String {
    String::from_utf8(run(args, input.as_bytes()).stdout).unwrap()
}

#[test]
fn info_gives_a_surface_as_one_row() {
    let info = json(&["info", "-"], RING);
    let keys = [
        "board", "points", "width", "height", "rows", "moves", "warnings",
    ];
    assert_eq!(
        json!(keys.map(|key| &info[key])),
        json!(["ring", 8, 8, 1, ["XO.XO.O."], 6, []])
    );
    let told = text(&["info", "-"], RING);
    assert!(
        told.contains("ring, 8 points") && told.contains("stones: 1 4 6"),
        "{told}"
    );
}

#[test]
fn score_names_dead_stones_by_index() {
    let count = json(&["score", "-", "--rules", "chinese"], RING);
    assert_eq!(
        (&count["dead"], &count["result"]),
        (&json!(["1"]), &json!("B+0.5"))
    );
}

#[test]
fn influence_is_in_the_order_of_the_points() {
    let values = &json(&["influence", "-", "--move", "1"], RING)["values"];
    assert_eq!(values, &json!([256, 128, 64, 32, 16, 32, 64, 128]));
    let table = text(&["influence", "-", "--move", "1"], RING);
    assert!(table.contains("\n   0  256X  128 "), "{table}");
}

#[test]
fn gtp_starts_on_a_shape_or_a_file_and_loads_a_surface() {
    let replies = text(
        &["gtp", "--board", "cube:3"],
        "play b 25\nplay w 26\nplay w A1\n",
    );
    assert_eq!(replies, "= \n\n? illegal move\n\n? illegal move\n\n");

    let folder = tempfile::tempdir().unwrap();
    let (mesh, record) = (folder.path().join("a.obj"), folder.path().join("a.sgf"));
    fs::write(&mesh, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    fs::write(&record, RING).unwrap();
    let script = format!(
        "ranka-neighbours\nloadsgf {} 2\nplay w 0\nplay w 7\n",
        record.display()
    );
    assert_eq!(
        text(&["gtp", "--board", mesh.to_str().unwrap()], &script),
        "= 0: 1 2\n1: 0 2\n2: 0 1\n\n= \n\n? illegal move\n\n= \n\n"
    );
    for board in ["torus:2", "-"] {
        assert_eq!(refusal(&["gtp", "--board", board]).0, Some(1));
    }
}

#[test]
fn a_match_on_a_surface_is_refereed_recorded_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().to_str().unwrap();
    let engine = |board| format!("\"{RANKA}\" gtp --level 1 --threads 1 --seed 1 --board {board}");
    let torus = engine("torus:4");
    let terms = ["--board", "torus:4", "--games", "2", "--records", records];
    let args = [&["match", &torus, &torus, "--referee", &torus], &terms[..]].concat();
    let report = json(&args, "");
    let first = json(&["info", &format!("{records}/001.sgf")], "");
    assert!(
        first["board"] == "torus:4" && first["result"].is_string(),
        "{first}"
    );
    assert_eq!(json(&args, ""), report);

    // It has the same number of points.
    let (code, message) =
        refusal(&[&["match", &torus, &engine("cylinder:4")], &terms[..]].concat());
    assert!(
        code == Some(1) && message.contains("cylinder:4\" has another board"),
        "{message}"
    );
}
