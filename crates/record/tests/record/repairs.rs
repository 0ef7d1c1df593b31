use ranka_record::{ErrorKind, read, read_collection};
use ranka_rules::Colour;

use crate::{moves, reading, record, warnings};

#[test]
fn valid_files_draw_no_warning() {
    for text in [
        "(;FF[4]GM[1]SZ[9];B[cc];W[gg])",
        " \r\n( ; SZ [9]\tAB[aa]\n[bb] ;\nB[cc] ( ;W[gg] ) (;W[tt]) )\n\u{1A}",
        "(;SZ[9]C[a ( ; ) [ \\] \\\\];B[cc]C[sad :[];W[gg]C[[])",
        "(;SZ[9]HA[0]KM[]AB[]AP[a]AP[b];B[cc];;W[gg];)",
    ] {
        let reading = reading(text);
        assert_eq!(warnings(&reading), "", "{text}");
        assert_eq!(moves(&reading.record), "B C7, W G3", "{text}");
    }
}

#[test]
fn each_repair_keeps_the_game_and_is_reported() {
    for (text, warning) in [
        (
            "From: a friend (at home) (;-)\n(;SZ[9];B[cc];W[gg])",
            "text before",
        ),
        ("(;SZ[9];B[cc];W[gg])\n//AI\n0,54%", "text after"),
        ("(;SZ[9];B[cc];W[gg]))", "text after"),
        ("(SZ[9];B[cc];W[gg])", "missing ';'"),
        ("(;SZ[9];B[cc](W[gg])(W[aa]))", "missing ';'"),
        ("(;SZ[9];B[cc]W[gg])", "between two moves"),
        ("(;SZ[9];B[cc]B[cc];W[gg])", "B was repeated"),
        (";SZ[9];B[cc];W[gg])", "opening '('"),
        ("(;SZ[9];B[cc;W[gg])", "missing ']'"),
        (
            "(;SiZe[9];Black[cc];White[gg])",
            "shortened to its capitals (3 times)",
        ),
        ("(;sz[9];b[cc];w[gg])", "lower case"),
        ("(;SZ[9];B[cc]],;W[gg])", "stray ','"),
        ("(;PB[x]\\r\\nSZ[9]\\r\\n;B[cc];W[gg])", "line break"),
        ("(;SZ[9x9];B[cc];W[gg])", "read as SZ[9]"),
        ("(;GM[1];SZ[9];B[cc];W[gg])", "moved to the first node"),
        ("(;SZ[9];B[ cc\n];W[GG])", "respelt (2 times)"),
        ("(;SZ[9];B[C7];W[g3])", "respelt"),
        (
            "(;SZ[9]AB[pd];B[cc];W[gg])",
            "AB[pd] is not on this 9x9 board",
        ),
        ("(;SZ[9];B[cc](;W[gg])(;W[pd]))", "in a variation"),
        ("(;SZ[9]HA[0];B[cc];W[gg]\n-- \nregards", "file ends before"),
        ("(;SZ[9];B[cc];W[gg])(;SZ[13];B[aa])", "more games"),
    ] {
        let reading = reading(text);
        assert_eq!(moves(&reading.record), "B C7, W G3", "{text}");
        assert!(
            warnings(&reading).contains(warning),
            "{text}: {}",
            warnings(&reading)
        );
    }
}

#[test]
fn a_bare_closing_bracket_stays_in_its_text() {
    for comment in [
        "otter[2k]",
        "otter [2k]: hello",
        "oops] sorry",
        "see [1] and [2] (both)",
        "a [b]; c [d].",
    ] {
        let reading = reading(format!(
            "(;SZ[9]C[{comment}]PB[heron];B[cc];W[gg]C[{comment}])"
        ));
        assert_eq!(reading.record.root().comment(), Some(comment));
        assert_eq!(reading.record.end().comment(), Some(comment));
        assert_eq!(reading.record.player(Colour::Black).unwrap(), "heron");
        assert!(warnings(&reading).contains("kept as text"));
    }
}

#[test]
fn passes_have_many_spellings() {
    let small = record("(;SZ[9];B[];W[tt];B[PASS];W[jj];B[zz];W[ ])");
    assert_eq!(moves(&small), ["B pass, W pass"; 3].join(", "));
    assert_eq!(moves(&record("(;SZ[21];B[tt];W[])")), "B U2, W pass");
    assert_eq!(moves(&record("(;SZ[52];B[Za];W[aZ])")), "B BB52, W A1");
}

#[test]
fn repeated_properties_are_merged() {
    let record = record("(;SZ[3]AB[aa]C[one]AB[cc]C[two])");
    assert_eq!(record.game().position().rows(), ["X..", "...", "..X"]);
    assert_eq!(record.root().comment(), Some("one\ntwo"));
}

#[test]
fn a_file_cut_anywhere_gives_the_moves_before_the_cut() {
    let text = "(;SZ[9]PB[heron];B[cc]C[a \\] b];W[gg](;B[ee];W[])(;B[aa]))";
    let whole: Vec<_> = record(text).turns().collect();
    let ends = ["B[cc]", "W[gg]", "B[ee]", "W[]"].map(|m| text.find(m).unwrap() + m.len());
    for cut in "(;SZ[9]".len()..text.len() {
        let reading = reading(&text[..cut]);
        let kept = ends.iter().filter(|&&end| end <= cut).count();
        assert_eq!(
            reading.record.turns().collect::<Vec<_>>(),
            whole[..kept],
            "cut at {cut}"
        );
        assert!(warnings(&reading).contains("up to the cut"), "cut at {cut}");
    }
}

#[test]
fn faults_without_a_plain_meaning_name_their_place() {
    for (text, expected) in [
        (
            "(;SZ[9]\r\n;B[cc]\r\n;W[pd])",
            "line 3, column 1: the move W[pd] is not on this 9x9 board",
        ),
        (
            "(;PB[青石];B pd;W[aa])",
            "line 1, column 10: expected a property",
        ),
        (
            "(;SZ[9]\r;[cc])",
            "line 2, column 2: a value has no property name",
        ),
        ("(;B[aa][bb])", "line 1, column 2: the move B has 2 points"),
        (
            "(;B[AA:BB])",
            "line 1, column 2: the move B[AA:BB] is not one point",
        ),
        (
            "\n(;GM[3])",
            "line 2, column 2: GM[3] is a game other than Go",
        ),
        (
            "(;SZ[53])",
            "line 1, column 2: SZ[53] is not a board of 2 to 52",
        ),
        ("(;SZ[big])", "line 1, column 2: SZ[big]"),
    ] {
        let error = read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn other_files_are_refused_by_kind() {
    let cases: [(&[u8], _, _); 6] = [
        (b" \n", ErrorKind::NotARecord, "empty"),
        (
            b"call(a[1]); (see above)",
            ErrorKind::NotARecord,
            "not an SGF",
        ),
        (
            b"\x89PNG\0\0\x01(;A[\x02]",
            ErrorKind::NotARecord,
            "not an SGF",
        ),
        (b"PK\x03\x04(;GM[1]", ErrorKind::Malformed, "damaged"),
        (b"Rar!\x1A\x07(;GM[1]", ErrorKind::Unsupported, "unpack"),
        (b"[Header]\nname=x\n", ErrorKind::NotARecord, "not an SGF"),
    ];
    for (bytes, kind, cause) in cases {
        let error = read(bytes).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_collection_gives_each_game_its_own_warnings() {
    let games = read_collection(b"(;SZ[9];B[cc])\n(;SZ[13];W[aa])\n(SZ[5])").unwrap();
    let sizes: Vec<_> = games
        .iter()
        .map(|game| game.record.board().point_count())
        .collect();
    assert_eq!(sizes, [81, 169, 25]);
    assert_eq!(warnings(&games[1]), "");
    assert!(warnings(&games[2]).starts_with("line 3, column 2"));
}

#[test]
fn a_damaged_file_is_refused_or_read_to_something_that_can_be_saved() {
    let sample = "(;SZ[9]KM[6.5]AB[aa:bc]PB[青];B[cc]C[a\\]b\r\n](;W[gg]LB[aa:x])(;W[]TB[ii]))";
    let pieces = b"()[];:\\ \nBWAEaz9\x80\xE9\0";
    let mut random = fastrand::Rng::with_seed(5);
    let mut readable = 0;
    for _ in 0..1500 {
        let mut bytes = sample.as_bytes().to_vec();
        for _ in 0..random.usize(1..5) {
            let (at, piece) = (
                random.usize(..bytes.len()),
                pieces[random.usize(..pieces.len())],
            );
            match random.u8(..3) {
                0 => bytes.insert(at, piece),
                1 => bytes[at] = piece,
                _ => _ = bytes.remove(at),
            }
        }
        if let Ok(first) = read(&bytes) {
            readable += 1;
            let saved = first.record.to_sgf();
            assert_eq!(record(&saved).to_sgf(), saved, "{}", bytes.escape_ascii());
            assert_eq!(
                record(&saved).game().position(),
                first.record.game().position()
            );
        }
    }
    assert!(readable > 500, "only {readable} were read");
}
