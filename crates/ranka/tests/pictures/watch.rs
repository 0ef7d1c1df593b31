use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Desk, Done, blank_wall, photo};

/// The empty board, then a frame for each stone.
fn frames(stones: &str) -> Vec<Vec<u8>> {
    let stones: Vec<_> = stones.split(' ').collect();
    (0..=stones.len())
        .map(|count| photo(&stones[..count].join(" ")))
        .collect()
}

fn moves() -> Value {
    json!([["B", "E5"], ["W", "C3"], ["B", "G4"]])
}

#[test]
fn a_folder_is_read_in_name_order_past_whatever_else_it_holds() {
    let frames = frames("BE5 WC3 BG4");
    let desk = Desk::with(&[
        ("game/frame0.jpg", &blank_wall()),
        ("game/frame1.jpg", &frames[0]),
        ("game/frame2.jpg", &frames[1]),
        ("game/frame3.jpg", &frames[1][..2000]),
        ("game/frame9.jpg", &frames[2]),
        ("game/frame10.jpg", &frames[3]),
        ("game/notes.txt", b"a good game"),
        ("game/old/frame4.jpg", &photo("WA1")),
    ]);
    let done = desk.run(&["watch", "game", "--json"]);
    assert_eq!(
        (&done.json()["moves"], &done.json()["questions"]),
        (&moves(), &json!([]))
    );
    assert!(
        done.errors.contains("frame3.jpg") && done.errors.contains("1 of 5 frames"),
        "{}",
        done.errors
    );
    assert!(
        desk.run(&["watch", "game"])
            .output
            .ends_with(";B[ee];W[cg];B[gf])\n")
    );
}

#[test]
fn a_question_is_a_warning_a_comment_and_a_field() {
    let frames = frames("BC3 BG7 WE5 WC7");
    let desk = Desk::with(&[
        ("2.jpg", &frames[2]),
        ("3.jpg", &frames[3]),
        ("4.jpg", &frames[4]),
    ]);
    let done = desk.run(&["watch", ".", "--json", "-o", "game.sgf"]);
    let message = "White played E5 and then C7: Black passed, or a move was not seen";
    let question = json!({ "move": 2, "kind": "pass", "points": ["E5", "C7"], "message": message });
    assert_eq!(done.json()["questions"], json!([question]));
    assert_eq!(done.json()["setup"], json!([["B", "G7"], ["B", "C3"]]));
    assert_eq!(done.errors, format!("warning: .: move 2: {message}\n"));
    let record = ranka_record::read(&desk.read("game.sgf")).unwrap().record;
    assert_eq!((record.handicap(), record.turns().count()), (2, 3));
    assert!(
        record
            .main_line()
            .nth(2)
            .unwrap()
            .comment()
            .unwrap()
            .contains(message)
    );
}

#[test]
fn no_frames_or_no_board_is_a_refusal() {
    let desk = Desk::with(&[
        ("notes/a.txt", b"text"),
        ("walls/a.jpg", &blank_wall()),
        ("gifs/a", b"GIF89a"),
    ]);
    for (source, cause) in [
        ("notes", "no JPEG, PNG or WebP"),
        ("walls", "no Go board"),
        ("gifs", "cannot read GIF"),
        ("absent.mp4", "os error 2"),
    ] {
        desk.run(&["watch", source, "-o", "out.sgf"])
            .is_refusal(&[source, cause]);
        assert!(!desk.has("out.sgf"));
    }
}

#[test]
fn without_ffmpeg_a_video_is_refused_with_advice() {
    let desk = Desk::with(&[("game.mp4", b"video")]);
    let mut command = desk.command(&["watch", "game.mp4"]);
    Done::of(command.env("PATH", desk.0.path()), &[]).is_refusal(&["game.mp4", "install"]);
}

/// Says whether ffmpeg is installed.
fn ffmpeg(desk: &Desk, arguments: &str) -> bool {
    let mut command = Command::new("ffmpeg");
    command
        .args(["-nostdin", "-v", "error"])
        .args(arguments.split(' '));
    let Ok(status) = command.current_dir(desk.0.path()).status() else {
        let _ = writeln!(
            std::io::stderr(),
            "SKIPPED: reading videos; install ffmpeg to run it"
        );
        return false;
    };
    assert!(status.success(), "ffmpeg {arguments}");
    true
}

#[test]
fn a_video_is_read_upright_whatever_its_name() {
    let desk = Desk::with(&[("frames.mjpeg", &frames("BE5 WC3 BG4").concat())]);
    let lying = "-r 2 -i frames.mjpeg -vf transpose=clock -r 20 -c:v mpeg4 -q:v 2 lying.mp4";
    if !ffmpeg(&desk, lying) {
        return;
    }
    // A phone stores its frames as the sensor lay, with a matrix in the track's header.
    let mut video = desk.read("lying.mp4");
    let matrix = video.windows(4).rposition(|name| name == b"tkhd").unwrap() + 44;
    let quarter_turn = [0, -0x10000, 0, 0x10000, 0].map(i32::to_be_bytes).concat();
    video[matrix..matrix + 20].copy_from_slice(&quarter_turn);
    let name = if cfg!(windows) {
        "-i 100%d.mp4"
    } else {
        "-concat:100%d|b.mp4"
    };
    std::fs::write(desk.0.path().join(name), video).unwrap();
    let found = desk.run(&["watch", "--json", "--", name]).json();
    assert_eq!((&found["moves"], &found["frames"]), (&moves(), &json!(10)));
}

#[test]
fn a_time_lapse_on_standard_input_keeps_each_frame_once() {
    let desk = Desk::with(&[("frames.mjpeg", &frames("BE5 WC3 BG4").concat())]);
    if ffmpeg(&desk, "-r 25 -i frames.mjpeg -c:v copy lapse.mkv") {
        let mut command = desk.command(&["watch", "-", "--fps", "60", "--json"]);
        let found = Done::of(&mut command, &desk.read("lapse.mkv")).json();
        assert_eq!((&found["moves"], &found["frames"]), (&moves(), &json!(4)));
    }
}

#[test]
fn what_ffmpeg_cannot_read_is_refused_in_one_line() {
    let desk = Desk::with(&[("game.mp4", b"no video at all")]);
    if ffmpeg(&desk, "-f lavfi -i sine=d=0.1 sound.wav") {
        desk.run(&["watch", "game.mp4"])
            .is_refusal(&["game.mp4", "ffmpeg cannot read"]);
        desk.run(&["watch", "sound.wav"])
            .is_refusal(&["sound.wav", "no pictures"]);
    }
}
