//! The engine's commands, through the real binary.

mod surfaces;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const RANKA: &str = env!("CARGO_BIN_EXE_ranka");
/// Black has the four left columns and White the rest, each with a dead stone inside.
const FINISHED: &str = "(;SZ[9]KM[6.5]AB[da:di][bc][bg][hb]AW[ea:ei][gd][gg][be];B[];W[]";

fn run(args: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(RANKA);
    command
        .args(args)
        .env("RANKA_MODEL", "built-in")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

fn json(args: &[&str], input: &str) -> Value {
    let output = run(&[args, &["--json"]].concat(), input.as_bytes());
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

fn refusal(args: &[&str]) -> (Option<i32>, String) {
    let output = run(args, b"");
    (
        output.status.code(),
        String::from_utf8_lossy(&output.stderr).into_owned(),
    )
}

#[test]
fn score_finds_the_dead_stones() {
    let record = format!("{FINISHED})");
    let count = json(&["score", "-"], &record);
    assert_eq!(
        (&count["dead"], &count["result"]),
        (&json!(["H8", "B5"]), &json!("W+15.5"))
    );
    assert_eq!(
        json(
            &["score", "-", "--rules", "chinese", "--komi", "-9"],
            &record
        )["result"],
        "0"
    );
}

#[test]
fn score_believes_the_records_own_marks() {
    assert_eq!(
        json(&["score", "-"], &format!("{FINISHED}TB[aa][be])"))["dead"],
        json!(["B5"])
    );
}

#[test]
fn gtp_survives_bad_bytes_and_endless_lines() {
    let input = [
        b"\xff\xfe\n".as_slice(),
        &vec![b'x'; 3 << 20],
        b"\n1 play b C7\r\n2 play w D1\nquit\nname\n",
    ];
    let output = run(&["gtp", "--board", "3x7"], &input.concat());
    let replies =
        "? unknown command\n\n? a command is at most 1 MiB\n\n=1 \n\n?2 illegal move\n\n= \n\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), replies);
}

#[test]
fn wrong_usage_and_wrong_files_have_their_exit_codes() {
    for args in [
        ["gtp", "--level=11"],
        ["gtp", "--visits=0"],
        ["gtp", "--rules=ing"],
    ] {
        assert_eq!(refusal(&args).0, Some(2), "{args:?}");
    }
    assert_eq!(refusal(&["gtp", "--board=53"]).0, Some(1));
    let (code, message) = refusal(&["gtp", "--model", "Cargo.toml"]);
    assert!(
        code == Some(1) && message.contains("Cargo.toml: it is neither one of KataGo's"),
        "{message}"
    );
}

#[test]
fn in_a_handicap_match_the_first_engine_gives_the_stones_and_plays_to_the_count() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().to_str().unwrap();
    let engine = format!("\"{RANKA}\" gtp --visits 4 --threads 1 --seed 1");
    let options = [
        "--board=9",
        "--handicap=5",
        "--games=2",
        "--records",
        records,
    ];
    let report = json(&[&["match", &engine, &engine], &options[..]].concat(), "");
    assert_eq!(report["losses"], 2);
    let sgf = std::fs::read_to_string(folder.path().join("001.sgf")).unwrap();
    assert!(sgf.contains("HA[5]") && sgf.contains("RE[B+"), "{sgf}");
    assert!(
        !sgf.contains("RE[B+R]") && !sgf.contains("RE[B+F]"),
        "{sgf}"
    );
}

#[test]
fn a_match_swaps_colours_varies_openings_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let [strong, weak] =
        [7, 1].map(|level| format!("\"{RANKA}\" gtp --level {level} --threads 1 --seed 1"));
    let records = folder.path().to_str().unwrap();
    let args = |games| {
        [
            "match",
            &strong,
            &weak,
            "--board",
            "9",
            "--records",
            records,
            "--games",
            games,
        ]
    };
    let record = |number| std::fs::read(folder.path().join(format!("00{number}.sgf"))).unwrap();
    assert_eq!(json(&args("2"), "")["wins"], 2);
    let first = record(1);
    let report = json(&args("4"), "");
    assert_eq!(
        (&report["wins"], &report["distinct"]),
        (&json!(4), &json!(4))
    );
    assert!(report["elo"]["low"].is_number() && report["elo"]["high"].is_null());
    assert_eq!(record(1), first);
    let games = [1, 2, 3].map(|number| ranka_record::read(&record(number)).unwrap().record);
    let [one, two, three] = games
        .each_ref()
        .map(|game| game.turns().take(4).collect::<Vec<_>>());
    assert!(one == two && one != three);
    assert_eq!(
        games[1].player(ranka_rules::Colour::White),
        Some(strong.clone())
    );
    let (code, message) = refusal(&[
        "match",
        &weak,
        &strong,
        "--board",
        "9",
        "--records",
        records,
    ]);
    assert!(
        code == Some(1) && message.contains("another match"),
        "{message}"
    );
}

#[test]
fn a_match_names_an_engine_that_fails() {
    let good = format!("\"{RANKA}\" gtp --level 1");
    let failures = [
        ("no-such-engine".to_owned(), "cannot start no-such-engine"),
        (format!("\"{RANKA}\" --version"), "which is not GTP"),
        (format!("\"{RANKA}\" gtp --model missing"), "stopped"),
    ];
    for (bad, cause) in failures {
        let (code, message) = refusal(&["match", &good, &bad, "--board", "5"]);
        assert!(code == Some(1) && message.contains(cause), "{message}");
    }
}

#[test]
fn bench_reports_every_set_of_kernels() {
    let report = json(
        &["bench", "--board", "5", "--seconds", "1", "--threads", "1"],
        "",
    );
    let kernels = report["kernels"].as_array().unwrap();
    assert_eq!(kernels.len(), ranka_tensor::Kernels::available().len());
    assert!(
        kernels
            .iter()
            .all(|row| row["gflops"].as_f64().unwrap() > 0.0)
    );
}
