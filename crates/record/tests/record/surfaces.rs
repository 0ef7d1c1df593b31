//! Games on surfaces. The fixture is format 1, which every later release must read.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

use ranka_record::{ErrorKind, NodeId, Record};
use ranka_rules::{Board, Colour, Game, Point, RuleSet};

use crate::{moves, reading, record, warnings};

fn kite_file() -> String {
    include_str!("fixtures/kite.sgf").replace("\r\n", "\n")
}

fn kite() -> Arc<Board> {
    let positions = vec![
        [0., 1.5, 0.],
        [1., 0., 0.],
        [0., 0., 1.],
        [-1., 0., 0.],
        [0., 0., -1.],
        [0.1, -1. / 3., 1e-6],
        [0., -2., 0.],
    ];
    let polygons = [
        vec![0, 2, 1],
        vec![0, 3, 2],
        vec![0, 4, 3],
        vec![0, 1, 4],
        vec![1, 2, 3, 4],
        vec![1, 5, 6],
        vec![2, 5],
    ];
    Board::surface("Kite [凧]", positions, &polygons).unwrap()
}

const MAIN_LINE: &str = "B 0, W 6, B 5, W pass, B 1, W pass, B 3";

#[test]
fn format_one_is_read_whole() {
    let reading = reading(kite_file());
    assert_eq!(warnings(&reading), "");
    let record = reading.record;
    assert_eq!(record.board(), &kite());
    assert_eq!(moves(&record), MAIN_LINE);
    assert_eq!(record.game().prisoners()[Colour::Black], 2);
    assert_eq!(
        record.end().territory(Colour::Black),
        [2, 4, 6].map(Point::new)
    );
    assert!(record.root().values("ZZ").eq(["kept", "too"]));
    let first = record.root().children().next().unwrap();
    assert!(first.values("LB").eq(["5:tail"]));
    let setup: Vec<_> = first.children().nth(1).unwrap().setup().collect();
    assert_eq!(
        setup,
        [(Point::new(2), Some(Colour::Black)), (Point::new(0), None)]
    );
}

#[test]
fn format_one_is_written_as_it_was_read() {
    assert_eq!(record(kite_file()).to_sgf(), kite_file());
}

#[test]
fn any_positions_and_any_game_come_back_equal() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut number = || {
        let mut any = std::iter::repeat_with(|| f32::from_bits(rng.u32(..)));
        any.find(|number| number.is_finite()).unwrap()
    };
    let positions = (0..200).map(|_| [number(), number(), number()]).collect();
    let band: Vec<_> = (0..198).map(|i| vec![i, i + 1, i + 2]).collect();
    let board = Board::surface(r" 100% \ (;a] ", positions, &band).unwrap();
    let mut game = Game::new(board.clone(), RuleSet::Chinese.rules());
    game.place_handicap(&[Point::new(10), Point::new(199)])
        .unwrap();
    for _ in 0..300 {
        let _ = game.play(board.parse_move(&rng.usize(..200).to_string()).unwrap());
    }
    let back = record(Record::from_game(&game).unwrap().to_sgf());
    assert_eq!((back.board(), back.handicap()), (&board, 2));
    assert!(back.turns().eq(game.turns()));
    assert_eq!(back.game().position(), game.position());
}

#[test]
fn wrapping_at_any_column_changes_nothing() {
    // The header is left alone: no mail program wraps so short a line.
    let file = kite_file().replace('\n', "");
    let (header, rest) = file.split_at(file.find("XAW").unwrap());
    for width in 4..80 {
        let lines = rest.as_bytes().chunks(width);
        let lines: Vec<_> = lines.map(|line| str::from_utf8(line).unwrap()).collect();
        for end in ["\n", "\r\n"] {
            let record = record(format!("{header}{}", lines.join(end)));
            assert_eq!(record.board(), &kite(), "at {width}");
            assert_eq!(moves(&record), MAIN_LINE, "at {width}");
            assert_eq!(record.end().territory(Colour::Black).len(), 3);
        }
    }
}

#[test]
fn an_editor_may_put_its_own_header_on_the_file() {
    let edited = kite_file()
        .replace("GM[361]", "GM[1]")
        .replace("SZ[0]", "SZ[19]");
    assert_eq!(record(edited).to_sgf(), kite_file());
}

#[test]
fn a_flat_record_keeps_private_names_as_they_are() {
    let record = record("(;SZ[9]XV[7];B[aa]XB[3])");
    assert!(record.to_sgf().contains("XV[7];B[aa]XB[3]"));
}

#[test]
fn the_formats_own_names_cannot_be_set() {
    let mut record = Record::new(kite()).unwrap();
    for name in ["XP", "XB", "XTR"] {
        assert!(record.set_property(NodeId::ROOT, name, &["1"]).is_err());
    }
    record.set_property(NodeId::ROOT, "TR", &["1"]).unwrap();
    assert!(record.to_sgf().contains("XTR[1]"));
}

#[test]
fn a_newer_format_is_refused_by_its_number() {
    let error = ranka_record::read(b"(;GM[361]XV[2]XQ[new])").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.message().contains("in format 2"), "{error}");
}

#[test]
fn faults_are_refused_with_their_cause() {
    let many_corners = format!("XF[{}", "0,".repeat(70_000));
    for (whole, broken, cause) in [
        ("XV[1]", "", "XV is missing"),
        ("XV[1]", "XV[one]", "XV[one] is not a format"),
        ("%E5", "%E", "its name (XN)"),
        ("XC[7:7]", "XC[7]", "not two counts"),
        ("XC[7:7]", "XC[7:7][7:7]", "more than one value"),
        ("XC[7:7]", "XC[8:7]", "should have 8 points, and has 7"),
        ("XC[7:7]", "XC[4000000000:7]", "2 to 4096 points"),
        (
            "XC[7:7]",
            "XC[7:4000000000]",
            "4000000000 polygons, and has 7",
        ),
        ("0,1.5,0", "0,NaN,0", "point 0 is not finite"),
        ("0,1.5,0", "0,1e99,0", "point 0 is not finite"),
        ("0,-2,0", "0,-2", "point 6 is not three numbers"),
        ("0,-2,0", "0,-2,0,0", "point 6 is not three numbers"),
        ("0,3,2/", "0,3,7/", "polygon 1 is not"),
        ("0,3,2/", "0,3,3/", "polygon 1 is not"),
        ("0,3,2/", "0,-3,2/", "polygon 1 is not"),
        ("1,5,6/2,5", "5,6/6,5", "in pieces"),
        ("XF[", &many_corners, "65536 in all"),
        (
            "XB[5]",
            "XB[7]",
            "B[7] is not on this board, whose points are 0 to 6",
        ),
        ("XB[5]", "XB[dd]", "B[dd] is not on this board"),
        ("XAB[2]", "XAB[2:3]", "AB[2:3] is not on this board"),
        ("XAE[0]", "XW[70]", "W[70] is not on this board"),
        (";XW[];XB[1]", ";XW[]XB[1]", "two moves"),
    ] {
        let error = ranka_record::read(kite_file().replacen(whole, broken, 1).as_bytes());
        let error = error.expect_err(cause).to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_board_that_would_fill_the_memory_is_not_built() {
    let ring: Vec<_> = (0..600).map(|point| point.to_string()).collect();
    let (positions, polygons) = (
        ["0,0,0"; 600].join("/"),
        vec![ring.join(","); 100].join("/"),
    );
    let file = format!("(;GM[361]XV[1]XN[]XC[600:100]XP[{positions}]XF[{polygons}])");
    assert!(ranka_record::read(file.as_bytes()).is_err());
}

#[test]
fn a_cut_file_gives_the_whole_board_or_an_error() {
    let file = kite_file();
    let board_ends = file.find("2,5]").unwrap() + 4;
    for length in "(;GM[361]".len()..file.len() {
        match ranka_record::read(&file.as_bytes()[..length]) {
            Ok(reading) => assert_eq!(reading.record.board(), &kite()),
            Err(error) => assert!(length < board_ends, "at {length}: {error}"),
        }
    }
}

#[test]
fn gnu_go_refuses_it() {
    let start = |program: &&str| {
        let mut command = Command::new(program);
        command.args(["--mode", "gtp"]).stdin(Stdio::piped());
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()
    };
    let Some(mut gnugo) = ["gnugo", "/usr/games/gnugo"].iter().find_map(start) else {
        return writeln!(std::io::stderr(), "SKIPPED: GNU Go is not installed").unwrap();
    };
    writeln!(
        gnugo.stdin.take().unwrap(),
        "loadsgf tests/record/fixtures/kite.sgf"
    )
    .unwrap();
    let reply = String::from_utf8(gnugo.wait_with_output().unwrap().stdout).unwrap();
    assert!(reply.starts_with("? cannot load"), "{reply}");
}
