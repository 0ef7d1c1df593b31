use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ranka_engine::gtp::{Gtp, Host};
use ranka_engine::{Network, PlayerOptions, Strength};
use ranka_record::Record;
use ranka_rules::{Board, Colour, RuleSet};

use crate::{FINISHED, game};

/// Two records, and a clock that moves on a tenth of a second whenever it is read. The next
/// command comes whenever it has run for `QUIET_MILLISECONDS`.
pub struct Fixtures(pub Arc<AtomicU64>, pub Arc<Mutex<String>>);

const QUIET_MILLISECONDS: u64 = 6000;

impl Host for Fixtures {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(100, Ordering::Relaxed))
    }

    fn send(&self, text: &str) {
        self.1.lock().unwrap().push_str(text);
    }

    fn has_input(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= QUIET_MILLISECONDS
    }

    fn wait_for_input(&self) {}

    fn read_record(&self, path: &str) -> Result<Record, String> {
        match path {
            "finished.sgf" => {
                Ok(Record::from_game(&game(FINISHED, Colour::Black, RuleSet::Chinese)).unwrap())
            }
            "my game.sgf" => Ok(ranka_record::read(b"(;SZ[5]KM[2];B[aa];W[bb];B[cc])")
                .unwrap()
                .record),
            _ => Err("no such\n\nfile".to_owned()),
        }
    }
}

fn engine(strength: Strength, time: &Arc<AtomicU64>) -> Gtp {
    let options = PlayerOptions {
        strength,
        threads: 1,
        seed: 1,
    };
    let (host, board) = (
        Box::new(Fixtures(time.clone(), Arc::default())),
        Board::grid(19, 19).unwrap(),
    );
    Gtp::new(host, Network::built_in(), options, board, RuleSet::Chinese)
}

pub fn ask(gtp: &mut Gtp, line: &str) -> String {
    let text = gtp.execute(line).unwrap().text;
    assert_eq!(text.find("\n\n"), Some(text.len() - 2), "{text:?}");
    text.trim_end().to_owned()
}

/// Each line is a command, and after `->` its reply where that is not a bare `=`.
pub fn check(script: &str) -> Gtp {
    let mut gtp = engine(Strength::Visits(4), &Arc::default());
    for line in script.lines() {
        let (command, reply) = line.split_once(" -> ").unwrap_or((line, "="));
        assert_eq!(
            ask(&mut gtp, command).replace('\n', " | "),
            reply,
            "{command}"
        );
    }
    gtp
}

#[test]
fn ids_comments_and_control_characters() {
    let mut gtp = check(
        "protocol_version -> = 2
         17\tna\u{7}me # who?\r -> =17 Ranka
         3 frobnicate -> ?3 unknown command
         known_command undo -> = true
         known_command frobnicate -> = false",
    );
    assert!(gtp.execute("  # only a comment\r\n").is_none());
    assert!(gtp.execute("9 quit").unwrap().quit);
}

#[test]
fn no_command_panics_on_bad_arguments() {
    let mut gtp = check("boardsize 5");
    let commands = ask(&mut gtp, "list_commands");
    for command in commands[1..].split_whitespace() {
        for args in [
            "",
            "-1",
            "b",
            "w é9",
            "1e308 1e308 1",
            "NaN",
            "b 99999999999999999999 0",
            "b A0",
            "0",
        ] {
            let reply = gtp.execute(&format!("{command} {args}")).unwrap().text;
            assert!(reply.starts_with(['=', '?']) || command.ends_with("analyze"));
        }
    }
}

#[test]
fn moves_and_undo() {
    check(
        "boardsize 53 -> ? unacceptable size
         boardsize nine -> ? syntax error
         komi inf -> ? syntax error
         boardsize 3
         undo -> ? cannot undo
         play B a2
         play black B1
         play WHITE A1 -> ? illegal move
         play w B1 -> ? illegal move
         play w D1 -> ? illegal move
         play green C3 -> ? syntax error
         play w PASS
         undo
         undo
         showboard -> =  |    A B C |  3 . . . |  2 X . . |  1 . . . | White to move. Prisoners taken by Black (X): 0, by White (O): 0",
    );
}

#[test]
fn handicaps() {
    let mut gtp = check(
        "fixed_handicap 1 -> ? invalid number of stones
         fixed_handicap 10 -> ? invalid number of stones
         fixed_handicap 5 -> = D4 Q16 D16 Q4 K10
         fixed_handicap 2 -> ? board not empty
         undo -> ? cannot undo
         clear_board
         set_free_handicap D4 D4 -> ? bad vertex list
         set_free_handicap D4 pass -> ? bad vertex list
         set_free_handicap D16 Q4
         play W J11
         play B pass
         play W H17
         clear_board
         place_free_handicap 361 -> ? invalid number of stones",
    );
    assert_eq!(
        ask(&mut gtp, "place_free_handicap 11").split(' ').count(),
        12
    );
}

#[test]
fn genmove_plays_its_move_and_reg_genmove_does_not() {
    let mut gtp = check("boardsize 9");
    ask(&mut gtp, "reg_genmove b");
    assert_eq!(ask(&mut gtp, "undo"), "? cannot undo");
    let vertex = ask(&mut gtp, "genmove w");
    assert_eq!(
        ask(&mut gtp, &format!("play b {}", &vertex[2..])),
        "? illegal move"
    );
    assert!(ask(&mut gtp, "showboard").contains("Black to move"));
}

#[test]
fn loading_and_scoring() {
    check(
        "loadsgf lost.sgf -> ? cannot load file: no such  file
         loadsgf my game.sgf 2
         play w A5 -> ? illegal move
         play w B4
         loadsgf my game.sgf
         play w C3 -> ? illegal move
         loadsgf finished.sgf
         komi 0.5
         final_status_list dead -> = B8 | H4
         final_status_list seki -> =
         final_status_list undead -> ? syntax error
         final_score -> = W+3.5",
    );
}

#[test]
fn a_level_keeps_to_the_clock_and_a_number_of_visits_does_not() {
    for (strength, range) in [
        (Strength::Level(10), 1500..3000),
        (Strength::Visits(200), 19_900..20_900),
    ] {
        let time = Arc::default();
        let mut gtp = engine(strength, &time);
        for command in ["boardsize 9", "time_settings 0 3 1", "genmove b"] {
            assert!(ask(&mut gtp, command).starts_with('='));
        }
        // The clock has moved on once since it was last read.
        let last_read = time.load(Ordering::Relaxed) - 100;
        assert!(range.contains(&last_read), "{strength:?}: {last_read}");
    }
}
