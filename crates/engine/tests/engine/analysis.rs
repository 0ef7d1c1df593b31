//! KataGo's and Leela Zero's additions to GTP.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ranka_engine::gtp::{Gtp, Settings};
use ranka_engine::{Network, PlayerOptions, Strength};
use ranka_rules::{Board, RuleSet};

use crate::gtp::{Fixtures, check};

struct Session {
    gtp: Gtp,
    time: Arc<AtomicU64>,
    sent: Arc<Mutex<String>>,
}

impl Session {
    fn new(strength: Strength, settings: Settings) -> Session {
        let (time, sent) = (Arc::default(), Arc::default());
        let host = Box::new(Fixtures(Arc::clone(&time), Arc::clone(&sent)));
        let options = PlayerOptions {
            strength,
            threads: 1,
            seed: 1,
        };
        let gtp = Gtp::new(
            host,
            Network::built_in(),
            options,
            Board::grid(7, 7).unwrap(),
            RuleSet::Chinese,
        );
        Session {
            gtp: gtp.with_settings(settings),
            time,
            sent,
        }
    }

    /// The lines of a reply, which is checked to end at its first empty one.
    fn ask(&mut self, line: &str) -> Vec<String> {
        self.time.store(0, Ordering::Relaxed);
        let end = self.gtp.execute(line).unwrap().text;
        let text = std::mem::take(&mut *self.sent.lock().unwrap()) + &end;
        assert_eq!(text.find("\n\n"), Some(text.len() - 2), "{text:?}");
        text.trim_end().lines().map(str::to_owned).collect()
    }

    fn last_report(&mut self, line: &str) -> String {
        self.ask(line)
            .into_iter()
            .rfind(|line| line.starts_with("info"))
            .unwrap()
    }
}

fn session() -> Session {
    Session::new(Strength::Visits(30), Settings::default())
}

/// The numbers after the first `key`.
fn numbers(text: &str, key: &str) -> Vec<f32> {
    let after = text
        .split_whitespace()
        .skip_while(|word| *word != key)
        .skip(1);
    after.map_while(|word| word.parse().ok()).collect()
}

fn moves(report: &str) -> Vec<&str> {
    report
        .split("info move ")
        .skip(1)
        .map(|info| info.split(' ').next().unwrap())
        .collect()
}

#[test]
fn analysis_goes_on_until_the_next_command_and_leaves_the_game_alone() {
    let mut session = session();
    let lines = session.ask("7 kata-analyze 100 rootInfo true");
    assert_eq!(lines[0], "=7");
    let visits: Vec<_> = lines[1..]
        .iter()
        .map(|line| numbers(line.split_once("rootInfo").unwrap().1, "visits")[0])
        .collect();
    assert!(
        visits.len() > 3 && visits.is_sorted() && visits[0] < visits[2],
        "{visits:?}"
    );
    assert_eq!(session.ask("undo"), ["? cannot undo"]);
    assert_eq!(session.ask("lz-analyze"), ["="]);
}

#[test]
fn reports_take_the_side_of_the_player_named() {
    let mut session = session();
    ["play b d4", "play b c3", "play b e5", "komi 0"]
        .map(|line| session.ask(line))
        .iter()
        .for_each(|reply| assert_eq!(reply, &["="]));
    for (colour, sign) in [("b", 1.0), ("w", -1.0)] {
        let report = session.last_report(&format!(
            "kata-analyze {colour} interval 100 ownership true ownershipStdev true"
        ));
        let ownership = numbers(&report, "ownership");
        assert_eq!(
            (ownership.len(), numbers(&report, "ownershipStdev").len()),
            (49, 49)
        );
        assert!(
            sign * ownership[24] > 0.5 && sign * numbers(&report, "scoreLead")[0] > 5.0,
            "{report}"
        );
        assert!(
            sign * (numbers(&report, "winrate")[0] - 0.5) > 0.3,
            "{report}"
        );
        let report = session.last_report(&format!("lz-analyze {colour} 100"));
        assert!(
            !report.contains('.') && sign * (numbers(&report, "winrate")[0] - 5000.0) > 3000.0,
            "{report}"
        );
    }
}

#[test]
fn options_choose_the_moves_and_what_is_said_of_them() {
    let mut session = session();
    assert_eq!(
        moves(&session.last_report("lz-analyze 100 minmoves 45")).len(),
        45
    );
    let report =
        session.last_report("kata-analyze 100 maxmoves 1 pvVisits true movesOwnership true");
    let best = moves(&report).concat();
    assert_eq!(
        numbers(&report, "pvVisits")[0],
        numbers(&report, "visits")[0]
    );
    assert_eq!(numbers(&report, "movesOwnership").len(), 49);
    assert_eq!(
        moves(&session.last_report("kata-analyze 100 allow b A1 1 minmoves 3")),
        ["A1"]
    );
    let report = session.last_report(&format!(
        "kata-analyze 100 avoid b {best},pass 1 minmoves 99"
    ));
    assert!(
        moves(&report).len() == 48 && !moves(&report).contains(&&*best),
        "{report}"
    );
    assert_eq!(moves(&session.last_report("kata-analyze 100"))[0], best);
    for (line, reply) in [
        (
            "lz-analyze 10 ownership true",
            "? unknown option: ownership",
        ),
        ("kata-analyze avoid b", "? syntax error"),
        ("kata-analyze interval -1", "? syntax error"),
        ("kata-analyze ownership", "? syntax error"),
    ] {
        assert_eq!(session.ask(line), [reply]);
    }
}

#[test]
fn genmove_analyze_reports_and_then_plays() {
    let mut session = session();
    let lines = session.ask("kata-genmove_analyze b 50");
    let played = lines.last().unwrap().strip_prefix("play ").unwrap();
    assert!(
        lines.len() > 3 && moves(&lines[lines.len() - 2]).contains(&played),
        "{lines:?}"
    );
    assert_eq!(session.ask(&format!("play w {played}")), ["? illegal move"]);
}

#[test]
fn raw_outputs_are_whites_and_mark_illegal_moves() {
    let mut session = session();
    session.ask("komi -20");
    session.ask("play b a7");
    let text = session.ask("kata-raw-nn 0").join("\n");
    let policy = numbers(&text, "policy");
    assert!(policy.len() == 49 && policy[0].is_nan());
    assert!((policy[1..].iter().sum::<f32>() + numbers(&text, "policyPass")[0] - 1.0).abs() < 1e-3);
    assert!(
        numbers(&text, "whiteLead")[0] < -5.0 && numbers(&text, "whiteWin")[0] < 0.3,
        "{text}"
    );
    assert_eq!(
        session
            .ask("kata-raw-nn all")
            .concat()
            .matches("symmetry")
            .count(),
        8
    );
    assert!(session.ask("kata-raw-nn 8")[0].starts_with('?'));
}

#[test]
fn pondering_is_kept_for_the_next_search() {
    let visits_at_once = |ponder| {
        let settings = Settings {
            ponder,
            move_time: Some(Duration::from_millis(500)),
            name: None,
        };
        let mut session = Session::new(Strength::FULL, settings);
        session.ask("genmove b");
        session.gtp.ponder();
        let first = session
            .ask("kata-analyze 50 rootInfo true")
            .into_iter()
            .nth(1)
            .unwrap();
        numbers(first.split_once("rootInfo").unwrap().1, "visits")[0]
    };
    assert!(visits_at_once(true) > visits_at_once(false) + 20.0);
}

#[test]
fn full_strength_uses_its_clock_and_keeps_within_it() {
    for (settings, least, most) in [
        ("byoyomi 0 10 3", 3_000, 10_000),
        ("fischer 20 8", 3_000, 20_000),
        ("absolute 30", 500, 3_000),
    ] {
        let mut session = Session::new(Strength::FULL, Settings::default());
        assert_eq!(
            session.ask(&format!("kata-time_settings {settings}")),
            ["="]
        );
        if settings.starts_with("byo") {
            session.ask("time_left b 10 3");
        }
        session.ask("genmove b");
        let spent = session.time.load(Ordering::Relaxed);
        assert!((least..most).contains(&spent), "{settings}: {spent} ms");
    }
}

#[test]
fn rule_names_mean_what_they_do_to_katago() {
    check(
        r#"kata-set-rules chinese
kata-get-rules -> = {"friendlyPassOk":true,"hasButton":false,"ko":"SIMPLE","scoring":"AREA","suicide":false,"tax":"NONE","whiteHandicapBonus":"N"}
kata-set-rules {"scoring": "TERRITORY", "suicide": false}
kata-set-rule ko situational
kata-get-rules -> = {"friendlyPassOk":false,"hasButton":false,"ko":"SITUATIONAL","scoring":"TERRITORY","suicide":false,"tax":"SEKI","whiteHandicapBonus":"0"}
kata-set-rule hasButton true -> ? the button needs area scoring
kata-set-rule tax some -> ? some is not one of NONE, SEKI, ALL
kata-set-rules go -> ? unknown rules: go"#,
    );
}

#[test]
fn the_button_and_the_tax_on_groups_are_counted() {
    // Black has a group on each side, and White one in the middle.
    let walls = [("b", 'b'), ("w", 'c'), ("w", 'e'), ("b", 'f')];
    let stones = walls.iter().flat_map(|(colour, column)| {
        (1..=7).map(move |row| format!("play {colour} {column}{row}\n"))
    });
    let stones: String = stones.collect();
    check(&format!(
        "boardsize 7\nkomi 0\n{stones}play w d2\nplay w d4\nplay w d6\nplay b a4\nplay b g4\nplay b a2\nplay b g2
final_score -> = B+7
kata-set-rules stone-scoring
final_score -> = B+5
kata-set-rules aga-button
play w pass
final_score -> = B+6.5"
    ));
}
