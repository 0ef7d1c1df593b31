//! A picture in memory.

use image::RgbImage;

/// Pixels in sRGB, the right way up.
#[derive(Clone, Debug)]
pub struct Picture(RgbImage);

impl Picture {
    /// `None` unless there is a pixel, and three bytes for each.
    pub fn from_rgb(width: u32, height: u32, bytes: Vec<u8>) -> Option<Picture> {
        let whole = bytes.len() as u64 == u64::from(width) * u64::from(height) * 3;
        let image = RgbImage::from_raw(width, height, bytes)?;
        (whole && !image.is_empty()).then_some(Picture(image))
    }

    pub fn image(&self) -> &RgbImage {
        &self.0
    }
}
