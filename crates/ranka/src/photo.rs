//! What the commands that read pictures share.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use ranka_rules::{Board, Point, Position};
use ranka_vision::{Corners, Hints, Picture, Reading, ScanError};

use crate::input;

#[derive(clap::Args)]
pub struct HintOptions {
    /// The lines each way, for a board that is not 9, 13 or 19 or was misjudged
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<usize>,
    /// The outermost intersections in pixels, in order round the board, the top left first
    #[arg(long, value_name = "\"X,Y X,Y X,Y X,Y\"", value_parser = corners, allow_hyphen_values = true)]
    corners: Option<Corners>,
}

impl HintOptions {
    pub fn hints(&self) -> Hints {
        Hints {
            size: self.size,
            corners: self.corners,
        }
    }
}

fn size(text: &str) -> Result<usize, String> {
    let (fewest, most) = Hints::SIZES.into_inner();
    let size = text.parse().ok().filter(|size| Hints::SIZES.contains(size));
    size.ok_or_else(|| format!("a board has {fewest} to {most} lines each way"))
}

fn corners(text: &str) -> Result<Corners, String> {
    let parts = text
        .split([',', ';', ' ', '\t', '\n'])
        .filter(|part| !part.is_empty());
    let number = |part: &str| part.parse::<f32>().ok().filter(|value| value.abs() < 1e6);
    match parts.map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[a, b, c, d, e, f, g, h]) => Ok([[a, b], [c, d], [e, f], [g, h]]),
        _ => Err("give four places in pixels, such as \"80,60 560,60 600,440 40,440\"".to_owned()),
    }
}

/// Reads a picture's file, or standard input for `-`.
pub fn load(path: &Path) -> Result<Picture> {
    ensure!(
        !path.is_dir(),
        "{}: this is a folder: name its pictures, or give it to `ranka watch` if they are the \
         frames of a game",
        path.display()
    );
    decode(path, &input::read_bytes(path, Picture::MAX_BYTES)?)
}

pub fn decode(path: &Path, bytes: &[u8]) -> Result<Picture> {
    Picture::decode(bytes).map_err(|error| anyhow!("{}: {error}", input::name(path)))
}

pub fn scan(path: &Path, picture: &Picture, hints: &Hints) -> Result<Reading> {
    ranka_vision::scan(picture, hints).map_err(|error| refusal(path, &error, hints))
}

/// The error, with the option that may help.
pub fn refusal(path: &Path, error: &ScanError, hints: &Hints) -> anyhow::Error {
    let advice = match error {
        ScanError::NoBoard if hints.corners.is_none() => {
            ": if there is one, --corners says where".to_owned()
        }
        ScanError::UnusualSize(size) => format!(" (--size {size})"),
        _ => String::new(),
    };
    anyhow!("{}: {error}{advice}", input::name(path))
}

pub fn position(reading: &Reading) -> Result<Position> {
    let mut position = Position::new(Board::grid(reading.size, reading.size)?);
    for (index, point) in reading.points.iter().enumerate() {
        position.set(Point::new(index), point.sight.stone());
    }
    Ok(position)
}

/// The names of the points that a person should look at.
pub fn doubtful(reading: &Reading, board: &Board) -> Vec<String> {
    let name = |index| board.name(Point::new(index));
    reading.doubtful().into_iter().map(name).collect()
}

/// To a tenth of a pixel.
pub fn corners_as_json(reading: &Reading) -> serde_json::Value {
    let round = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
    serde_json::json!(reading.corners().map(|corner| corner.map(round)))
}
