//! Files to pictures.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, LumaA, Rgb, RgbImage};
use ranka_vision::{Picture, PictureError, is_picture};

fn gradient() -> DynamicImage {
    RgbImage::from_fn(70, 45, |x, y| {
        Rgb([3 * x as u8, 5 * y as u8, (x * y) as u8])
    })
    .into()
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn pixels(bytes: &[u8]) -> RgbImage {
    Picture::decode(bytes).unwrap().image().clone()
}

/// With an end marker inside its EXIF, as a thumbnail has.
fn jpeg_with_orientation(value: u8) -> Vec<u8> {
    let mut exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".to_vec();
    exif.extend([value, 0, 0, 0, 0, 0, 0, 0xFF, 0xD9]);
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif).unwrap();
    gradient().write_with_encoder(encoder).unwrap();
    bytes
}

#[test]
fn all_eight_orientations_come_out_upright() {
    let stored = pixels(&jpeg_with_orientation(1));
    for value in 1..=8 {
        let mut expected = DynamicImage::from(stored.clone());
        expected.apply_orientation(Orientation::from_exif(value).unwrap());
        assert!(
            pixels(&jpeg_with_orientation(value)) == expected.into_rgb8(),
            "{value}"
        );
    }
}

#[test]
fn png_and_webp_keep_their_pixels_over_white() {
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        assert!(pixels(&encoded(gradient(), format)) == gradient().into_rgb8());
        let shades = ImageBuffer::from_fn(3, 1, |x, _| LumaA([0, [0_u8, 128, 255][x as usize]]));
        assert_eq!(
            *pixels(&encoded(shades, format)),
            [[255; 3], [127; 3], [0; 3]].concat()
        );
    }
    let deep = ImageBuffer::from_pixel(1, 1, Luma([0x8080_u16]));
    assert_eq!(*pixels(&encoded(deep, ImageFormat::Png)), [128; 3]);
}

#[test]
fn a_palette_is_looked_up_with_its_transparency() {
    // Two pixels: a red one, and a blue one that is transparent.
    let png = b"\x89PNG\x0D\x0A\x1A\x0A\
        \0\0\0\x0DIHDR\0\0\0\x02\0\0\0\x01\x08\x03\0\0\0\xC3\xFC\x8F\xB8\
        \0\0\0\x06PLTE\xFF\0\0\0\0\xFFl\xA1\xFD\x8E\
        \0\0\0\x02tRNS\xFF\0\xE5\xB7\x30J\
        \0\0\0\x0BIDATx\x9Cc\x60\x60\x04\0\0\x04\0\x02\xBFz\x3FJ\
        \0\0\0\0IEND\xAEB\x60\x82";
    assert_eq!(*pixels(png), [255, 0, 0, 255, 255, 255]);
}

#[test]
fn a_file_that_is_cut_off_says_so_and_one_with_a_tail_is_read() {
    let others = [ImageFormat::Png, ImageFormat::WebP].map(|format| encoded(gradient(), format));
    for mut bytes in others.into_iter().chain([jpeg_with_orientation(1)]) {
        for length in [16, bytes.len() / 2, bytes.len() - 40] {
            assert_eq!(
                Picture::decode(&bytes[..length]).unwrap_err(),
                PictureError::CutOff
            );
        }
        bytes.extend(b"a moving photo's film \xFF\xE1\xFF");
        assert_eq!(pixels(&bytes).dimensions(), (70, 45));
    }
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let mut png = encoded(gradient(), ImageFormat::Png);
    png[60] ^= 0xFF;
    assert!(matches!(
        Picture::decode(&png),
        Err(PictureError::Damaged(_))
    ));
    let mut rng = fastrand::Rng::with_seed(1);
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let whole = encoded(gradient(), format);
        let is_refused = |_: &usize| {
            let mut bytes = whole.clone();
            bytes[rng.usize(..200)] = rng.u8(..);
            Picture::decode_within(&bytes, 100_000).is_err()
        };
        assert!((0..100).filter(is_refused).count() > 0);
    }
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let mut bytes = encoded(gradient(), ImageFormat::Jpeg);
    let frame = bytes
        .windows(2)
        .position(|marker| marker == [0xFF, 0xC0])
        .unwrap();
    bytes[frame + 5..frame + 9].copy_from_slice(&[0xEA, 0x60, 0xEA, 0x60]);
    let message = Picture::decode(&bytes).unwrap_err().to_string();
    assert!(
        message.contains("60000x60000, which is over the limit of 256 megapixels"),
        "{message}"
    );
}

#[test]
fn other_formats_are_refused_by_name() {
    use PictureError::*;
    for (bytes, error) in [
        (&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], Heic),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1avif", Unsupported("AVIF")),
        (b"GIF89a", Unsupported("GIF")),
        (b"\0\0\0\x18ftypisom\0\0\0\0isommp41", NotAPicture),
        (b"(;GM[1])", NotAPicture),
        (b"", NotAPicture),
    ] {
        assert_eq!(is_picture(bytes), error != NotAPicture);
        assert_eq!(Picture::decode(bytes).unwrap_err(), error);
    }
}
