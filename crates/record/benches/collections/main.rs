//! Reads a 10 MB and a 100 MB collection beside the sgf-parse crate and sgfmill.
//!
//! Arguments name other sizes in MB. `PYTHON` names an interpreter that has sgfmill. Each reader
//! starts from the same bytes in memory, builds every game's tree, counts its nodes and frees it.

mod generate;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

struct Run {
    seconds: f64,
    nodes: usize,
}

/// Games that together are at least so many bytes.
fn collection(bytes: usize) -> Vec<String> {
    let mut total = 0;
    let has_room = |game: &String| {
        total += game.len();
        total - game.len() < bytes
    };
    generate::games().take_while(has_room).collect()
}

fn ranka(file: &[u8]) -> usize {
    let games = ranka_record::games(file).map(|game| game.expect("a generated game is sound"));
    games.map(|game| game.record.nodes().len()).sum()
}

/// sgf-parse holds a whole input's tokens and trees at once. It is quicker when it is handed a
/// game at a time, so the games' ends are given to it for free.
fn sgf_parse(games: &[String]) -> usize {
    let mut nodes = 0;
    for game in games {
        let trees = sgf_parse::go::parse(game).expect("a generated game is sound");
        let mut waiting: Vec<_> = trees.iter().collect();
        while let Some(node) = waiting.pop() {
            nodes += 1;
            waiting.extend(node.children());
        }
    }
    nodes
}

/// Only sgfmill's grammar is timed: it decodes and checks a value when that is asked for.
fn sgfmill(file: &[u8]) -> Option<Run> {
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let mut child = Command::new(python)
        .args(["-c", include_str!("time_sgfmill.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    let sent = child.stdin.take()?.write_all(file);
    let output = String::from_utf8(child.wait_with_output().ok()?.stdout).ok()?;
    let (seconds, nodes) = sent.ok().and(output.trim().split_once(' '))?;
    Some(Run {
        seconds: seconds.parse().ok()?,
        nodes: nodes.parse().ok()?,
    })
}

fn best_of_three(read: impl Fn() -> usize) -> Run {
    let run = |_| {
        let start = Instant::now();
        let nodes = read();
        let seconds = start.elapsed().as_secs_f64();
        Run { seconds, nodes }
    };
    let runs = (0..3).map(run);
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

fn main() {
    let mut sizes: Vec<usize> = std::env::args().filter_map(|a| a.parse().ok()).collect();
    if sizes.is_empty() {
        sizes = vec![10, 100];
    }
    for megabytes in sizes {
        let games = collection(megabytes * 1_000_000);
        let file = games.concat().into_bytes();
        let ours = best_of_three(|| ranka(&file));
        println!(
            "{megabytes} MB, {} games, {} nodes",
            games.len(),
            ours.nodes
        );
        let show = |name: &str, run: &Run| {
            assert_eq!(run.nodes, ours.nodes, "{name} found other nodes");
            let (rate, ratio) = (megabytes as f64 / run.seconds, run.seconds / ours.seconds);
            println!(
                "  {name:<10}{:8.3} s {rate:7.1} MB/s {ratio:6.1} times Ranka's time",
                run.seconds
            );
        };
        show("Ranka", &ours);
        show("sgf-parse", &best_of_three(|| sgf_parse(&games)));
        match sgfmill(&file) {
            Some(run) => show("sgfmill", &run),
            None => println!("  SKIPPED: sgfmill; name a Python that has it in PYTHON"),
        }
    }
}
