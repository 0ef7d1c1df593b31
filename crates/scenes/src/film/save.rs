//! `ranka-scenes film`: a film as files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ranka_rules::Board;

use super::{Film, Plan};
use crate::jpeg;

const QUALITY: u8 = 90;

#[derive(clap::Args)]
pub struct Order {
    /// A folder for the frames, or a file such as `game.mp4`, which ffmpeg makes at 5 frames a second.
    out: PathBuf,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value_t = 19)]
    size: usize,
    #[arg(long, default_value_t = 200)]
    moves: usize,
    /// A move takes about four times this many frames.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    slowness: u8,
}

impl Order {
    /// Writes the film, and prints its true moves.
    pub fn fill(&self) -> Result<()> {
        let board = Board::grid(self.size, self.size)?;
        let film = Film::new(Plan {
            size: self.size,
            moves: self.moves,
            slowness: self.slowness.into(),
            ..Plan::new(self.seed)
        });
        let mut frames = (0..film.frames()).map(|frame| jpeg(&film.render(frame), QUALITY));
        if self.out.extension().is_some() {
            encode(&mut frames, &self.out)?;
        } else {
            fs::create_dir_all(&self.out)?;
            for (number, frame) in frames.enumerate() {
                fs::write(self.out.join(format!("{number:05}.jpg")), frame)?;
            }
        }
        for turn in &film.moves {
            println!("{} {}", turn.colour.letter(), board.move_name(turn.played));
        }
        Ok(())
    }
}

fn encode(frames: &mut impl Iterator<Item = Vec<u8>>, out: &Path) -> Result<()> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args("-v error -y -f mjpeg -framerate 5 -i pipe:0 -pix_fmt yuv420p -q:v 3".split(' '));
    let ffmpeg = ffmpeg.arg(std::path::absolute(out)?).stdin(Stdio::piped());
    let mut ffmpeg = ffmpeg.spawn().context("ffmpeg would not start")?;
    let mut pipe = ffmpeg.stdin.take().context("ffmpeg has no input")?;
    let sent = frames.try_for_each(|frame| pipe.write_all(&frame));
    drop(pipe);
    ensure!(
        ffmpeg.wait()?.success(),
        "ffmpeg could not write {}",
        out.display()
    );
    Ok(sent?)
}
