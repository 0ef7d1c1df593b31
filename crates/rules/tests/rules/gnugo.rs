//! Comparisons with GNU Go, skipped where it is not installed.

use std::io::Write;
use std::process::{Command, Stdio};

use ranka_rules::{Board, Colour, Game, KoRule, Move, Point, RuleSet};

use crate::skipped;

/// GTP commands, each with the answer that we expect; `?` stands for a refusal.
#[derive(Default)]
struct Script(Vec<(String, String)>);

fn names(board: &Board, points: impl IntoIterator<Item = Point>) -> String {
    points
        .into_iter()
        .map(|point| board.name(point))
        .collect::<Vec<_>>()
        .join(" ")
}

fn sorted(answer: &str) -> Vec<&str> {
    let mut words: Vec<_> = answer.split_whitespace().collect();
    words.sort_unstable();
    words
}

impl Script {
    fn expect(&mut self, command: impl ToString, answer: impl ToString) {
        self.0.push((command.to_string(), answer.to_string()));
    }

    fn check(&self, options: &[&str]) {
        let start = |program| {
            let mut command = Command::new(program);
            command.args(["--mode", "gtp"]).args(options);
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .ok()
        };
        let Some(mut gnugo) = ["gnugo", "/usr/games/gnugo"].into_iter().find_map(start) else {
            return skipped("a comparison with GNU Go, which is not installed");
        };
        let commands: String = self
            .0
            .iter()
            .map(|(command, _)| format!("{command}\n"))
            .collect();
        let mut input = gnugo.stdin.take().unwrap();
        let writer = std::thread::spawn(move || input.write_all(commands.as_bytes()));
        let output = String::from_utf8(gnugo.wait_with_output().unwrap().stdout).unwrap();
        writer.join().unwrap().unwrap();

        let output = output.replace('\r', "");
        let answers: Vec<_> = output.split_terminator("\n\n").collect();
        assert_eq!(answers.len(), self.0.len());
        for (number, ((command, ours), theirs)) in self.0.iter().zip(answers).enumerate() {
            let theirs = theirs.strip_prefix('=').unwrap_or("?");
            assert_eq!(
                sorted(ours),
                sorted(theirs),
                "{options:?}, command {number}: {command}"
            );
        }
    }
}

#[test]
fn fixed_handicap_stones_stand_where_gnu_go_puts_them() {
    let mut script = Script::default();
    // On 12 lines GNU Go uses the fourth line, where GTP's specification says the third.
    for size in (7..=19).filter(|&size| size != 12) {
        let board = Board::grid(size, size).unwrap();
        script.expect(format!("boardsize {size}"), "");
        for stones in 1..=10 {
            let points = board.as_grid().unwrap().fixed_handicap(stones);
            script.expect("clear_board", "");
            script.expect(
                format!("fixed_handicap {stones}"),
                points.map_or("?".into(), |p| names(&board, p)),
            );
        }
    }
    script.check(&[]);
}

#[test]
fn random_games_have_the_same_legal_points_stones_and_captures() {
    let mut random = fastrand::Rng::with_seed(38);
    for (ko, suicide, options) in [
        (KoRule::Simple, false, ["--simple-ko", "--forbid-suicide"]),
        (KoRule::Simple, true, ["--simple-ko", "--allow-suicide"]),
        (
            KoRule::Positional,
            false,
            ["--positional-superko", "--forbid-suicide"],
        ),
        (
            KoRule::Situational,
            false,
            ["--situational-superko", "--forbid-suicide"],
        ),
    ] {
        let mut rules = RuleSet::Japanese.rules();
        (rules.ko, rules.suicide) = (ko, suicide);
        let mut script = Script::default();
        let largest = if ko == KoRule::Simple { 19 } else { 7 };
        for size in [2, 3, 3, 4, 5, 9, largest] {
            let board = Board::grid(size, size).unwrap();
            let mut game = Game::new(board.clone(), rules);
            script.expect(format!("boardsize {size}"), "");
            script.expect("clear_board", "");
            for _ in 0..100 + size * size {
                let colour = game.to_move();
                let legal: Vec<_> = board
                    .points()
                    .filter(|&p| game.check(Move::Place(p)).is_ok())
                    .collect();
                script.expect(format!("all_legal {colour}"), names(&board, legal.clone()));
                let played = random.choice(legal).map_or(Move::Pass, Move::Place);
                game.play(played).unwrap();
                script.expect(format!("play {colour} {}", board.move_name(played)), "");
                for side in Colour::BOTH {
                    let stones = board
                        .points()
                        .filter(|&p| game.position().stone(p) == Some(side));
                    script.expect(format!("list_stones {side}"), names(&board, stones));
                    script.expect(format!("captures {side}"), game.prisoners()[side]);
                }
            }
        }
        script.check(&options);
    }
}
