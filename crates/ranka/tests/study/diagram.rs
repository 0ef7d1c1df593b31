//! `ranka diagram`, and the route that draws the same for the page.

use std::fs;

use serde_json::{Value, json};

use crate::harness::Server;
use crate::running::{Ran, run};

const KO: &str =
    "(;SZ[5]PB[Heron]AB[ba][ab][bc]AW[ca][db][cc];B[cb](;W[bb]C[Takes.];B[dd];W[];B[cb])(;W[ee]))";

fn draw(flags: &str) -> Ran {
    let args: Vec<_> = ["diagram", "-"]
        .into_iter()
        .chain(flags.split_whitespace())
        .collect();
    run(&args, KO)
}

#[test]
fn positions_ranges_and_variations_come_out_as_text() {
    assert_eq!(
        draw("--move 2 --crop a5:c4").out,
        "After move 2\n    A B C\n  +------\n5 | . X O 5\n4 | X O . 4\n    A B C\n"
    );
    assert!(draw("--move 0").out.starts_with("Starting position\n"));
    assert!(draw("--moves all").out.ends_with("4 pass; 5 at 1\n"));
    let variation = draw("--moves 2- --variation 2:2 --from-one --no-coordinates").out;
    assert!(variation.contains("| . . . . 1 |\n"), "{variation}");
    let whole = draw("--whole --per-figure 3").out;
    for part in [
        "Heron (Black) vs White\n",
        "Moves 1-3",
        "White 2: Takes.",
        "Moves 4-5",
    ] {
        assert!(whole.contains(part), "{whole}");
    }
}

#[test]
fn a_png_has_its_numbers_in_strokes_that_need_no_font() {
    let flags = "--moves 1 --crop C4:C4 --no-coordinates --format";
    assert!(!draw(&format!("{flags} svg")).out.contains("<text"));
    let picture = image::load_from_memory(&draw(&format!("{flags} png --scale 3")).bytes).unwrap();
    assert_eq!((picture.width(), picture.height()), (132, 132));
    let middle = picture.crop_imm(40, 40, 52, 52).to_luma8();
    let white = middle.pixels().filter(|pixel| pixel[0] > 200).count();
    assert!(
        (150..600).contains(&white),
        "{white} pixels of a white 1 on a black stone"
    );
}

#[test]
fn the_extension_chooses_the_format_and_a_game_is_a_picture_a_figure() {
    let folder = tempfile::tempdir().unwrap();
    for (name, written, start) in [
        ("a.txt", "a.txt", &b"Heron"[..]),
        ("a.html", "a.html", b"<!doctype html>"),
        ("a.svg", "a-2.svg", b"<svg"),
        ("a.PNG", "a-1.PNG", b"\x89PNG"),
    ] {
        let path = folder.path().join(name);
        let ran = run(
            &[
                "diagram",
                "-",
                "--per-figure",
                "3",
                "-o",
                path.to_str().unwrap(),
            ],
            KO,
        );
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        assert!(
            fs::read(folder.path().join(written))
                .unwrap()
                .starts_with(start)
        );
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    for (flags, code, cause) in [
        (
            "--move 6",
            1,
            "standard input: there is no move 6: this line has 5",
        ),
        ("--moves 2-9", 1, "there is no move 9"),
        ("--moves 3-2", 2, "such as 1-50"),
        ("--move 1 --whole", 2, "cannot be used with"),
        ("--variation 2:3", 1, "move 2 has 2 choices, not 3"),
        ("--variation 3:2", 1, "no variations for move 3"),
        ("--crop A1:K10", 1, "no part of this board"),
        ("-o a.pdf", 1, "print the .html"),
        ("--per-figure 1 --format svg", 1, "5 figures"),
    ] {
        let ran = draw(flags);
        assert_eq!((ran.code, ran.out.as_str()), (Some(code), ""), "{flags}");
        assert!(ran.err.contains(cause), "{flags}: {}", ran.err);
    }
}

#[test]
fn the_route_draws_records_games_and_surfaces_that_unroll() {
    let (_folder, server) = Server::fresh();
    let (host, visitor) = (server.host(), server.visitor());
    let opened = host.send("POST", "/api/records?name=ko.sgf", KO).json();
    let path = format!("/api/games/{}/diagram", opened["id"].as_str().unwrap());
    let view = visitor
        .get(&format!("{path}?kind=moves&from=2&fromOne=true&style=wood"))
        .json();
    let printed = draw("--moves 2- --from-one --style wood --json").out;
    assert_eq!(view, serde_json::from_str::<Value>(&printed).unwrap());
    assert_eq!(view["figures"][0]["notes"], json!(["3 pass", "4 at a"]));
    visitor
        .get(&format!("{path}?node=99"))
        .is_error(404, "not-found");
    for query in [
        "kind=moves&to=6",
        "kind=game&perFigure=0",
        "crop=middle",
        "from=-1",
    ] {
        visitor
            .get(&format!("{path}?{query}"))
            .is_error(400, "bad-request");
    }

    let played_on = |board: &str| {
        let game = host.create(json!({ "board": board }));
        host.play(&game, 1, "6");
        host.get(&format!("{}/diagram?kind=moves", game.path))
    };
    let text = |board| played_on(board).json()["text"].as_str().unwrap().to_owned();
    assert!(text("torus:5").contains("   0 1 2 3 4\n 0 . . . . . 0\n 5 . 1 . . . 5\n"));
    assert!(text("cylinder:5").contains("   ---------\n 0 . . . . . 0\n"));
    let refused = played_on("cube:3");
    refused.is_error(400, "bad-request");
    assert!(refused.text().contains("does not lie flat"));
}
