//! A 3×3 filter by Winograd's F(4×4, 3×3): a tile of 4×4 results takes 36 products, not 144.
//!
//! The polynomials are evaluated at 0, ±A, ±B and infinity. The usual 1 and 2 for A and B
//! magnify rounding several times more, which 16-bit integers cannot afford.

use super::Call;
use super::product::{PANEL, Product};
use crate::lanewise::{Lanewise, LanewiseJob};
use crate::rounding::round_row;

pub(super) const FREQUENCIES: usize = SPAN * SPAN;
/// The side of a tile of results, and of the points that it depends on.
const SIDE: usize = 4;
const SPAN: usize = 6;
const A: f32 = 0.625;
const B: f32 = 1.5;

type Lanes = [f32; PANEL];

/// A filter's nine taps as frequencies.
pub(super) fn spectrum(taps: [Lanes; 9]) -> [Lanes; FREQUENCIES] {
    const AT_A: f32 = 2.0 * A * A * (A * A - B * B);
    const AT_B: f32 = 2.0 * B * B * (B * B - A * A);
    const ROWS: [[f32; 3]; SPAN] = [
        [1.0 / (A * A * B * B), 0.0, 0.0],
        [1.0 / AT_A, A / AT_A, A * A / AT_A],
        [1.0 / AT_A, -A / AT_A, A * A / AT_A],
        [1.0 / AT_B, B / AT_B, B * B / AT_B],
        [1.0 / AT_B, -B / AT_B, B * B / AT_B],
        [0.0, 0.0, 1.0],
    ];
    let mix = |[a, b, c]: [f32; 3], [x, y, z]: [Lanes; 3]| -> Lanes {
        std::array::from_fn(|lane| a * x[lane] + b * y[lane] + c * z[lane])
    };
    let mut spectrum = [[0.0; PANEL]; FREQUENCIES];
    for down in 0..SPAN {
        let row = [0, 1, 2].map(|x| mix(ROWS[down], [taps[x], taps[3 + x], taps[6 + x]]));
        for across in 0..SPAN {
            spectrum[down * SPAN + across] = mix(ROWS[across], row);
        }
    }
    spectrum
}

#[inline(always)]
unsafe fn to_frequencies<V: Lanewise>(d: [V; SPAN]) -> [V; SPAN] {
    unsafe {
        let even_a = d[4].add_product(V::splat(-B * B), d[2]);
        let odd_a = d[3].add_product(V::splat(-B * B), d[1]);
        let even_b = d[4].add_product(V::splat(-A * A), d[2]);
        let odd_b = d[3].add_product(V::splat(-A * A), d[1]);
        let (sum, product) = (V::splat(-A * A - B * B), V::splat(A * A * B * B));
        [
            d[4].add_product(sum, d[2]).add_product(product, d[0]),
            even_a.add_product(V::splat(A), odd_a),
            even_a.add_product(V::splat(-A), odd_a),
            even_b.add_product(V::splat(B), odd_b),
            even_b.add_product(V::splat(-B), odd_b),
            d[5].add_product(sum, d[3]).add_product(product, d[1]),
        ]
    }
}

#[inline(always)]
unsafe fn to_points<V: Lanewise>(m: [V; SPAN]) -> [V; SIDE] {
    unsafe {
        let (even_a, odd_a) = (m[1].add(m[2]), m[1].sub(m[2]));
        let (even_b, odd_b) = (m[3].add(m[4]), m[3].sub(m[4]));
        [
            m[0].add(even_a).add(even_b),
            odd_a.mul(V::splat(A)).add_product(V::splat(B), odd_b),
            even_a
                .mul(V::splat(A * A))
                .add_product(V::splat(B * B), even_b),
            m[5].add_product(V::splat(A * A * A), odd_a)
                .add_product(V::splat(B * B * B), odd_b),
        ]
    }
}

/// Writes the frequencies of the tile at these points, one row of channels every `step` floats.
#[inline(always)]
unsafe fn analyse<V: Lanewise>(
    points: &[[*const f32; SPAN]; SPAN],
    channels: usize,
    to: *mut f32,
    step: usize,
) {
    unsafe {
        for channel in (0..channels).step_by(V::LANES) {
            let mut half = [[V::splat(0.0); SPAN]; SPAN];
            for y in 0..SPAN {
                let mut row = [V::splat(0.0); SPAN];
                for x in 0..SPAN {
                    row[x] = V::load(points[y][x].add(channel));
                }
                half[y] = to_frequencies(row);
            }
            for across in 0..SPAN {
                let mut column = [V::splat(0.0); SPAN];
                for y in 0..SPAN {
                    column[y] = half[y][across];
                }
                let column = to_frequencies(column);
                for down in 0..SPAN {
                    column[down].store(to.add((down * SPAN + across) * step + channel));
                }
            }
        }
    }
}

/// The results of one vector of channels, whose frequencies lie a panel apart.
#[inline(always)]
unsafe fn synthesise<V: Lanewise>(from: *const f32) -> [[V; SIDE]; SIDE] {
    unsafe {
        let mut half = [[V::splat(0.0); SPAN]; SIDE];
        for across in 0..SPAN {
            let mut column = [V::splat(0.0); SPAN];
            for down in 0..SPAN {
                column[down] = V::load(from.add((down * SPAN + across) * PANEL));
            }
            let column = to_points(column);
            for y in 0..SIDE {
                half[y][across] = column[y];
            }
        }
        [
            to_points(half[0]),
            to_points(half[1]),
            to_points(half[2]),
            to_points(half[3]),
        ]
    }
}

pub(super) struct Winograd<'a, const INTEGERS: bool>(pub Call<'a>);

impl<const INTEGERS: bool> LanewiseJob for Winograd<'_, INTEGERS> {
    #[inline(always)]
    unsafe fn run<V: Lanewise>(self) {
        let Call {
            filter,
            x,
            width,
            add,
            out,
            work,
        } = self.0;
        let (inputs, outputs, height) = (filter.inputs, filter.outputs, x.shape().0 / width);
        let depth = filter.precision.words(inputs);
        let across = width.div_ceil(SIDE);
        let tiles = across * height.div_ceil(SIDE);
        let corner = |tile: usize| (tile / across * SIDE, tile % across * SIDE);
        work.left.reshape(FREQUENCIES * tiles, inputs);
        work.units.resize(FREQUENCIES * tiles, 0.0);
        work.tile.reshape(FREQUENCIES, inputs);
        work.products.reshape(tiles * FREQUENCIES, PANEL);
        work.zeros.reset(1, inputs);
        let left = work.left.values_mut().as_mut_ptr();
        let unrounded = work.tile.values_mut().as_mut_ptr();
        let products = work.products.values_mut().as_mut_ptr();
        let (x, out) = (x.values().as_ptr(), out.values_mut().as_mut_ptr());

        unsafe {
            for tile in 0..tiles {
                let (top, first) = corner(tile);
                let mut points = [[work.zeros.values().as_ptr(); SPAN]; SPAN];
                for y in top.saturating_sub(1)..height.min(top + SIDE + 1) {
                    for column in first.saturating_sub(1)..width.min(first + SIDE + 1) {
                        points[y + 1 - top][column + 1 - first] =
                            x.add((y * width + column) * inputs);
                    }
                }
                if !INTEGERS {
                    analyse::<V>(&points, inputs, left.add(tile * depth), tiles * depth);
                    continue;
                }
                analyse::<V>(&points, inputs, unrounded, inputs);
                for frequency in 0..FREQUENCIES {
                    let row = frequency * tiles + tile;
                    work.units[row] = round_row::<V>(
                        unrounded.add(frequency * inputs),
                        depth,
                        left.add(row * depth),
                    );
                }
            }

            for panel in 0..outputs / PANEL {
                for frequency in 0..FREQUENCIES {
                    let block = panel * FREQUENCIES + frequency;
                    Product {
                        left: left.add(frequency * tiles * depth),
                        left_units: work.units.as_ptr().add(frequency * tiles),
                        rows: tiles,
                        depth,
                        weights: filter.words.values().as_ptr().add(block * depth * PANEL),
                        weight_units: filter.units.values().as_ptr().add(block * PANEL),
                        out: products.add(frequency * PANEL),
                        out_step: FREQUENCIES * PANEL,
                        add: false,
                    }
                    .run::<V, INTEGERS>();
                }
                for tile in 0..tiles {
                    let (top, first) = corner(tile);
                    for lane in (0..PANEL).step_by(V::LANES) {
                        let results =
                            synthesise::<V>(products.add(tile * FREQUENCIES * PANEL + lane));
                        for y in 0..SIDE {
                            for column in 0..SIDE {
                                if top + y < height && first + column < width {
                                    let point = (top + y) * width + first + column;
                                    let to = out.add(point * outputs + panel * PANEL + lane);
                                    let result = results[y][column];
                                    if add { result.add(V::load(to)) } else { result }.store(to);
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
