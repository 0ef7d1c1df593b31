use std::ops::ControlFlow;

use super::{Likeness::*, *};

/// Forty moves that capture nothing, each point written by `name`.
fn moves(name: impl Fn(char, char) -> String) -> String {
    let point = |turn: u8| {
        name(
            (b'a' + turn / 2 % 10) as char,
            (b'c' + turn / 20 + turn % 2 * 9) as char,
        )
    };
    let node = |turn: u8| format!(";{}[{}]", ["W", "B"][usize::from(turn % 2)], point(turn));
    (0..40).map(node).collect()
}

fn entry(file: &str) -> Catalogued {
    Arrival::open("", file.into()).unwrap().entry
}

fn likeness(new: &str, kept: &str) -> Option<Likeness> {
    entry(new)
        .closest(&[entry(kept)])
        .map(|(likeness, _)| likeness)
}

#[test]
fn a_game_is_known_however_it_is_saved_and_nothing_that_it_adds_is_lost() {
    let (plain, flipped) = (
        moves(|x, y| format!("{x}{y}")),
        moves(|x, y| format!("{y}{x}")),
    );
    let head = "PB[Heron]PW[Crane]DT[2020-05-03]RE[B+R]";
    let kept = format!("(;{head}AB[pp][qo]{plain};W[ss]C[Too  late.])");
    for (expected, new) in [
        (
            Some(Identical),
            format!("(;FF[4]AP[Other]AB[pp][qo]\n{head}{plain};W[ss]C[Too  late.])"),
        ),
        (
            Some(Equivalent),
            format!("(;{head}XY[1];B[qo];B[pp]{plain};W[ss]BL[3]C[Too\nlate.];B[];W[])"),
        ),
        (
            Some(Equivalent),
            format!("(;PB[heron (3d)]PW[鶴]DT[2020/05]AB[pp][oq]{flipped};W[ss])"),
        ),
        (
            Some(Version),
            format!("(;{head}AB[pp][qo]{plain};W[ss]C[Just in time.])"),
        ),
        (
            Some(Version),
            format!("(;{head}AB[pp][qo]{plain}(;W[ss]C[Too late.])(;W[sr]))"),
        ),
        (
            Some(Version),
            format!("(;{head}AB[pp][qo]{plain};W[ss]C[Too late.]TR[ss])"),
        ),
        (None, format!("(;{head}AB[pp][qo]{plain};W[sr])")),
        (None, format!("(;PB[Egret]AB[pp][qo]{plain};W[ss])")),
        (None, format!("(;DT[2021]AB[pp][qo]{plain};W[ss])")),
    ] {
        assert_eq!(likeness(&new, &kept), expected, "{new}");
    }
    assert_eq!(
        likeness(&format!("(;{head}{plain})"), &format!("(;{plain})")),
        Some(Version)
    );
}

#[test]
fn short_games_and_problems_are_one_only_if_everything_agrees() {
    let different = [
        "(;SZ[9])",
        "(;SZ[13])",
        "(;SZ[9]PB[Heron])",
        "(;SZ[9]PB[Heron]RO[2])",
        "(;SZ[9]DT[2020])",
        "(;SZ[9]KM[7])",
        "(;SZ[9];B[ee])",
        "(;SZ[9];B[ee];W[])",
        "(;SZ[9]AB[aa]AW[ba])",
        "(;SZ[9]AB[aa]AW[ba]PL[W])",
        "(;SZ[9]AB[ii]AW[hi])",
        "(;SZ[9]AB[aa]AW[ba]C[Black to live])",
        "(;SZ[9]AB[aa]AW[ba](;B[ab])(;B[bb]))",
        "(;SZ[9]AB[aa]AW[ba](;B[ab])(;B[cc]))",
    ];
    for (index, one) in different.iter().enumerate() {
        for other in &different[..index] {
            assert_eq!(
                likeness(one, other).or(likeness(other, one)),
                None,
                "{one} {other}"
            );
        }
    }
    let resaved = likeness(
        "(;SZ[9]KM[0.0]ST[2];AW[ba]AB[ab:ac])",
        "(;SZ[9]AB[ac][ab]AW[ba])",
    );
    assert_eq!(resaved, Some(Equivalent));
}

#[test]
fn marks_are_the_same_in_every_release() {
    let file = format!("(;PB[Ōtake]C[Hm.]{})", moves(|x, y| format!("{x}{y}")));
    let marks = [entry(&file).marks, entry("(;SZ[9]DT[2020];B[ee])").marks];
    assert_eq!(
        marks.map(|m| [m.fingerprint, m.notes, m.digest]),
        [
            [
                -6539804283076519450,
                6115948206951500586,
                -5120195340934567489
            ],
            [-2951496645434385929, 0, -6203715472797686698]
        ]
    );
}

#[test]
fn each_game_of_a_collection_is_found_and_named_and_a_bad_one_is_passed() {
    let files = [
        ("club/one.sgf", "(;SZ[9];B[ee])"),
        (
            "club/all.sgf",
            "(;SZ[9];B[aa])(;SZ[9];B[ss])(;SZ[9]PB[A]PW[B])",
        ),
        ("notes.txt", "tea"),
    ]
    .map(|(name, text)| (name.to_owned(), text.as_bytes().to_vec()));
    let mut found = Vec::new();
    let _ = find_games(&files, |Found { name, game, .. }| {
        found.push(format!(
            "{name}: {}",
            game.map_or("-".into(), |game| game.entry.summary.title)
        ));
        ControlFlow::Continue(())
    });
    let expected = [
        "club/one.sgf: one",
        "club/all.sgf #1: all 1",
        "club/all.sgf #2: -",
        "club/all.sgf #3: A vs B",
        "notes.txt: -",
    ];
    assert_eq!(found, expected);
    assert!(!holds_many(&files[0].1) && holds_many(&files[1].1));
}

#[test]
fn exported_files_have_readable_names_that_never_clash() {
    let mut names = FileNames::default();
    let files = [
        "(;PB[Heron]PW[鶴]DT[2020-05-03])",
        "(;GN[../a:b])",
        "(;GN[A B])",
        "(;GN[COM1])",
    ];
    assert_eq!(
        files.map(|file| names.give(&entry(file).summary)),
        [
            "2020-05-03-Heron-vs-鶴.sgf",
            "a-b.sgf",
            "A-B_2.sgf",
            "COM1_1.sgf"
        ]
    );
}
