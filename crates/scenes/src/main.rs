//! Writes generated pictures: for training, for measuring the reader, and for tests.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use ranka_rules::{Board, Colour};
use ranka_scenes::{Fill, Kind, Scene, jpeg, window};

#[derive(Parser)]
enum Command {
    /// One plain picture.
    Picture {
        out: PathBuf,
        #[arg(long, default_value_t = 19)]
        size: usize,
        #[arg(long, value_delimiter = ',')]
        black: Vec<String>,
        #[arg(long, value_delimiter = ',')]
        white: Vec<String>,
        #[arg(long, default_value_t = 640)]
        width: u32,
    },
    /// Plain pictures one after another as MJPEG: the empty board, then each move, Black first.
    Frames {
        out: PathBuf,
        #[arg(long, default_value_t = 19)]
        size: usize,
        #[arg(long, value_delimiter = ',')]
        moves: Vec<String>,
        /// The frames that show each position.
        #[arg(long, default_value_t = 1)]
        hold: usize,
    },
    /// A whole game with hands and other troubles, as frames or as a video.
    Film(ranka_scenes::film::Order),
    /// A folder of hard pictures with their positions, and an `index.tsv` that lists them.
    Photos {
        out: PathBuf,
        #[arg(long, default_value_t = 100)]
        count: u64,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// A file of labelled windows to train on.
    Windows {
        out: PathBuf,
        #[arg(long)]
        count: u64,
        /// Files with different seeds share no scene.
        #[arg(long)]
        seed: u64,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Picture {
            out,
            size,
            black,
            white,
            width,
        } => {
            let (board, mut scene) = (Board::grid(size, size)?, Scene::plain(size));
            for (colour, names) in [(Colour::Black, black), (Colour::White, white)] {
                for name in names {
                    scene.set(board.parse_point(&name)?.index(), Some(colour));
                }
            }
            scene.camera.resize(width, width * 3 / 4);
            scene.render(0).save(out)?;
        }
        Command::Frames {
            out,
            size,
            moves,
            hold,
        } => {
            let (board, mut scene) = (Board::grid(size, size)?, Scene::plain(size));
            let mut bytes = jpeg(&scene.render(0), 90).repeat(hold);
            for (name, colour) in moves
                .iter()
                .zip([Colour::Black, Colour::White].into_iter().cycle())
            {
                scene.set(board.parse_point(name)?.index(), Some(colour));
                bytes.extend(jpeg(&scene.render(0), 90).repeat(hold));
            }
            fs::write(out, bytes)?;
        }
        Command::Film(order) => order.fill()?,
        Command::Photos { out, count, seed } => write_photos(&out, count, seed)?,
        Command::Windows { out, count, seed } => {
            let mut file = BufWriter::new(File::create(out)?);
            for index in 0..count {
                file.write_all(&window::record(seed << 32 | index))?;
            }
            file.flush()?;
        }
    }
    Ok(())
}

/// Mostly late games on a real 19 by 19 board.
fn write_photos(folder: &Path, count: u64, seed: u64) -> Result<()> {
    fs::create_dir_all(folder)?;
    let mut index = String::from("file\tkind\tsize\tcorners\n");
    for number in 0..count {
        let (kind, label) = match number % 20 {
            0 => (Kind::NoBoard, "none"),
            1 => (Kind::Screenshot, "screen"),
            2 => (Kind::PhotoOfDiagram, "screen"),
            _ => (Kind::Photo, "photo"),
        };
        let size = [19, 19, 19, 19, 19, 13, 9][number as usize % 7];
        let mut scene = Scene::of_kind(seed << 32 | number, size, kind);
        scene.fill(match number % 11 {
            0 => Fill::Opening,
            1 => Fill::Covered,
            2..5 => Fill::Middle,
            _ => Fill::Late,
        });
        scene.camera.resize(1024, 768);
        let corners = scene
            .corners()
            .map(|[x, y]| format!("{x:.0},{y:.0}"))
            .join(" ");
        let (rows, size, corners) = match kind {
            Kind::NoBoard => (String::new(), 0, "-"),
            _ => (scene.rows().join("\n"), size, corners.as_str()),
        };
        fs::write(
            folder.join(format!("{number:04}.jpg")),
            jpeg(&scene.render(0), 92),
        )?;
        fs::write(folder.join(format!("{number:04}.txt")), rows)?;
        index += &format!("{number:04}.jpg\t{label}\t{size}\t{corners}\n");
    }
    Ok(fs::write(folder.join("index.tsv"), index)?)
}
