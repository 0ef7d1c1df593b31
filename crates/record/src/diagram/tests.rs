use ranka_rules::{Board, Colour, Move, RuleSet, Turn};

use super::figure::{Fate, Sign};
use super::*;
use crate::{NodeId, Record};

/// Black takes a ko at B4 by playing C4, and White stands ready to take it back.
const KO: &str = "SZ[5]AB[ba][ab][bc]AW[ca][db][cc][bb]";

fn record(sgf: &str) -> Record {
    crate::read(sgf.as_bytes()).unwrap().record
}

fn bare(crop: &str, record: &Record) -> Options {
    Options {
        crop: Crop::parse(crop, record.board()).unwrap(),
        coordinates: false,
        ..Options::default()
    }
}

fn all_moves(sgf: &str, crop: &str) -> Diagram {
    let record = record(sgf);
    Diagram::moves(
        record.root(),
        1..=record.turns().count(),
        &bare(crop, &record),
    )
    .unwrap()
}

#[test]
fn a_move_where_an_unnumbered_stone_stood_gives_it_a_free_letter() {
    let moves = ";B[cb];W[ee];B[de];W[bb];B[ed];W[];B[cb];W[];B[ae];W[bb]";
    let diagram = all_moves(&format!("(;{KO}{moves}LB[ad:A])"), "whole");
    assert_eq!(diagram.notes(), ["4, 10 at b", "6, 8 pass", "7 at 1"]);
    assert!(diagram.to_text().contains("|  X Ob  1  O  . |"));

    let marked = |marks| all_moves(&format!("(;{KO};B[cb];W[bb]{marks})"), "whole").notes();
    assert_eq!(marked("TR[bb]"), ["2 at the triangle"]);
    assert_eq!(marked("TR[bb][ca]"), ["2 at B4"]);
    assert_eq!(marked("LB[bb:1]"), ["2 at B4"]);
}

#[test]
fn a_range_starts_from_the_position_before_it_along_its_variation() {
    let record = record(&format!("(;{KO};B[cb](;W[ee])(;W[ae];B[bb];B[ea]))"));
    let mut options = bare("whole", &record);
    options.from_one = true;
    let diagram = Diagram::moves(record.node_at(3).unwrap(), 3..=4, &options).unwrap();
    let rows = "| . X O . 2 |\n| X 1 X O . |\n| . X O . . |\n| . . . . . |\n| O . . . . |";
    let border = "+-----------+";
    assert_eq!(
        diagram.to_text(),
        format!("Moves 3-4\n{border}\n{rows}\n{border}\nBlack plays 1, 2.\n")
    );

    let refused = |first, last| Diagram::moves(record.root(), first..=last, &options).unwrap_err();
    assert_eq!(
        refused(1, 3),
        Error::NoSuchMove {
            number: 3,
            moves: 2
        }
    );
    assert_eq!(
        refused(0, 1),
        Error::NoSuchMove {
            number: 0,
            moves: 2
        }
    );
    assert_eq!(refused(2, 1), Error::NoMoves);
}

#[test]
fn crops_keep_near_edges_and_note_moves_beyond_them() {
    let window = |sgf, crop| {
        let window = all_moves(sgf, crop).window;
        (window.columns, window.rows)
    };
    assert_eq!(window("(;AB[pd];W[qf])", "auto"), (13..=18, 0..=7));
    assert_eq!(window("(;AB[pd];W[jj])", "moves"), (7..=11, 7..=11));
    assert_eq!(window("(;SZ[4:7];W[aa])", "bottom-right"), (1..=3, 3..=6));
    assert_eq!(window("(;SZ[9];W[])", "auto"), (0..=8, 0..=8));
    assert_eq!(
        all_moves("(;;B[pd];W[dp];B[dd])", "top-right").notes(),
        ["2, 3 elsewhere"]
    );
}

#[test]
fn a_long_run_in_a_note_is_given_by_its_ends() {
    let diagram = all_moves("(;;B[aa];W[ss];B[ba];W[ca];B[da];W[ea];B[sr])", "bottom");
    assert_eq!(diagram.notes(), ["1, 3-6 elsewhere"]);
}

#[test]
fn setup_among_the_moves_is_shown_and_noted() {
    let diagram = all_moves("(;SZ[3];B[aa];AW[cc];W[bb])", "whole");
    assert_eq!(diagram.notes(), ["1 followed by setup stones"]);
    assert!(diagram.to_text().contains("| . . O |"));
}

#[test]
fn a_records_words_stay_words() {
    let record = record("(;SZ[5]PB[<i>&]C[</style><b>\u{1b}]LB[aa:<a\">][bb:劫][cc:X][dd:\u{7}])");
    let printout = Printout::game(record.root(), 50, &Options::default()).unwrap();
    let (html, text) = (printout.to_html(), printout.to_text());
    for wanted in [
        "&lt;i&gt;&amp; (Black) vs White",
        "&lt;/style&gt;&lt;b&gt;",
        "&lt;a&quot;&gt;</text>",
        ">劫</text>",
    ] {
        assert!(html.contains(wanted), "{wanted}");
    }
    assert!(!(html + &text).contains(['\u{1b}', '\u{7}']));
    assert!(
        text.contains("4 |   .  劫   .   .   . | 4\n3 |   .   .  .X "),
        "{text}"
    );
}

#[test]
fn figures_end_at_setup_and_at_markup_that_a_comment_explains() {
    let sgf = "(;SZ[9];B[aa]CR[aa]C[Odd.];W[bb]LB[ee:A]C[A is big.];B[cc];AB[ii];W[dd];B[ff];W[gg];C[End.];B[hh])";
    let printout = Printout::game(record(sgf).root(), 3, &Options::default()).unwrap();
    let captions: Vec<_> = printout.figures().map(Diagram::caption).collect();
    assert_eq!(captions, ["Moves 1-2", "Move 3", "Moves 4-6", "Move 7"]);
    assert!(printout.to_text().contains("White 6: End."));
    assert!(!printout.without_comments().to_html().contains("End."));
}

#[test]
fn too_much_is_refused() {
    let record = record(&format!("(;SZ[2]{})", ";B[];W[]".repeat(1001)));
    let options = Options::default();
    assert_eq!(
        Diagram::moves(record.root(), 1..=2001, &options).unwrap_err(),
        Error::TooManyMoves
    );
    assert_eq!(
        Printout::game(record.root(), 4, &options).unwrap_err(),
        Error::TooManyFigures(500)
    );
    let large = self::record(&format!("(;SZ[52]{})", ";B[];W[]".repeat(40)));
    assert_eq!(
        Printout::game(large.root(), 1, &options).unwrap_err(),
        Error::TooManyFigures(66)
    );
}

#[test]
fn every_move_of_a_random_game_can_be_read_back_from_its_diagram() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let board = Board::grid(random.usize(2..7), random.usize(2..7)).unwrap();
        let (mut record, mut node) = (Record::new(board.clone()).unwrap(), NodeId::ROOT);
        for colour in Colour::BOTH.into_iter().cycle().take(60) {
            let game = record.game_at(node, RuleSet::Japanese.rules());
            let empty = board
                .points()
                .filter(|&point| game.position().stone(point).is_none());
            let played = random
                .choice(empty.collect::<Vec<_>>())
                .map_or(Move::Pass, Move::Place);
            node = record.add_move(node, Turn { colour, played });
        }
        let first = random.usize(1..=60);
        let diagram = Diagram::moves(record.root(), first..=60, &Options::default()).unwrap();
        for (number, turn) in (1..).zip(record.turns()).skip(first - 1) {
            let note = diagram
                .notes
                .iter()
                .find(|note| note.moves.contains(&(number, turn.colour)));
            let sign = match note.map(|note| &note.fate) {
                None => Some(Sign::Number(number)),
                Some(Fate::At(cell)) => cell.sign.clone(),
                Some(Fate::Words(words)) => {
                    assert_eq!(
                        words.trim_start_matches("at "),
                        board.move_name(turn.played)
                    );
                    continue;
                }
            };
            let bearers: Vec<_> = board
                .points()
                .filter(|at| diagram.cells[at.index()].sign == sign)
                .collect();
            assert_eq!(bearers, [turn.played.point().unwrap()]);
        }
    }
}
