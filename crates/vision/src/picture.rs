//! A picture in memory, and how it gets there from a file's bytes.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Pixel, RgbImage,
};

/// The most memory that a file's own pixels may take, which only deep colour reaches.
const MAX_DECODED_BYTES: u64 = 1 << 30;

/// Pixels in sRGB, the right way up.
#[derive(Clone, Debug)]
pub struct Picture(RgbImage);

/// Why a file gave no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error("this is not a picture: Ranka reads JPEG, PNG and WebP")]
    NotAPicture,
    #[error(
        "Ranka cannot read HEIC pictures: export this one as JPEG, or on an iPhone choose \
         Settings > Camera > Formats > Most Compatible and take it again"
    )]
    Heic,
    /// With the format's name.
    #[error("Ranka cannot read {0} pictures: save this one as JPEG, PNG or WebP")]
    Unsupported(&'static str),
    #[error("the file is over {} MiB: save a smaller copy", Picture::MAX_BYTES >> 20)]
    TooManyBytes,
    #[error(
        "the picture is {width}x{height}, which is over the limit of {} megapixels: \
         save a smaller copy", limit / 1_000_000
    )]
    TooManyPixels { width: u32, height: u32, limit: u64 },
    #[error("the file ends before the picture does: copy or send it again")]
    CutOff,
    /// With the decoder's account of the fault.
    #[error("the picture is damaged ({0})")]
    Damaged(String),
}

impl Picture {
    /// The largest file.
    pub const MAX_BYTES: usize = 256 << 20;
    /// The most pixels. The largest phone cameras have 200 million.
    pub const MAX_PIXELS: u64 = 256_000_000;

    /// `None` unless there is a pixel, and three bytes for each.
    pub fn from_rgb(width: u32, height: u32, bytes: Vec<u8>) -> Option<Picture> {
        let whole = bytes.len() as u64 == u64::from(width) * u64::from(height) * 3;
        let image = RgbImage::from_raw(width, height, bytes)?;
        (whole && !image.is_empty()).then_some(Picture(image))
    }

    /// Reads a JPEG, PNG or WebP file, turned as its EXIF says. What is transparent becomes white.
    pub fn decode(bytes: &[u8]) -> Result<Picture, PictureError> {
        Picture::decode_within(bytes, Picture::MAX_PIXELS)
    }

    /// As [`decode`](Picture::decode), for a caller that can afford fewer pixels.
    pub fn decode_within(bytes: &[u8], max_pixels: u64) -> Result<Picture, PictureError> {
        let format = format(bytes)?;
        if bytes.len() > Picture::MAX_BYTES {
            return Err(PictureError::TooManyBytes);
        }
        let is_whole = is_whole(bytes, format);
        let fault = |error: ImageError| match is_whole {
            true => PictureError::Damaged(cause(&error)),
            false => PictureError::CutOff,
        };
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(MAX_DECODED_BYTES);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(fault)?;

        let (width, height) = decoder.dimensions();
        let depth = u64::from(decoder.color_type().bytes_per_pixel());
        let limit = (max_pixels.min(Picture::MAX_PIXELS)).min(MAX_DECODED_BYTES / depth);
        if u64::from(width) * u64::from(height) > limit {
            return Err(PictureError::TooManyPixels {
                width,
                height,
                limit,
            });
        }
        // The JPEG decoder would fill in the rest with grey.
        if !is_whole && format == ImageFormat::Jpeg {
            return Err(PictureError::CutOff);
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let image = over_white(DynamicImage::from_decoder(decoder).map_err(fault)?);
        if image.is_empty() {
            return Err(PictureError::Damaged("it has no pixels".to_owned()));
        }
        Ok(Picture(upright(image, orientation)))
    }

    pub fn image(&self) -> &RgbImage {
        &self.0
    }
}

/// Whether a file that starts with these bytes is a picture, be it one that
/// [`Picture::decode`] reads or one that it refuses by name. The first 64 bytes are enough.
pub fn is_picture(bytes: &[u8]) -> bool {
    format(bytes) != Err(PictureError::NotAPicture)
}

fn format(bytes: &[u8]) -> Result<ImageFormat, PictureError> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..at + mark.len()) == Some(mark);
    let other = match bytes {
        [0xFF, 0xD8, 0xFF, ..] => return Ok(ImageFormat::Jpeg),
        _ if has(0, b"\x89PNG\r\n\x1A\n") => return Ok(ImageFormat::Png),
        _ if has(0, b"RIFF") && has(8, b"WEBP") => return Ok(ImageFormat::WebP),
        [_, _, _, length, b'f', b't', b'y', b'p', brands @ ..] => {
            let brands = &brands[..brands.len().min(usize::from(*length).saturating_sub(8))];
            let is = |names: &[&[u8]]| brands.chunks(4).any(|brand| names.contains(&brand));
            if is(&[b"avif", b"avis"]) {
                "AVIF"
            } else if is(&[b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1"]) {
                return Err(PictureError::Heic);
            } else {
                return Err(PictureError::NotAPicture);
            }
        }
        _ if has(0, b"GIF87a") || has(0, b"GIF89a") => "GIF",
        _ if has(0, b"II*\0") || has(0, b"MM\0*") => "TIFF or raw",
        _ if has(0, b"BM") && has(6, &[0; 4]) && has(15, &[0; 3]) => "BMP",
        _ if has(0, &[0xFF, 0x0A]) || has(0, b"\0\0\0\x0CJXL ") => "JPEG XL",
        _ => return Err(PictureError::NotAPicture),
    };
    Err(PictureError::Unsupported(other))
}

/// Whether the file goes on to the end that its format gives it. More may follow, as the film in
/// a phone's moving photo does.
fn is_whole(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Jpeg => jpeg_ends(bytes).is_some(),
        ImageFormat::Png => bytes.windows(4).rev().any(|name| name == b"IEND"),
        _ => {
            let length = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]);
            bytes.len() as u64 >= u64::from(length) + 8
        }
    }
}

/// Steps over segments, since a thumbnail in one of them has an end marker of its own.
fn jpeg_ends(mut rest: &[u8]) -> Option<()> {
    loop {
        rest = &rest[rest.iter().position(|&byte| byte == 0xFF)? + 1..];
        match *rest.first()? {
            0xD9 => return Some(()),
            0x00 | 0x01 | 0xD0..=0xD8 | 0xFF => {}
            _ => {
                let length = u16::from_be_bytes([*rest.get(1)?, *rest.get(2)?]);
                rest = rest.get(1 + usize::from(length)..)?;
            }
        }
    }
}

/// The innermost account of a fault, on one line.
fn cause(error: &dyn std::error::Error) -> String {
    if let Some(inner) = error.source() {
        return cause(inner);
    }
    let text = error.to_string().replace(char::is_control, " ");
    text.trim().chars().take(120).collect()
}

fn over_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let pixel = image.get_pixel(x, y);
        let shade = |value: u8| (u32::from(255 - value) * u32::from(pixel[3]) + 127) / 255;
        pixel.to_rgb().map(|value| 255 - shade(value) as u8)
    })
}

/// Copies in tiles, since a quarter turn row by row misses the cache at every pixel.
fn upright(image: RgbImage, orientation: Orientation) -> RgbImage {
    const TILE: usize = 32;
    let (width, height) = (image.width() as isize, image.height() as isize);
    let (right, bottom) = (width - 1, (height - 1) * width);
    // Where the top left pixel is stored, and how far on are the next across and the next down.
    let (start, across, down, is_on_its_side) = match orientation {
        Orientation::NoTransforms => return image,
        Orientation::FlipHorizontal => (right, -1, width, false),
        Orientation::Rotate180 => (bottom + right, -1, -width, false),
        Orientation::FlipVertical => (bottom, 1, -width, false),
        Orientation::Rotate90FlipH => (0, width, 1, true),
        Orientation::Rotate90 => (bottom, -width, 1, true),
        Orientation::Rotate270FlipH => (bottom + right, -width, -1, true),
        Orientation::Rotate270 => (right, width, -1, true),
    };
    let mut turned = match is_on_its_side {
        true => RgbImage::new(image.height(), image.width()),
        false => RgbImage::new(image.width(), image.height()),
    };
    let columns = turned.width() as usize;
    let (stored, _) = image.as_chunks::<3>();
    let (pixels, _) = turned.as_chunks_mut::<3>();
    for (band, rows) in pixels.chunks_mut(TILE * columns).enumerate() {
        for left in (0..columns).step_by(TILE) {
            for (y, row) in rows.chunks_mut(columns).enumerate() {
                let mut from = start + (band * TILE + y) as isize * down + left as isize * across;
                for pixel in &mut row[left..columns.min(left + TILE)] {
                    *pixel = stored[from as usize];
                    from += across;
                }
            }
        }
    }
    turned
}
