//! `ranka influence`.

use serde_json::{Value, json};

use crate::ranka;

fn values(record: &str, more: &[&str]) -> Value {
    let (code, output, errors) = ranka(&[&["influence", "-", "--json"], more].concat(), record);
    assert_eq!(code, 0, "{errors}");
    serde_json::from_str::<Value>(&output).unwrap()["values"].take()
}

#[test]
fn it_prints_the_values_under_their_coordinates() {
    let (code, output, _) = ranka(&["influence", "-"], "(;SZ[3:2];B[aa];W[cb])");
    let expected = "      A     B     C\n 2  256X   96   -64\n 1   96   -64  -256O\n";
    assert_eq!((code, output.as_str()), (0, expected));
}

#[test]
fn a_move_number_picks_a_position_of_the_main_line() {
    let record = "(;SZ[3:2]AB[ba]W[aa];B[];B[ab];AE[ba])";
    let after = |number| values(record, &["--move", number]);
    assert_eq!(after("0"), json!([128, 256, 128, 64, 128, 64]));
    assert_eq!(after("1"), json!([-256, 128, 128, -64, 96, 64]));
    assert_eq!(after("2"), after("1"));
    assert_eq!(after("3"), json!([256, 256, 160, 256, 256, 128]));
    assert_eq!(values(record, &[]), json!([128, 64, 32, 256, 128, 64]));

    let (code, output, errors) = ranka(&["influence", "-", "--move", "4"], record);
    assert_eq!((code, output.as_str()), (1, ""));
    assert!(
        errors.contains("standard input: there is no move 4"),
        "{errors}"
    );
    assert_eq!(ranka(&["influence", "-", "--move", "last"], "").0, 2);
}
