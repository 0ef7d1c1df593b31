//! `ranka info`, `ranka influence` and `ranka board`, tested through the real binary.

mod board;
mod influence;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

fn info(arguments: &[&str], input: &str) -> (i32, String, String) {
    ranka(&[&["info"], arguments].concat(), input)
}

/// The exit code, standard output and standard error.
fn ranka(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_ranka"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn json_describes_a_record_from_standard_input() {
    let (code, output, errors) = info(&["-", "--json"], "(;SZ[3:2]PB[heron];B[aa];W[];B[cb");
    let warning =
        "line 1, column 34: the file ends before the game does; it was read up to the cut";
    let expected = json!({
        "board": "3x2", "points": 6,
        "width": 3, "height": 2, "komi": null, "handicap": 0, "rules": null, "result": null,
        "black": "heron", "white": "", "moves": 2, "rows": ["X..", "..."], "warnings": [warning],
    });
    assert_eq!(
        (code, serde_json::from_str::<Value>(&output).unwrap()),
        (0, expected)
    );
    assert_eq!(errors, format!("warning: standard input: {warning}\n"));
}

#[test]
fn text_shows_the_facts_and_the_board_without_control_characters() {
    let (code, output, _) = info(&["-"], "(;SZ[2]KM[0.5]PW[wr\u{1B}en]WR[3k];B[ba])");
    let expected = "White     wr en (3k)\nBoard     2x2\nKomi      0.5\nMoves     1\n\n   A B\n 2 . X\n 1 . .\n";
    assert_eq!((code, output.as_str()), (0, expected));
}

#[test]
fn a_refusal_is_one_line_with_the_file_the_place_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (broken, missing) = (
        folder.path().join("broken.sgf"),
        folder.path().join("missing.sgf"),
    );
    std::fs::write(&broken, "(;SZ[9]\n;B[pd])").unwrap();
    for (path, cause) in [
        (
            broken.as_path(),
            "line 2, column 1: the move B[pd] is not on this 9x9 board",
        ),
        (folder.path(), "this is a folder"),
        (missing.as_path(), "os error 2"),
    ] {
        let path = path.to_str().unwrap();
        let (code, output, errors) = info(&[path, "--json"], "");
        assert_eq!((code, output.as_str(), errors.lines().count()), (1, "", 1));
        assert!(errors.contains(path) && errors.contains(cause), "{errors}");
    }
    assert_eq!(info(&[], "").0, 2);
}
