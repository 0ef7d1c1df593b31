//! Reviews by a scripted analyser, whose figures are known beforehand, and by the real search.

use std::sync::{Arc, Mutex};

use ranka_engine::Network;
use ranka_game::wire::{Grade, Review};
use ranka_record::{NodeId, Record};
use ranka_rules::{Colour, Game, Move};

use crate::{line::Key, variation::variation, *};

const UNHURRIED: Pace = Pace {
    rests: &|_, _| false,
    stop: &|| false,
};
/// The script's lead after each of these: 0, 0, -12, -7, -9.
const GAME: &str = "(;AP[Ranka:0.1.0]SZ[9]KM[7]C[Mine.];B[ee];W[cc];B[aa]C[Oops?];W[ii];B[gg])";

fn record(sgf: &str) -> Record {
    ranka_record::read(sgf.as_bytes()).unwrap().record
}

/// It values a position by the stones on a few points, and always wants the first of its `wishes`
/// that is free.
#[derive(Clone)]
struct Script {
    has_lead: bool,
    start: f32,
    wishes: [&'static str; 2],
    /// The moves made and the visits, for each question.
    asked: Arc<Mutex<Vec<(usize, u32)>>>,
}

fn script() -> Script {
    Script {
        has_lead: true,
        start: 0.0,
        wishes: ["E5", "D4"],
        asked: Arc::default(),
    }
}

impl Analyser for Script {
    fn analyse(
        &mut self,
        game: &Game,
        visits: u32,
        _: &(dyn Fn() -> bool + Sync),
    ) -> Result<Opinion, String> {
        self.asked
            .lock()
            .unwrap()
            .push((game.turns().len(), visits));
        let point = |name| game.board().parse_point(name).unwrap();
        let is_taken = |name| game.position().stone(point(name)).is_some();
        let worths = [("A9", -12.0), ("J1", 5.0), ("G3", -2.0), ("B8", 4.0)];
        let taken = worths.into_iter().filter(|&(name, _)| is_taken(name));
        let lead = self.start + taken.map(|(_, worth)| worth).sum::<f32>();
        let (win_rate, lead) = (
            (0.5 + lead / 50.0).clamp(0.0, 1.0),
            self.has_lead.then_some(lead),
        );
        let wish = self.wishes.into_iter().find(|&name| !is_taken(name));
        let played = wish.map_or(Move::Pass, |name| Move::Place(point(name)));
        let best = Suggestion {
            played,
            visits,
            win_rate,
            lead,
            line: vec![played, Move::Place(point("F6"))],
        };
        Ok(Opinion {
            visits,
            win_rate,
            lead,
            suggestions: vec![best],
            ownership: None,
        })
    }
}

fn reviewed(record: &Record, script: Script) -> Reviewer {
    let mut reviewer = Reviewer::new(record, None, &[]);
    let mut crew = [Box::new(script) as Box<dyn Analyser>];
    assert_eq!(reviewer.first_pass(&mut crew, 64, &UNHURRIED), Ok(true));
    assert_eq!(reviewer.deepen(&mut crew, 64, &UNHURRIED), Ok(true));
    reviewer
}

fn grades(review: &Review) -> Vec<Option<Grade>> {
    let losses = review.moves.iter().map(|made| made.loss);
    losses.map(|loss| Some(loss?.grade)).collect()
}

const GRADES: [Option<Grade>; 5] = [
    Some(Grade::Best),
    Some(Grade::Good),
    Some(Grade::Blunder),
    Some(Grade::Mistake),
    Some(Grade::Inaccuracy),
];

#[test]
fn each_move_is_charged_to_its_player_and_the_worst_is_deepened_first() {
    let script = script();
    let review = reviewed(&record(GAME), script.clone()).report(1, 64);
    assert_eq!(grades(&review), GRADES);
    assert_eq!((review.settled, review.visits), (5, 64));
    // Black's second mistake has the same cure as the first.
    assert_eq!(review.mistakes, [2, 3]);
    let (black, white) = (review.summary.black, review.summary.white);
    assert_eq!((black.whole.points, black.whole.best), (Some(4.7), 1));
    assert_eq!((white.opening.points, white.end.moves), (Some(2.5), 0));
    let asked = script.asked.lock().unwrap();
    assert_eq!(asked[..6], [0, 1, 2, 3, 4, 5].map(|moves| (moves, 16)));
    assert_eq!(
        (&asked[6..9], asked.len()),
        (&[(2, 64), (3, 64), (4, 64)][..], 12)
    );
}

#[test]
fn win_rates_alone_grade_the_moves() {
    let script = Script {
        has_lead: false,
        ..script()
    };
    let reviewer = reviewed(&record(GAME), script);
    let review = reviewer.report(1, 64);
    assert_eq!(grades(&review), GRADES);
    assert_eq!(review.summary.black.whole.points, None);
    let sgf = reviewer.annotate(&record(GAME)).unwrap().to_sgf();
    assert!(
        sgf.contains("24.0% of win rate") && !sgf.contains("V["),
        "{sgf}"
    );
}

#[test]
fn a_move_that_seems_to_gain_is_put_down_to_the_one_before() {
    let review = reviewed(&record("(;SZ[9];B[cc];W[gc];B[bb])"), script()).report(1, 64);
    let lost = review.moves.iter().map(|made| made.loss.unwrap().points);
    assert!(lost.eq([Some(0.0), Some(2.0), Some(0.0)]));
}

#[test]
fn batches_that_share_only_their_notes_make_the_same_review() {
    let (record, mut notes) = (record(GAME), vec!["nonsense".into(), "1 2 NaN 0".into()]);
    let one_step = Pace {
        rests: &|_, _| true,
        ..UNHURRIED
    };
    for _ in 0..11 {
        let mut reviewer = Reviewer::new(&record, None, &notes);
        let mut crew = [Box::new(script()) as Box<dyn Analyser>];
        if reviewer.first_pass(&mut crew, 64, &one_step).unwrap() {
            reviewer.deepen(&mut crew, 64, &one_step).unwrap();
        }
        notes = reviewer.report(1, 64).notes;
    }
    let whole = reviewed(&record, script()).report(1, 64);
    assert_eq!(Reviewer::new(&record, None, &notes).report(1, 64), whole);
}

#[test]
fn notes_follow_positions_through_an_edit() {
    let notes = reviewed(&record(GAME), script()).report(1, 64).notes;
    let after = |sgf: String| Reviewer::new(&record(&sgf), None, &notes).report(2, 64);
    let renumbered = after(GAME.replace(";W[cc]", ";C[new];W[cc]"));
    assert_eq!(
        (grades(&renumbered), renumbered.moves[1].node),
        (GRADES.into(), 3)
    );
    let changed = after(GAME.replace("W[ii]", "W[ih]"));
    assert_eq!(grades(&changed), [&GRADES[..3], &[None, None]].concat());
    assert_eq!(grades(&after(GAME.replace("KM[7]", "KM[0]"))), [None; 5]);
}

#[test]
fn keys_are_those_of_saved_records() {
    assert_eq!(Key::of(&record(GAME).game()), Key(0xbb09_77ce_4394_e312));
}

#[test]
fn a_saved_review_reads_back_and_a_second_replaces_it() {
    let original = record(&GAME.replace("W[ii]", "W[ii]TE[1]V[3]"));
    let reviewer = reviewed(&original, script());
    let once = reviewer.annotate(&original).unwrap().to_sgf();
    let saved = record(&once);
    let blunder = saved.main_line().nth(3).unwrap();
    assert_eq!(
        blunder.comment().unwrap(),
        "Oops?\n\nBlack A9 is a blunder: it loses about 12.0 points. Better is D4. \
         Now White leads by 12.0, with a win rate of 74%."
    );
    assert!(blunder.values("BM").eq(["2"]) && blunder.values("V").eq(["-12.0"]));
    let marked = saved.main_line().nth(4).unwrap();
    assert!(marked.values("V").eq(["3"]) && marked.values("BM").len() == 0);
    assert_eq!(saved.end().values("DO").len(), 1);
    assert_eq!(saved.nodes().len(), original.nodes().len() + 4);

    let reopened = Reviewer::to_show(&saved, Some("Other"), &[]);
    assert_eq!(reopened.report(1, 64).notes, reviewer.report(1, 64).notes);
    assert!(Reviewer::new(&saved, Some("Other"), &[]).is_blank());
    assert_eq!(reopened.annotate(&saved).unwrap().to_sgf(), once);

    let mut edited = saved.clone();
    let said = format!("{}\nAnd more.", saved.root().comment().unwrap());
    edited.set_comment(NodeId::ROOT, &said);
    let liked = blunder.parent().unwrap().children().nth(1).unwrap().id();
    edited.set_comment(liked, "I like this.");
    let mut second = Reviewer::new(&edited, Some("Other"), &[]);
    let other = Script {
        wishes: ["E5", "C4"],
        ..script()
    };
    second
        .first_pass(&mut [Box::new(other)], 16, &UNHURRIED)
        .unwrap();
    let twice = second.annotate(&edited).unwrap();
    let sgf = twice.to_sgf();
    for (text, times) in [
        ("Reviewed with", 1),
        ("Better is D4", 0),
        ("Mine.", 1),
        ("And more.", 1),
        ("I like this.", 1),
    ] {
        assert_eq!(sgf.matches(text).count(), times, "{text} in {sgf}");
    }
    // Of the old variations, only the move with the user's words is left.
    assert_eq!(twice.nodes().len(), saved.nodes().len() + 1);
}

#[test]
fn odd_records_are_reviewed_to_their_end() {
    let long = format!("(;SZ[2]{})", ";B[aa];W[bb]".repeat(MAX_MOVES / 2 + 3));
    let records = [
        ("(;SZ[5])", 0),
        ("(;SZ[5]HA[2]AB[bb][dd];W[cc];B[];W[];B[aa])", 4),
        (
            "(;SZ[5]AB[aa]AW[ab][ba];B[cc];B[cc];AE[cc]AW[dd]W[dc];W[cc];B[aa])",
            5,
        ),
        ("(;SZ[2]AB[aa:bb]W[aa];B[ab])", 2),
        (&long, MAX_MOVES),
    ];
    for (sgf, moves) in records {
        let record = record(sgf);
        let mut reviewer = Reviewer::new(&record, None, &[]);
        let mut crew = BuiltIn::crew(&Network::built_in(), 2);
        assert_eq!(reviewer.first_pass(&mut crew, 4, &UNHURRIED), Ok(true));
        let review = reviewer.report(1, 4);
        assert_eq!(grades(&review).into_iter().flatten().count(), moves);
        assert_eq!(review.omitted as usize, record.turns().count() - moves);
        let saved = self::record(&reviewer.annotate(&record).unwrap().to_sgf());
        assert!(saved.turns().eq(record.turns()));
    }
}

#[test]
fn a_variation_shows_its_captures_and_ends_at_an_illegal_move() {
    let game = record("(;SZ[5]AW[aa]AB[ba]PL[B])").game();
    let moves = ["A4", "E1", "E2", "C1", "D1", "D1", "C3"];
    let shown = variation(
        &game,
        &moves.map(|name| game.board().parse_move(name).unwrap()),
    );
    assert_eq!((shown.moves.len(), shown.removed), (5, vec![0]));
    assert!(
        shown
            .stones
            .iter()
            .map(|stone| stone.number)
            .eq([1, 3, 4, 5])
    );
    assert_eq!(shown.stones[2].colour, Colour::White.into());
}

#[test]
fn only_a_large_loss_in_an_open_game_is_worth_taking_back() {
    let judge = |node, start| {
        let mut script = Script { start, ..script() };
        let case = Case::new(&record(GAME), (1, node), None, None).unwrap();
        let judged = case.judge(&mut script, &|| false).unwrap();
        (judged.worth_taking_back, script.asked.lock().unwrap().len())
    };
    assert_eq!(judge(3, 0.0), (true, 6));
    assert_eq!(judge(5, 0.0), (false, 3));
    assert_eq!([judge(3, -30.0).0, judge(3, 40.0).0], [false, false]);
    assert!(judge(3, 30.0).0, "a won game that is put in doubt");
}
