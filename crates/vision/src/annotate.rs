//! A reading drawn over its picture, for a person to check.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};
use ranka_rules::Colour;

use crate::{Picture, Reading};

const GRID: Rgb<u8> = Rgb([0, 200, 255]);
const DOUBT: Rgb<u8> = Rgb([255, 40, 40]);

/// A PNG file of the picture with the grid, a dot of the opposite colour on each stone, and a red
/// ring round each doubtful point.
pub fn annotate(picture: &Picture, reading: &Reading) -> Vec<u8> {
    let mut image = picture.image().clone();
    let (size, points) = (reading.size, &reading.points);
    for (index, point) in points.iter().enumerate() {
        let right = points.get(index + 1).filter(|_| (index + 1) % size != 0);
        for next in right.into_iter().chain(points.get(index + size)) {
            let half_width = (point.radius * 0.05).max(0.6);
            paint(&mut image, [point.at, next.at], 0.0, half_width, GRID);
        }
    }
    for point in points {
        let (centre, radius) = ([point.centre; 2], point.radius);
        match point.sight.stone() {
            Some(Colour::Black) => paint(&mut image, centre, 0.0, radius * 0.4, Rgb([255; 3])),
            Some(Colour::White) => paint(&mut image, centre, 0.0, radius * 0.4, Rgb([0; 3])),
            None => {}
        }
        if point.sight.is_doubtful() {
            paint(
                &mut image,
                centre,
                radius * 0.9,
                (radius * 0.1).max(0.8),
                DOUBT,
            );
        }
    }
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Sub);
    (image.write_with_encoder(encoder)).expect("any picture fits a PNG file in memory");
    file
}

/// Colours the pixels that are `away` from a segment, give or take `half_width`. That is a line,
/// or when the ends are one place, a dot or a ring.
fn paint(
    image: &mut RgbImage,
    [from, to]: [[f32; 2]; 2],
    away: f32,
    half_width: f32,
    ink: Rgb<u8>,
) {
    let reach = away + half_width + 1.0;
    let span = |axis: usize, limit: u32| {
        let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        (low - reach) as u32..((high + reach + 1.0) as u32).min(limit)
    };
    let along = [to[0] - from[0], to[1] - from[1]];
    let length_squared = (along[0].powi(2) + along[1].powi(2)).max(f32::EPSILON);
    for y in span(1, image.height()) {
        for x in span(0, image.width()) {
            let at = [x as f32 + 0.5 - from[0], y as f32 + 0.5 - from[1]];
            let part = ((at[0] * along[0] + at[1] * along[1]) / length_squared).clamp(0.0, 1.0);
            let off = [at[0] - part * along[0], at[1] - part * along[1]];
            let distance = (off[0].powi(2) + off[1].powi(2)).sqrt();
            let cover = (half_width + 0.5 - (distance - away).abs()).min(1.0);
            if cover > 0.0 {
                for (value, ink) in image.get_pixel_mut(x, y).0.iter_mut().zip(ink.0) {
                    *value = (f32::from(*value) * (1.0 - cover) + f32::from(ink) * cover) as u8;
                }
            }
        }
    }
}
