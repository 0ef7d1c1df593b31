//! Floats as pairs of 16-bit integers, with a unit for each row or column.

// Indexed loops over constant bounds are what the compiler turns into registers.
#![allow(clippy::needless_range_loop)]

use crate::Matrix;
use crate::lanewise::{Lanewise, ROUNDER};

const PANEL: usize = Matrix::COLUMN_STEP;

/// The length to which rows and columns are scaled before rounding. No value can then pass 16
/// bits, and by Cauchy and Schwarz no sum of products can pass 32.
const NORM: f32 = 32_700.0;

/// Keeps the scale of a row of zeros finite.
const LEAST_SQUARE: f32 = 1e-30;

/// Writes `2 * depth` floats as `depth` pairs of integers, and returns what they count in.
#[inline(always)]
pub(crate) unsafe fn round_row<V: Lanewise>(row: *const f32, depth: usize, to: *mut f32) -> f32 {
    unsafe {
        let mut squares = [V::splat(0.0); 2];
        for word in (0..depth).step_by(V::LANES) {
            let (low, high) = (V::load(row.add(word)), V::load(row.add(depth + word)));
            squares = [
                squares[0].add_product(low, low),
                squares[1].add_product(high, high),
            ];
        }
        let unit = (squares[0].add(squares[1]).total() + LEAST_SQUARE).sqrt() * (1.0 / NORM);
        let (scale, rounder) = (V::splat(1.0 / unit), V::splat(ROUNDER));
        for word in (0..depth).step_by(V::LANES) {
            let low = rounder.add_product(V::load(row.add(word)), scale);
            let high = rounder.add_product(V::load(row.add(depth + word)), scale);
            low.pair(high).store(to.add(word));
        }
        unit
    }
}

/// Scales each column to the length [`NORM`], and pairs the first half of the rows with the second.
pub(crate) fn round_columns(block: &[[f32; PANEL]], words: &mut [f32], units: &mut [f32]) {
    let mut squares = [0.0; PANEL];
    for row in block {
        (0..PANEL).for_each(|lane| squares[lane] += row[lane] * row[lane]);
    }
    let scales = squares.map(|square| NORM / (square + LEAST_SQUARE).sqrt());
    (0..PANEL).for_each(|lane| units[lane] = 1.0 / scales[lane]);
    let (low, high) = block.split_at(block.len() / 2);
    for ((low, high), words) in low.iter().zip(high).zip(words.chunks_exact_mut(PANEL)) {
        for lane in 0..PANEL {
            let round = |value: f32| (value * scales[lane] + ROUNDER).to_bits();
            words[lane] = f32::from_bits(round(low[lane]) & 0xffff | round(high[lane]) << 16);
        }
    }
}
