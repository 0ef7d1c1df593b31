//! `ranka scan`, `ranka watch` and `ranka score` on generated pictures, through the real binary.

mod scan;
mod score;
mod watch;

use std::io::Write;
use std::process::{Command, Stdio};

use ranka_rules::{Board, Colour};
use ranka_scenes::{Scene, jpeg};
use serde_json::Value;
use tempfile::TempDir;

/// A 9 by 9 board with stones such as `BE5 WC3`.
fn scene(stones: &str) -> Scene {
    let (board, mut scene) = (Board::grid(9, 9).unwrap(), Scene::plain(9));
    for stone in stones.split_whitespace() {
        let colour = Colour::BOTH
            .into_iter()
            .find(|colour| stone.starts_with(colour.letter()));
        scene.set(board.parse_point(&stone[1..]).unwrap().index(), colour);
    }
    scene
}

fn photo(stones: &str) -> Vec<u8> {
    jpeg(&scene(stones).render(0), 90)
}

fn blank_wall() -> Vec<u8> {
    jpeg(
        &image::RgbImage::from_pixel(320, 240, image::Rgb([190, 170, 120])),
        90,
    )
}

/// A folder that the commands run in.
struct Desk(TempDir);

struct Done {
    code: i32,
    output: String,
    errors: String,
}

impl Desk {
    fn with(files: &[(&str, &[u8])]) -> Desk {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        Desk(folder)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ranka"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> Done {
        Done::of(&mut self.command(arguments), &[])
    }
}

impl Done {
    fn of(command: &mut Command, input: &[u8]) -> Done {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let done = child.wait_with_output().unwrap();
        Done {
            code: done.status.code().unwrap(),
            output: String::from_utf8(done.stdout).unwrap(),
            errors: String::from_utf8(done.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.code, 0, "{}", self.errors);
        serde_json::from_str(&self.output).unwrap()
    }

    /// One line on standard error with each of these parts, and nothing else.
    #[track_caller]
    fn is_refusal(&self, parts: &[&str]) {
        let shape = (self.code, self.output.as_str(), self.errors.lines().count());
        assert_eq!(shape, (1, "", 1), "{}", self.errors);
        assert!(
            parts.iter().all(|part| self.errors.contains(part)),
            "{}",
            self.errors
        );
    }
}
