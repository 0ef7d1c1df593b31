use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::running::run;

const GIB: &str = "\\HS\r\n\\[GAMEBLACKNAME=heron (7K)\\]\r\n\\HE\r\n\\GS\r\nINI 0 1 2 &4\r\n\
                   STO 0 2 2 15 15\r\n\\GE\r\n";

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_old_file_comes_out_as_clean_utf8_with_all_that_it_had() {
    let old =
        b"(;FF[3]CA[latin1]SZ[9]KM[6,5]PB[H\xE9ron]XY[a\\:b](;B[aa]BL[9]LB[bb:1\\:2])(;B[]C[x]))";
    let ran = run(&["convert", "-"], old);
    assert_eq!(
        ran.out,
        "(;GM[1]FF[4]CA[UTF-8]SZ[9]KM[6.5]PB[Héron]XY[a\\:b]\n(;B[aa]BL[9]LB[bb:1\\:2])\n(;B[]C[x]))\n"
    );
    assert!(ran.err.starts_with("warning: standard input: line 1"));
}

#[test]
fn an_archive_becomes_one_collection_and_names_what_is_no_record() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("all.sgf");
    let files = [
        ("a.sgf", "(;SZ[9])(;SZ[5])"),
        ("notes.txt", "Hello"),
        ("b.gib", GIB),
    ];
    let ran = run(
        &["convert", "-", "--json", "-o", out.to_str().unwrap()],
        zip(&files),
    );
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(
        (&report["games"], &report["warnings"]),
        (&json!(3), &json!([]))
    );
    assert!(
        report["skipped"][0]
            .as_str()
            .unwrap()
            .starts_with("notes.txt: ")
    );
    assert!(ran.err.starts_with("skipped: standard input: notes.txt: "));
    let games = ranka_record::read_collection(&fs::read(out).unwrap()).unwrap();
    assert_eq!(games[2].record.information("PB").unwrap(), "heron");
}

#[test]
fn a_bad_game_writes_nothing_unless_it_may_be_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("all.sgf");
    let (path, file) = (out.to_str().unwrap(), "(;SZ[5])\n(;SZ[9];B[pd])");
    let ran = run(&["convert", "-", "-o", path], file);
    assert_eq!((ran.code, ran.err.lines().count()), (Some(1), 1));
    assert!(ran.err.contains("line 2, column 8") && ran.err.contains("--skip-bad"));
    assert!(!out.exists());

    let ran = run(&["convert", "-", "-o", path, "--skip-bad"], file);
    assert!(ran.code == Some(0) && ran.err.contains("line 2, column 8"));
    assert_eq!(
        fs::read_to_string(&out).unwrap(),
        "(;GM[1]FF[4]CA[UTF-8]SZ[5])\n"
    );

    assert_eq!(run(&["convert", path, "-o", path], "").code, Some(1));
    assert_eq!(run(&["convert", "-", "--skip-bad"], "text").code, Some(1));
    assert_eq!(run(&["convert", path, "--json"], "").code, Some(2));
}

#[test]
fn gnu_go_loads_what_is_written() {
    let Some(gnugo) = crate::peers::gnugo() else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("game.sgf");
    run(&["convert", "-", "-o", out.to_str().unwrap()], GIB);
    let commands = "loadsgf game.sgf\\nlist_stones black\\nlist_stones white\\n";
    let script = format!("printf '{commands}' | {gnugo}");
    let mut shell = std::process::Command::new("sh");
    let answers = shell.args(["-c", &script]).current_dir(&folder).output();
    assert_eq!(answers.unwrap().stdout, b"= black\n\n= Q16 D4\n\n= Q4\n\n");
}
