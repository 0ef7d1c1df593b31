//! From a picture's bytes to what a client is told of it.

use ranka_vision::{Corners, Hints, Picture, PictureError, Reading, ScanError};
use serde::Deserialize;

use crate::{
    Refusal,
    refusal::sentence,
    wire::{ErrorCode, Scan, ScannedPoint},
};

pub const MAX_PICTURE_BYTES: usize = 64 << 20;
const MAX_PICTURE_PIXELS: u64 = 120_000_000;
/// The chance from which a point counts as covered.
const HIDDEN: f32 = 0.5;

/// What a person knows of the board in a picture.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct ScanQuery {
    pub size: Option<usize>,
    /// `x,y x,y x,y x,y`
    pub corners: Option<String>,
}

impl ScanQuery {
    pub(crate) fn hints(&self) -> Result<Hints, Refusal> {
        if let Some(size) = self.size.filter(|size| !Hints::SIZES.contains(size)) {
            return Err(ScanError::BadSize(size).into());
        }
        let corners = self.corners.as_deref().map(|text| {
            let message = "Corners are four places in pixels: \"x,y x,y x,y x,y\".";
            parse_corners(text).ok_or_else(|| Refusal::new(ErrorCode::BadSettings, message))
        });
        Ok(Hints {
            size: self.size,
            corners: corners.transpose()?,
        })
    }
}

fn parse_corners(text: &str) -> Option<Corners> {
    let number = |text: &str| text.parse().ok().filter(|value: &f32| value.is_finite());
    let place = |text: &str| {
        text.split_once(',')
            .and_then(|(x, y)| Some([number(x)?, number(y)?]))
    };
    let places: Option<Vec<_>> = text.split_whitespace().map(place).collect();
    places?.try_into().ok()
}

impl From<ScanError> for Refusal {
    fn from(error: ScanError) -> Refusal {
        let code = match error {
            ScanError::NoBoard => ErrorCode::NoBoard,
            ScanError::UnusualSize(_) => ErrorCode::UnusualSize,
            _ => ErrorCode::BadSettings,
        };
        Refusal::new(code, sentence(error))
    }
}

impl From<PictureError> for Refusal {
    fn from(error: PictureError) -> Refusal {
        let code = match error {
            PictureError::TooManyBytes | PictureError::TooManyPixels { .. } => ErrorCode::TooLarge,
            _ => ErrorCode::BadPicture,
        };
        Refusal::new(code, sentence(error))
    }
}

/// Reads the position in a picture.
pub fn scan(file: &[u8], query: &ScanQuery) -> Result<Scan, Refusal> {
    let hints = query.hints()?;
    let picture = Picture::decode_within(file, MAX_PICTURE_PIXELS)?;
    Ok(Scan::new(&ranka_vision::scan(&picture, &hints)?, &picture))
}

/// Refuses a picture that is damaged or has too many pixels. One in a format that only a browser
/// can decode passes.
pub fn check_picture(file: &[u8]) -> Result<(), Refusal> {
    match Picture::decode_within(file, MAX_PICTURE_PIXELS) {
        Ok(_) | Err(PictureError::Heic | PictureError::Unsupported(_)) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

impl Scan {
    pub(crate) fn new(reading: &Reading, picture: &Picture) -> Scan {
        let tenths = |value: f32| (value * 10.0).round() / 10.0;
        let points = reading.points.iter().map(|point| ScannedPoint {
            at: point.at.map(tenths),
            centre: point.centre.map(tenths),
            radius: tenths(point.radius),
        });
        let hidden = (0..)
            .zip(&reading.points)
            .filter(|(_, point)| point.sight.hidden >= HIDDEN);
        Scan {
            width: picture.image().width(),
            height: picture.image().height(),
            size: reading.size as u32,
            rows: reading.rows(),
            corners: reading.corners().map(|corner| corner.map(tenths)),
            points: points.collect(),
            doubtful: reading.doubtful().iter().map(|&at| at as u32).collect(),
            hidden: hidden.map(|(index, _)| index).collect(),
        }
    }
}
