//! Games told as what a camera would see. A frame is a list of changes to the one before:
//! `bE5` and `wE5` put a stone down, `-E5` lifts one, `hE5` covers a point for that frame, and
//! `~bE5` misreads one for that frame. `|` ends a frame and `.` changes nothing.

use ranka_rules::{Board, Colour, Point};
use ranka_vision::{Correction, CorrectionError, Doubt, Follower, Sight, Transcript};

const SIZE: usize = 9;
/// One frame a move, a brisk video and a slow one.
const PACES: [usize; 3] = [1, 4, 15];

pub fn sight(stone: Option<Colour>, chance: f32) -> Sight {
    let of = |state| {
        if state == stone {
            chance
        } else {
            (1.0 - chance) / 2.0
        }
    };
    Sight {
        empty: of(None),
        black: of(Some(Colour::Black)),
        white: of(Some(Colour::White)),
        hidden: 0.0,
    }
}

pub const HIDDEN: Sight = Sight {
    empty: 0.02,
    black: 0.01,
    white: 0.01,
    hidden: 0.96,
};

fn point(name: &str) -> Point {
    Board::grid(SIZE, SIZE).unwrap().parse_point(name).unwrap()
}

struct Table {
    follower: Follower,
    stones: Vec<Sight>,
    pace: usize,
}

impl Table {
    fn new(pace: usize) -> Table {
        Table {
            follower: Follower::new(SIZE).unwrap(),
            stones: vec![sight(None, 0.995); SIZE * SIZE],
            pace,
        }
    }

    /// Each frame is repeated by the pace, but a misreading lasts for one.
    fn show(&mut self, script: &str) -> &mut Table {
        for frame in script.split('|') {
            let (mut covered, mut misread) = (Vec::new(), Vec::new());
            for word in frame.split_whitespace().filter(|&word| word != ".") {
                let change = word.trim_start_matches('~');
                let index = point(&change[1..]).index();
                let stone = [("b", Colour::Black), ("w", Colour::White)];
                let stone = stone.iter().find(|s| change.starts_with(s.0)).map(|s| s.1);
                match word.as_bytes()[0] {
                    b'h' => covered.push(index),
                    b'~' => misread.push((index, sight(stone, 0.95))),
                    _ => self.stones[index] = sight(stone, 0.995),
                }
            }
            for _ in 0..self.pace {
                let mut sights = self.stones.clone();
                covered.iter().for_each(|&index| sights[index] = HIDDEN);
                misread
                    .drain(..)
                    .for_each(|(index, sight)| sights[index] = sight);
                self.follower.observe(&sights);
            }
        }
        self
    }

    /// As in `+bC3 +bG7 wE5 bpass`, where `+` marks the setup.
    fn record(&self) -> String {
        let (board, Transcript { setup, moves, .. }) =
            (self.follower.board(), self.follower.transcript());
        let letter = |colour: Colour| colour.letter().to_ascii_lowercase();
        let setup = setup
            .iter()
            .map(|&(p, colour)| format!("+{}{}", letter(colour), board.name(p)));
        let moves = moves
            .iter()
            .map(|m| format!("{}{}", letter(m.colour), board.move_name(m.played)));
        setup.chain(moves).collect::<Vec<_>>().join(" ")
    }

    fn doubts(&self) -> Vec<Doubt> {
        let questions = self.follower.transcript().questions.iter();
        questions.map(|question| question.doubt).collect()
    }

    fn answer(&mut self, doubt: Doubt, correction: Correction) {
        let questions = &self.follower.transcript().questions;
        let question = questions
            .iter()
            .find(|question| question.doubt == doubt)
            .unwrap();
        let answer = question.answers.iter().position(|&a| a == correction);
        let answer = answer.unwrap_or_else(|| panic!("{question:?}"));
        self.follower.answer(question.id, answer).unwrap();
    }
}

#[track_caller]
fn check(script: &str, record: &str, doubts: &[Doubt]) {
    for pace in PACES {
        let mut table = Table::new(pace);
        table.show(script).follower.finish();
        assert_eq!(
            (table.record().as_str(), &table.doubts()[..]),
            (record, doubts),
            "pace {pace}"
        );
    }
}

/// Black's next stone at E5 takes D5 in a ko.
const KO: &str = ". | bC5 | wD5 | bD6 | wE6 | bD4 | wE4 | bA1 | wF5";
const BEFORE_KO: &str = "bC5 wD5 bD6 wE6 bD4 wE4 bA1 wF5";
const OPENING: &str = ". | bC3 | wG7 | bC7 | wG3 | bE5 | wE8 | bE2 | wB5";
const OPENED: &str = "bC3 wG7 bC7 wG3 bE5 wE8 bE2 wB5";

#[track_caller]
fn check_after_opening(script: &str, record: &str, doubts: &[Doubt]) {
    check(
        &format!("{OPENING} | {script}"),
        format!("{OPENED} {record}").trim(),
        doubts,
    );
}

#[test]
fn every_kind_of_start() {
    check(". | bE5", "bE5", &[]);
    check(". | wE5 | bC3", "wE5 bC3", &[]);
    check("bC3 bG7 | wE5 | bC7", "+bG7 +bC3 wE5 bC7", &[]);
    check(
        ". | bC3 | bG7 | bC7 | wE5 | bG3",
        "+bC7 +bG7 +bC3 wE5 bG3",
        &[],
    );
    check("bC3 wG7 wA1 | wE5 | bC7", "+wG7 +bC3 +wA1 wE5 bC7", &[]);
    check(
        "bC3 wG7 hG7 | bE5 hG7 | wC7 hG7 | bA1",
        "+wG7 +bC3 bE5 wC7 bA1",
        &[],
    );
    check("bC3 wG7 ~wA1 | bE5 | wC7", "+wG7 +bC3 bE5 wC7", &[]);
}

#[test]
fn an_old_game_is_cleared_away_first() {
    let script = "bC3 wG7 bA1 wA2 bB7 | -C3 -G7 -A1 | -A2 -B7 | . | . | . | bE5 | wC7 | bG3";
    check(script, "bE5 wC7 bG3", &[]);
}

#[test]
fn misreadings_are_no_moves() {
    check_after_opening(
        "~bA9 | bH5 ~wJ1 | ~-H5 ~-C3 | wA2 ~wE5 | bJ9",
        "bH5 wA2 bJ9",
        &[],
    );
}

#[test]
fn a_reader_that_is_never_sure_still_gives_the_order() {
    let mut table = Table::new(1);
    table.stones.fill(sight(None, 0.8));
    table
        .show(OPENING)
        .show("bC2 | wG8 | bD7")
        .follower
        .finish();
    assert_eq!(
        (table.record(), table.doubts()),
        (format!("{OPENED} bC2 wG8 bD7"), vec![])
    );
}

#[test]
fn a_misreading_never_shows_in_the_live_record() {
    let mut table = Table::new(6);
    table.show(OPENING).pace = 1;
    for frame in ["~bA9", ".", "~-B5", ".", "."] {
        assert_eq!(table.show(frame).record(), OPENED);
    }
}

#[test]
fn a_frame_that_is_wrong_all_over_is_ignored() {
    let slipped = "~-C3 ~bD3 ~-G7 ~wH7 ~-C7 ~bD7 ~-G3 ~wH3 ~-E5 ~bF5 ~-E8 ~wF8";
    check_after_opening(&format!("{slipped} | bA1"), "bA1", &[]);
}

#[test]
fn a_stone_is_slid_or_taken_back() {
    check_after_opening("bH5 | -H5 bH4 | wA2", "bH4 wA2", &[]);
    check_after_opening("bH5 | -H5 | bA9 | wA2", "bA9 wA2", &[]);
    check_after_opening("bH5 | wA9 | -A9 | -H5 | bJ1 | wA2", "bJ1 wA2", &[]);
    check(
        &format!("{KO} | bE5 -D5 | -E5 wD5 | . | bJ9 | wJ1"),
        &format!("{BEFORE_KO} bJ9 wJ1"),
        &[],
    );
}

#[test]
fn a_stone_nudged_late_amends_its_own_move() {
    let record = OPENED.replace("C3", "C4") + " bH5 wA2";
    check(
        &format!("{OPENING} | -C3 bC4 | bH5 | wA2"),
        &record,
        &[Doubt::Shifted],
    );
    check_after_opening("-C3 bC4 | bH5 | -C4 bC3 | wA2", "bH5 wA2", &[]);
}

#[test]
fn several_moves_come_between_clear_frames() {
    check_after_opening("wA2 bH5 | bJ9", "bH5 wA2 bJ9", &[]);
    check_after_opening(
        "hH5 | bH5 wA2 bJ9 hH5 hJ9 | wJ1",
        "bH5 wA2 bJ9 wJ1",
        &[Doubt::Order],
    );
    check_after_opening("bH5 hH5 | wA2 hH5 | bJ9 hH5 | wJ1", "bH5 wA2 bJ9 wJ1", &[]);
    // Only one order is legal.
    let script = format!("{KO} | bE5 -D5 wJ9 bD5 | wJ1");
    check(&script, &format!("{BEFORE_KO} bE5 wJ9 bD5 wJ1"), &[]);
}

#[test]
fn a_stone_under_a_sleeve_finds_its_turn_long_after() {
    let later = "wA1 bA3 wA5 bA7 wA9 bC1 wC9 bE4 wE6 bG1 wG9 bJ3";
    let frames: Vec<_> = later
        .split(' ')
        .map(|stone| format!("{stone} hH5"))
        .collect();
    let script = format!("bH5 hH5 | {} | .", frames.join(" | "));
    check_after_opening(&script, &format!("bH5 {later}"), &[]);
}

#[test]
fn a_ko_is_fought_however_the_stones_are_lifted() {
    let record = format!("{BEFORE_KO} bE5 wJ9 bJ8 wD5 bA9 wA8 bE5");
    for script in [
        "bE5 -D5 | wJ9 | bJ8 | wD5 -E5 | bA9 | wA8 | bE5 -D5",
        "bE5 | wJ9 | -D5 | bJ8 | wD5 | -E5 | bA9 | wA8 | bE5",
        "-D5 | bE5 | wJ9 | bJ8 | -E5 | wD5 | bA9 | wA8 | bE5",
        "bE5 | wJ9 | bJ8 | -E5 | bA9 | wA8 | bE5 -D5",
    ] {
        check(&format!("{KO} | {script}"), &record, &[]);
    }
}

#[test]
fn a_snapback_is_three_moves() {
    let start = "wA2 wB2 bA3 bB3 bC2 bC1 wJ9";
    let record = "+wJ9 +bA3 +bB3 +wA2 +wB2 +bC2 +bC1 bA1 wB1 bA1 wE5";
    check(
        &format!("{start} | bA1 | wB1 -A1 | bA1 -B1 -A2 -B2 | wE5"),
        record,
        &[],
    );
    check(
        &format!("{start} | bA1 | wB1 | -B1 | -A2 | -B2 | wE5"),
        record,
        &[],
    );
}

#[test]
fn captured_stones_may_lie_there_until_their_point_is_played() {
    let script = format!("{KO} | bE5 | wJ9 | ~-D5 | bJ8 | wJ1 | bD5 | wA9");
    check(
        &script,
        &format!("{BEFORE_KO} bE5 wJ9 bJ8 wJ1 bD5 wA9"),
        &[],
    );
}

#[test]
fn what_is_not_resolved_is_flagged_and_the_record_goes_on() {
    check_after_opening(
        "bH5 | bJ9 | wA2 | bA9",
        "bH5 wpass bJ9 wA2 bA9",
        &[Doubt::Pass],
    );
    check_after_opening("-C3 | bH5 | wA2", "bH5 wA2", &[Doubt::Missing]);
    let moves = "bJ9 wA2 bJ1 wB1 bH5 wD1 bH2 wD9 bA1 wG5 bA9 wA7 bF1";
    check_after_opening(&moves.replace(' ', " | "), moves, &[Doubt::Illegal]);
}

#[test]
fn counting_and_clearing_leave_the_record_whole() {
    for script in [
        "-C3 -G7 -C7 -G3 -E5 -E8 -E2 -B5 | .",
        "-B5 | -E2 -C3 | -G7 -C7 | -G3 -E5 -E8 | . | bD4 | wF6 | bD6 | wF4 | bA1 | wA2 | bA3",
        "-C3 | -G7 | bA9 bB9 | wJ1 | -E5 bC9 | wJ2 wJ3 | bD9",
    ] {
        check_after_opening(script, "", &[Doubt::Disturbed]);
    }
}

#[test]
fn play_goes_on_after_stones_were_spilt_on_the_board() {
    let moves = "bH5 wA2 bJ9 wJ1 bA9 wD1";
    let script = format!("wA6 wA7 wB7 wB8 | {}", moves.replace(' ', " | "));
    check_after_opening(&script, moves, &[Doubt::Disturbed]);
    check_after_opening("wA6 wA7 wB7 wB8 | . | -A6 -A7 -B7 -B8 | bH5", "bH5", &[]);
}

#[test]
fn an_answer_closes_its_question_for_good() {
    for (answer, record) in [
        (Correction::Keep, "bH5 wpass bJ9 wA2 bA9"),
        (Correction::Remove { number: 9 }, "bJ9 wA2 bA9"),
        (Correction::Remove { number: 11 }, "bH5 wA2 bA9"),
    ] {
        let mut table = Table::new(4);
        table
            .show(OPENING)
            .show("bH5 | bJ9")
            .answer(Doubt::Pass, answer);
        table.show("~-H5 ~-J9 | wA2 | bA9").follower.finish();
        assert_eq!(
            (table.record(), table.doubts()),
            (format!("{OPENED} {record}"), vec![])
        );
    }

    let mut table = Table::new(4);
    table.show(OPENING).show("-C3 bC4 | bH5");
    let (number, point) = (1, point("C3"));
    table.answer(Doubt::Shifted, Correction::Place { number, point });
    table.show("wA2").follower.finish();
    assert_eq!(
        (table.record(), table.doubts()),
        (format!("{OPENED} bH5 wA2"), vec![])
    );
}

#[test]
fn corrections_outlast_what_the_camera_sees() {
    let mut table = Table::new(4);
    table.show(OPENING).show("bH5 | bJ9");
    let (colour, stone) = (Colour::Black, Some(Colour::White));
    for correction in [
        Correction::Place {
            number: 10,
            point: point("J1"),
        },
        Correction::Swap {
            first: 9,
            second: 11,
        },
        Correction::SetUp {
            point: point("A5"),
            stone,
        },
        Correction::Insert {
            number: 1,
            colour: colour.other(),
            point: point("A9"),
        },
    ] {
        table.follower.correct(correction).unwrap();
    }
    table.show("wJ1 | wA2 | bB1").follower.finish();
    assert_eq!(
        table.record(),
        format!("+wA5 wA9 {OPENED} bJ9 wJ1 bH5 wA2 bB1")
    );
    assert_eq!(table.doubts(), []);
}

#[test]
fn a_bad_correction_changes_nothing() {
    use CorrectionError::*;
    let mut table = Table::new(4);
    let before = table
        .show(OPENING)
        .show("bH5 | bJ9")
        .follower
        .transcript()
        .clone();
    let place = |number, point| Correction::Place { number, point };
    for (correction, error) in [
        (Correction::Remove { number: 0 }, NoSuchMove(0)),
        (Correction::Remove { number: 10 }, IsAPass(10)),
        (
            Correction::Swap {
                first: 1,
                second: 12,
            },
            NoSuchMove(12),
        ),
        (place(3, point("G7")), Occupied),
        (place(3, point("C3")), Occupied),
        (place(3, Point::new(81)), NoSuchPoint),
    ] {
        assert_eq!(table.follower.correct(correction), Err(error));
    }
    assert_eq!(table.follower.answer(u32::MAX, 0), Err(NoSuchQuestion));
    assert_eq!(
        table.follower.answer(before.questions[0].id, 9),
        Err(NoSuchAnswer)
    );
    assert!(!table.follower.observe(&[HIDDEN; 4]));
    assert_eq!(table.follower.transcript(), &before);
}

#[test]
fn a_stored_record_is_resumed_with_its_questions() {
    let mut table = Table::new(4);
    let stored = table
        .show(KO)
        .show("bE5 | bJ9")
        .follower
        .transcript()
        .clone();
    table.follower = Follower::resume(SIZE, stored.clone()).unwrap();
    assert_eq!(table.follower.transcript(), &stored);
    // D5 was never lifted, and a move was made while nothing was recording.
    table
        .show("wJ1 | bA9")
        .answer(Doubt::Pass, Correction::Keep);
    assert_eq!(
        (table.record(), table.doubts()),
        (format!("{BEFORE_KO} bE5 wpass bJ9 wJ1 bA9"), vec![])
    );
}

#[test]
fn a_record_is_resumed_from_the_other_side_of_the_board() {
    let mut table = Table::new(4);
    let stored = table.show(OPENING).follower.transcript().clone();
    table.follower = Follower::resume(SIZE, stored).unwrap();
    table.stones.reverse();
    assert_eq!(table.show(". | bA1").record(), format!("{OPENED} bJ9"));
}

#[test]
fn a_stone_that_comes_out_of_glare_was_there_from_the_start() {
    let mut table = Table::new(4);
    table.stones[point("H8").index()] = sight(None, 0.7);
    table.show("bC3 wC7 bG3 wD8 | . | bE5 | wE3 | bE7 | wH8 | wB5 | bG5 | wA2 | .");
    let transcript = table.follower.transcript();
    assert!(transcript.setup.contains(&(point("H8"), Colour::White)));
    assert_eq!(transcript.moves.len(), 6);
    assert!(transcript.questions.is_empty());
}
