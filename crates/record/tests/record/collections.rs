use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8};
use ranka_record::{ErrorKind, Mark, games, limits, read};

use crate::{moves, reading, record, warnings};

pub const RICH: &str = include_str!("fixtures/rich.sgf");

/// Each game's moves, with `…` if it was cut, or `!` for a bad game.
fn outcomes(file: &str) -> Vec<String> {
    let outcome = |game: Result<_, _>| match game {
        Ok(game) if warnings(&game).contains("up to the cut") => moves(&game.record) + "…",
        Ok(game) => moves(&game.record),
        Err(_) => "!".to_owned(),
    };
    games(file.as_bytes()).map(outcome).collect()
}

/// Stored edits name nodes by these numbers, so they may never change.
#[test]
fn nodes_are_numbered_in_the_order_of_the_file() {
    let numbering = |file: &str| -> Vec<_> {
        let record = record(file);
        let nodes = record.nodes();
        nodes
            .map(|node| node.parent().map_or(0, |parent| parent.id().index()))
            .collect()
    };
    assert_eq!(numbering(RICH), [0, 0, 1, 2, 2, 1]);
    // Empty nodes, nodes whose `;` was missing and moves that were left out all count.
    assert_eq!(
        numbering("(;SZ[9];;B[aa]W[bb](B[cc])(;B[ss];W[dd])())"),
        [0, 0, 1, 2, 3, 3, 5]
    );
    assert_eq!(numbering(crate::formats::UGF), [0, 0, 1, 2, 3, 1, 5, 0, 7]);
    assert_eq!(numbering(crate::formats::UGI), [0, 0, 1, 1, 1, 4]);
}

#[test]
fn a_bad_game_costs_only_itself() {
    let file =
        "(;SZ[9];B[aa])(;SZ[9];B[aa]oops;W[bb](;B[cc]C[ :) ])(;B[dd]))(;GM[3])(;SZ[9];W[ii])";
    assert_eq!(outcomes(file), ["B A9", "!", "!", "W J1"]);
}

#[test]
fn a_cut_game_does_not_swallow_the_next() {
    let file =
        "(;GM[1]SZ[9];B[aa];W[bb]\n(;GM[1]SZ[9];B[cc];W[d\n(;FF[4]SZ[9];B[ee](;W[aa])(;W[]))";
    assert_eq!(outcomes(file), ["B A9, W B8…", "B C7…", "B E5, W A9"]);
    let file = "(;GM[1]SZ[9]PB\n(;GM[1]SZ[9];B[aa])\n(;GM[1]SZ[9];B[bb])";
    assert_eq!(outcomes(file), ["…", "B A9", "B B8"]);
}

#[test]
fn merged_games_stay_variations() {
    let file = "(;GM[1]SZ[9](;GM[1];B[aa])(;GM[1];B[bb])";
    assert_eq!(outcomes(file), ["B A9…"]);
    assert_eq!(outcomes(&format!("{file})")), ["B A9"]);
}

#[test]
fn joined_files_keep_their_own_charsets() {
    let players = [
        ("CA[SJIS]", SHIFT_JIS, "表示の名人"),
        ("", UTF_8, "굴뚝새"),
        ("CA[gb2312]", GBK, "王小明"),
        ("", EUC_KR, "김하늘 초단"),
        ("CA[UTF-8]", UTF_8, "Müller"),
    ];
    let file = players.map(|(label, encoding, name)| {
        let game = format!("(;GM[1]{label}PB[{name}];B[aa])\n");
        encoding.encode(&game).0.into_owned()
    });
    let file = file.concat();
    let names = games(&file).map(|game| game.unwrap().record.information("PB").unwrap());
    assert_eq!(names.collect::<Vec<_>>(), players.map(|(.., name)| name));
}

#[test]
fn a_collection_may_be_larger_than_a_file_that_is_read_whole() {
    let file = [b"(;SZ[9])(;SZ[5])".to_vec(), vec![b' '; limits::FILE_BYTES]].concat();
    assert_eq!(read(&file).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(games(&file).only_first().is_ok());
}

#[test]
fn every_property_and_escape_is_written_as_it_was_read() {
    let reading = reading(RICH);
    assert_eq!(warnings(&reading), "");
    assert_eq!(
        reading.record.to_sgf().replace('\n', ""),
        RICH.replace('\n', "")
    );
    let marks = reading.record.node_at(2).unwrap().marks();
    let labels = marks.iter().filter_map(|mark| match mark {
        Mark::Label(_, text) => Some(text),
        _ => None,
    });
    assert!(labels.eq(["1:2", "]"]));
}

#[test]
fn a_name_that_other_programs_refuse_is_put_in_letters() {
    assert!(
        record("(;SZ[9]X1[a]K_T[b])")
            .to_sgf()
            .contains("XONE[a]KBART[b]")
    );
}
