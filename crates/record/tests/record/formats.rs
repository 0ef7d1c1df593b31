use encoding_rs::{EUC_KR, GBK, SHIFT_JIS};
use ranka_record::{ErrorKind, Record, games, read};

use crate::{moves, reading, record, warnings};

pub const GIB: &str = include_str!("fixtures/handicap.gib");
pub const NGF: &str = include_str!("fixtures/even.ngf");
pub const RELAY_NGF: &str = include_str!("fixtures/relay.ngf");
pub const UGF: &str = include_str!("fixtures/figures.ugf");
pub const UGI: &str = include_str!("fixtures/review.ugi");
const ALL: [&str; 5] = [GIB, NGF, RELAY_NGF, UGF, UGI];

/// The record as SGF on one line, from its size on.
fn sgf(file: impl AsRef<[u8]>) -> String {
    let text = record(file).to_sgf().replace('\n', "");
    text[text.find("SZ[").unwrap()..].to_owned()
}

fn information(file: &str, name: &str) -> String {
    record(file).information(name).unwrap_or_default()
}

#[test]
fn gib_gives_its_information_handicap_and_passes() {
    assert_eq!(
        sgf(GIB),
        "SZ[19]PB[heron (the second)]BR[1d]PW[굴뚝새]WR[4d]KM[0.5]RE[W+3.5]DT[2021-03-09]\
         GN[Club night]PC[Tygem Baduk]GC[Two lines,with a comma]TM[600]OT[3x30 byo-yomi]\
         HA[3]AB[dd][pd][dp]C[대국을 시작합니다];W[pp];B[nq];W[];B[qn];W[as])"
    );
    assert_eq!(warnings(&reading(GIB)), "");
}

#[test]
fn gib_with_only_lists_gives_the_same_facts() {
    let file = "\\HS\n\\[GAMEINFOMAIN=LINE:13\\]\n\\[WUSERINFO=WID:w1,WLV:17,WNICK:wren\\]\n\
                \\[BUSERINFO=BID:heron,BLV:18\\]\n\
                \\[GAMETAG=S0,D0,G65,W8,Z0,T20-3-600,\tC2025:01:18:16:38\\]\n\\HE\n\\GS\nSKI 0 2\n\\GE";
    assert_eq!(
        sgf(file),
        "SZ[13]PB[heron]BR[1d]PW[wren]WR[1k]KM[6.5]RE[W+T]DT[2025-01-18]TM[600]\
         OT[3x20 byo-yomi];B[])"
    );
    let reverse = reading(file.replace("D0,G65", "D55,G0"));
    assert_eq!(reverse.record.komi(), Some(-5.5));
    assert!(warnings(&reverse).contains("reverse komi"));
}

#[test]
fn ngf_gives_its_information_corners_and_passes() {
    assert_eq!(
        sgf(NGF),
        "SZ[19]GN[Friendly match]PB[heron]BR[3k*]PW[Wren S.D.]WR[9p]KM[6.5]DT[2019-02-03]\
         PC[www.cyberoro.com]RE[B+T];B[qd];W[dp];B[];W[as];B[sa])"
    );
    let handicap = sgf(NGF.replace("0\n0\n6\n", "3\n0\n0\n"));
    assert!(handicap.contains("KM[0]") && handicap.contains("HA[3]AB[dd][pd][dp]"));
    assert_eq!(
        sgf(RELAY_NGF),
        "SZ[19]GN[围棋联赛第一轮]PB[李大山]BR[五段]PW[王小明]WR[初段]KM[7.5]DT[2007-04-02]\
         ;B[qd];W[dd]C[黑棋中盘胜，白棋认输])"
    );
}

#[test]
fn a_double_spaced_ngf_keeps_its_header() {
    for file in [NGF, RELAY_NGF] {
        for ending in ["\n\n", "\r\n\r\n"] {
            assert_eq!(sgf(file.replace('\n', ending)), sgf(file));
        }
    }
}

#[test]
fn an_ngf_header_is_not_found_again_in_its_own_numbers() {
    let file = NGF.replace("0\n0\n6\n", "3\n0\n0\n") + &"PMAGWAAAA\n".repeat(9);
    assert_eq!(games(file.as_bytes()).count(), 1);
}

#[test]
fn results_are_understood_in_the_servers_languages() {
    for (sentence, result) in [
        (
            "Black wins by 16.5 points! >> White(66):Black(89)",
            "B+16.5",
        ),
        ("White wins by 0,5!", "W+0.5"),
        ("\u{1B}[32mBlack wins by 34win\u{1B}[0m", "B+34"),
        ("White wins by resi!", "W+R"),
        ("흑 불계승", "B+R"),
        ("백 3집반승", "W+3.5"),
        ("白超时负", "B+T"),
        ("黒中押し勝ち", "B+R"),
        ("黑胜3/4子", "黑胜3/4子"),
        ("Progressing!", ""),
    ] {
        let file = NGF.replace("White loses on time", sentence);
        assert_eq!(information(&file, "RE"), result);
    }
    for (winner, result) in [
        ("B,1,50", "B+1.5"),
        ("W,F2", "W+F"),
        ("D,", "0"),
        ("N1,E", "Void"),
    ] {
        assert_eq!(information(&UGF.replace("W,C", winner), "RE"), result);
    }
}

#[test]
fn ugf_gives_times_comments_labels_and_figures() {
    assert_eq!(
        sgf(UGF),
        "SZ[9]PB[山田]BR[2k?]PW[井村]WR[9d]HA[2]KM[-0.5]RU[Japanese]RE[W+R]\
         DT[2004-05-31,2004-06-01]EV[3rd, Club Cup, Final]PC[表参道]TM[600]AB[gc][cg]\
         (;W[cc]WL[595]\
         (;B[gg]BL[580]LB[ee:a\\:1]C[Black takes the corner.];W[]WL[588];B[ed]BL[579])\
         (;B[ee]N[Another way];W[gg]C[[Also\\] possible.]))\
         (;AW[ai]AE[gc][cg];B[ah]N[A shape]))"
    );
    let from_the_top = record(UGF.replace("=IGS", "=JPN"));
    assert_eq!(moves(&from_the_top), "W C3, B G7, W pass, B E4");
}

#[test]
fn a_review_adds_variations_and_never_lengthens_the_game() {
    assert_eq!(
        sgf(UGI),
        "SZ[9]PB[heron]BR[2k]PW[wren]WR[1k]KM[6.5]RE[B+2.5]C[wren 1k: Hello];B[cg]\
         (;W[gc])(;W[ee]C[wren 1k: Bolder])(;W[gc];B[cc]))"
    );
}

#[test]
fn legacy_charsets_are_read() {
    for (file, encoding) in [(GIB, EUC_KR), (RELAY_NGF, GBK), (UGF, SHIFT_JIS)] {
        assert_eq!(sgf(encoding.encode(file).0), sgf(file));
    }
}

#[test]
fn files_read_the_same_as_people_save_them() {
    for file in ALL {
        for mark in ["\u{FEFF}", ""] {
            let utf16 = format!("{mark}{file}");
            let utf16 = utf16.encode_utf16().flat_map(u16::to_le_bytes);
            assert_eq!(sgf(utf16.collect::<Vec<_>>()), sgf(file));
        }
        for saved in [
            format!("\u{FEFF}{file}\0"),
            format!("From: wren (club)\nSubject: our game\n\n{file}"),
            format!("Here it is:\n{file}\n\n"),
            file.replace('\n', "\r\n"),
            file.replace('\n', "\r\r\n"),
            file.replace('\n', "\r"),
            file.replace('\n', " \n\u{A0}\t"),
        ] {
            assert_eq!(sgf(&saved), sgf(file), "{saved:?}");
        }
    }
}

#[test]
fn a_record_quoted_in_a_reply_reads_as_it_was_sent() {
    let quoting_comment = "(;SZ[9]C[He said:\n> tenuki\n\nand lost.]\n;B[ee])\n";
    assert_eq!(warnings(&reading(quoting_comment)), "");
    for file in ALL.into_iter().chain([quoting_comment]) {
        for quote in ["> ", "> > ", ">>"] {
            let lines: String = file.lines().flat_map(|line| [quote, line, "\n"]).collect();
            let reply = format!("Wren wrote:\n{lines}");
            assert_eq!(record(&reply).to_sgf(), record(file).to_sgf(), "{reply}");
            assert!(warnings(&reading(&reply)).contains("'>'"));
        }
    }
}

#[test]
fn a_cut_file_gives_the_moves_before_the_cut_and_a_warning() {
    let turns = |record: &Record| record.turns().collect::<Vec<_>>();
    for (file, first_move, after) in [
        (GIB, "STO", "\\GE"),
        (NGF, "PM", "BBT\n"),
        (UGF, "CG,W1,1", "\n[Figure]"),
    ] {
        let (whole, mut most) = (turns(&record(file)), 0);
        for length in file.find(first_move).unwrap()..file.rfind(after).unwrap() {
            let cut = reading(&file.as_bytes()[..length]);
            let turns = turns(&cut.record);
            assert!(whole.starts_with(&turns) && turns.len() >= most);
            assert!(
                warnings(&cut).contains("up to the cut"),
                "{}",
                &file[..length]
            );
            most = turns.len();
        }
        assert!(most + 1 >= whole.len());
    }
    for (file, at) in [(UGF, "the corner"), (UGF, "EE,B1"), (RELAY_NGF, "[EndTxt]")] {
        let cut = reading(&file[..file.find(at).unwrap()]);
        assert!(warnings(&cut).contains("up to the cut"), "{at}");
    }
}

#[test]
fn joined_files_are_a_collection() {
    for file in ALL {
        let twice = file.repeat(2);
        let games = games(twice.as_bytes()).map(|game| game.unwrap().record.to_sgf());
        assert!(games.eq(vec![record(file).to_sgf(); 2]), "{file}");
        assert!(warnings(&reading(&twice)).contains("more games"));
    }
}

#[test]
fn an_sgf_file_may_quote_another_format() {
    for file in ALL {
        let quoted = file.replace('\\', "\\\\").replace(']', "\\]");
        assert_eq!(
            moves(&record(format!("(;SZ[9]C[\n{quoted}];B[aa])"))),
            "B A9"
        );
    }
    assert_eq!(
        record(GIB.replace("Club night", "(;B[aa])"))
            .turns()
            .count(),
        5
    );
}

#[test]
fn faults_name_their_line() {
    for (file, kind, cause) in [
        (
            GIB.replace("0 18", "0 19"),
            ErrorKind::Malformed,
            "line 21, column 1: \"STO 0 6 2 0 19\"",
        ),
        (
            GIB.replace("0 1 3 &", "0 1 12 &"),
            ErrorKind::Unsupported,
            "line 16, column 1: a handicap of 12",
        ),
        (
            UGI.replace("Size=9", "Size=99"),
            ErrorKind::Unsupported,
            "\"99\" is not a board",
        ),
        (
            "[Header]\nCrypt=9666,X\nqzx\n".into(),
            ErrorKind::Unsupported,
            "encrypted",
        ),
    ] {
        let error = read(file.as_bytes()).unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(error.to_string().contains(cause), "{error}");
    }
    let odd = reading(GIB.replace("REM", "XYZ"));
    assert!(warnings(&odd).starts_with("line 22, column 1: \"XYZ\" was not understood"));
}
