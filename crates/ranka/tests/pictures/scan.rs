use serde_json::{Value, json};

use crate::{Desk, Done, blank_wall, photo, scene};

const STONES: &str = "BE5 BD4 WC7 WJ1";

#[test]
fn a_photo_becomes_a_text_board_a_record_and_a_drawing() {
    let desk = Desk::with(&[("board.jpg", &photo(STONES))]);
    let done = desk.run(&[
        "scan",
        "board.jpg",
        "-o",
        "out.sgf",
        "--annotate",
        "out.png",
    ]);
    assert_eq!(done.code, 0, "{}", done.errors);
    assert!(
        done.output.contains("\n 7 . . O . . . . . .\n"),
        "{}",
        done.output
    );
    assert_eq!(
        desk.run(&["info", "out.sgf", "--json"]).json()["rows"],
        json!(scene(STONES).rows())
    );

    let drawing = image::load_from_memory(&desk.read("out.png"))
        .unwrap()
        .into_rgb8();
    let [x, y] = scene(STONES).pixel_of(40);
    assert_eq!(drawing.get_pixel(x as u32, y as u32).0, [255; 3]);
}

#[test]
fn standard_input_gives_json_or_sgf() {
    let desk = Desk::with(&[]);
    let found = Done::of(&mut desk.command(&["scan", "-", "--json"]), &photo(STONES)).json();
    assert_eq!(
        (&found["rows"], &found["size"]),
        (&json!(scene(STONES).rows()), &json!(9))
    );
    assert!(found["doubtful"].is_array());
    let corners: [[f32; 2]; 4] = serde_json::from_value(found["corners"].clone()).unwrap();
    let pairs = corners
        .as_flattened()
        .iter()
        .zip(scene("").corners().concat());
    assert!(
        pairs
            .map(|(found, real)| (found - real).abs())
            .all(|miss| miss < 8.0),
        "{corners:?}"
    );

    let done = Done::of(&mut desk.command(&["scan", "-", "-o", "-"]), &photo(STONES));
    let record = ranka_record::read(done.output.as_bytes()).unwrap().record;
    assert_eq!(record.game().position().rows(), scene(STONES).rows());
}

#[test]
fn the_first_corner_given_is_the_top_left() {
    let mut corners = scene("").corners().map(|[x, y]| format!("{x},{y}"));
    corners.rotate_left(2);
    let desk = Desk::with(&[("board.jpg", &photo(STONES))]);
    let done = desk.run(&[
        "scan",
        "board.jpg",
        "--size",
        "9",
        "--corners",
        &corners.join(" "),
        "--json",
    ]);
    assert_eq!(done.json()["rows"], json!(scene("BE5 BF6 WG3 WA9").rows()));
}

#[test]
fn many_pictures_go_on_past_a_bad_one() {
    let (first, second) = (photo("BE5"), photo("WC3"));
    let desk = Desk::with(&[
        ("a/1.jpg", &first),
        ("cut.jpg", &first[..2000]),
        ("b/1.jpg", &second),
    ]);
    let files = ["scan", "a/1.jpg", "cut.jpg", "b/1.jpg"];
    let done = desk.run(&[&files[..], &["--json", "-o", "out", "--annotate", "out"]].concat());
    assert_eq!(done.code, 1);
    assert!(done.errors.contains("cut.jpg: the file ends") && done.errors.contains("1 of 3"));
    let results = &serde_json::from_str::<Value>(&done.output).unwrap()["pictures"];
    assert_eq!(
        (&results[1]["file"], results[1]["error"].is_string()),
        (&json!("cut.jpg"), true)
    );
    assert_eq!(results[2]["rows"], json!(scene("WC3").rows()));
    for name in ["1.sgf", "1-2.sgf", "1.annotated.png", "1-2.annotated.png"] {
        assert!(desk.has(&format!("out/{name}")), "{name}");
    }

    desk.run(&[&files[..], &["-o", "all.sgf"]].concat());
    assert_eq!(
        String::from_utf8(desk.read("all.sgf"))
            .unwrap()
            .matches("(;")
            .count(),
        2
    );
}

#[test]
fn a_refusal_names_the_file_and_writes_nothing() {
    let heic = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic";
    let desk = Desk::with(&[
        ("wall.jpg", &blank_wall()),
        ("phone.jpg", heic),
        ("in/a.txt", b"text"),
    ]);
    for (file, cause) in [
        ("wall.jpg", "no Go board"),
        ("phone.jpg", "export this one as JPEG"),
        ("in/a.txt", "not a picture"),
        ("in", "ranka watch"),
        ("absent.jpg", "os error 2"),
    ] {
        desk.run(&["scan", file, "-o", "out.sgf", "--json"])
            .is_refusal(&[file, cause]);
        assert!(!desk.has("out.sgf"));
    }
    desk.run(&["scan", "wall.jpg", "-o", "./wall.jpg"])
        .is_refusal(&["the file being read"]);
    desk.run(&["scan", "wall.jpg", "-o", "absent/out.sgf"])
        .is_refusal(&["absent/out.sgf"]);
}

#[test]
fn wrong_usage_is_exit_code_2() {
    for options in [
        &["--size", "53"][..],
        &["--corners", "1,2 3,4 5,6"],
        &["--corners", "1,2 3,4 5,6 7,NaN"],
        &["--json", "-o", "-"],
        &["--annotate", "out.jpg"],
        &["b.jpg", "--annotate", "out.png"],
    ] {
        assert_eq!(
            Desk::with(&[])
                .run(&[&["scan", "a.jpg"], options].concat())
                .code,
            2,
            "{options:?}"
        );
    }
}
