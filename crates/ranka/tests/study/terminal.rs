//! `ranka play` and `ranka completions`.

use tempfile::TempDir;

use crate::{peers, running::run};

#[test]
fn two_people_play_count_and_save_a_game() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("game.sgf");
    let flags = [
        "play",
        "--two-people",
        "--board",
        "5",
        "--komi",
        "0,5",
        "-o",
        file.to_str().unwrap(),
    ];
    let typed = "c1\r\nD1\nd1\nz9\nc 2\nd2\nc3\nd3\nc4\nd4\nc5\na1\nundo\nd5\npass\npass\n\
                 d1\nresume\npass\npass\nd1\nd1\naccept\n";
    let ran = run(&flags, typed);
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    assert!(ran.out.contains(" 1  .  . (X) .  .  1"), "{}", ran.out);
    assert!(
        ran.out.contains("D1 is occupied") && ran.out.contains("z9"),
        "{}",
        ran.out
    );
    assert!(ran.out.contains(" 1  b  b  X  o  b  1"), "{}", ran.out);
    assert!(
        ran.out.ends_with("Black wins by 4.5 (B+4.5).\n"),
        "{}",
        ran.out
    );
    let again = run(&flags, "quit\n");
    assert_eq!(again.code, Some(1));
    assert!(again.err.contains("this file exists"), "{}", again.err);
    let record = ranka_record::read(&std::fs::read(&file).unwrap())
        .unwrap()
        .record;
    assert_eq!(
        (record.turns().count(), record.information("RE")),
        (14, Some("B+4.5".into()))
    );
}

#[test]
fn the_engine_answers_and_takes_a_resignation() {
    let ran = run(
        &["play", "--level", "1", "--colour", "white"],
        "pass\nresign\n",
    );
    assert!(ran.out.contains("Move 3: Black "), "{}", ran.out);
    assert!(ran.out.ends_with("(B+R).\n"), "{}", ran.out);
}

#[test]
fn gnu_go_answers_and_the_end_of_input_leaves_the_game() {
    let Some(gnugo) = peers::gnugo() else { return };
    let ran = run(&["play", "--engine", &gnugo, "--handicap", "2"], "a1\n");
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    assert!(ran.out.contains("Move 3: White "), "{}", ran.out);
}

#[cfg(unix)]
#[test]
fn the_game_outlives_an_engine_that_crashes() {
    let folder = TempDir::new().unwrap();
    let script = folder.path().join("engine.sh");
    let text = "while read -r line; do case $line in\n\
                genmove*) if [ -e \"$0.ran\" ]; then printf '= C3\\n\\n'\n\
                else : > \"$0.ran\"; echo out of memory >&2; exit; fi;;\n\
                *) printf '=\\n\\n';; esac; done";
    std::fs::write(&script, text).unwrap();
    let engine = format!("/bin/sh '{}'", script.display());
    let ran = run(&["play", "--engine", &engine], "e5\n\n");
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    assert!(ran.out.contains("out of memory"), "{}", ran.out);
    assert!(ran.out.contains("Move 2: White C3"), "{}", ran.out);
}

#[test]
fn each_shell_is_given_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], "").out;
        assert!(
            script.contains("diagram") && script.contains("two-people"),
            "{shell}"
        );
    }
    assert!(
        run(&["completions", "bash"], "")
            .out
            .contains("tromp-taylor")
    );
    assert_eq!(run(&["completions", "basic"], "").code, Some(2));
}
