//! Products with a small matrix in 16-bit integers. Its weights stay in the nearest cache, and the
//! other side's rows are rounded a few at a time, just before they are used.

// Indexed loops over constant bounds are what the compiler turns into registers.
#![allow(clippy::needless_range_loop)]

use std::mem::MaybeUninit;

use crate::lanewise::{Lanewise, LanewiseJob};
use crate::rounding::{round_columns, round_row};
use crate::{Kernels, Matrix, Start};

const PANEL: usize = Matrix::COLUMN_STEP;
/// Words from one rounded row to the next. As a constant it costs no register.
const STRIDE: usize = Rounded::MAX_ROWS / 2 + PANEL;

/// The right side of a product.
#[derive(Debug)]
pub struct Rounded {
    /// A row for each pair of rows.
    words: Matrix,
    /// One row: what each column counts in.
    units: Matrix,
}

impl Rounded {
    pub const MAX_ROWS: usize = 1024;

    pub fn new(matrix: &Matrix) -> Rounded {
        let (rows, columns) = matrix.shape();
        assert!(rows <= Rounded::MAX_ROWS, "{rows} rows");
        let depth = rows.next_multiple_of(PANEL) / 2;
        let (mut words, mut units) = (Matrix::zeros(depth, columns), Matrix::zeros(1, columns));
        let (mut panel, mut pairs) = (vec![[0.0; PANEL]; 2 * depth], vec![0.0; depth * PANEL]);
        for first in (0..columns).step_by(PANEL) {
            for (lanes, row) in panel.iter_mut().zip(matrix.rows()) {
                lanes.copy_from_slice(&row[first..][..PANEL]);
            }
            round_columns(&panel, &mut pairs, &mut units.values_mut()[first..]);
            for (row, pairs) in words.rows_mut().zip(pairs.chunks_exact(PANEL)) {
                row[first..][..PANEL].copy_from_slice(pairs);
            }
        }
        Rounded { words, units }
    }
}

impl Kernels {
    /// `out = start + a b`, to about four digits. With `relu`, negative values become zero.
    pub fn multiply_rounded(
        self,
        a: &Matrix,
        b: &Rounded,
        start: Start,
        relu: bool,
        out: &mut Matrix,
    ) {
        let (rows, (depth, columns)) = (a.shape().0, b.words.shape());
        assert_eq!(a.shape().1, 2 * depth);
        let (out, start) = start.prepare(rows, columns, out);
        let product = Product {
            a: a.values().as_ptr(),
            words: b.words.values().as_ptr(),
            units: b.units.values().as_ptr(),
            start,
            floor: if relu { 0.0 } else { f32::NEG_INFINITY },
            out,
            rows,
            depth,
            columns,
        };
        // SAFETY: the shapes were checked above, and the depth when `b` was made.
        unsafe { self.fitting(depth).run_lanewise(product) }
    }
}

#[derive(Clone, Copy)]
struct Product {
    a: *const f32,
    words: *const f32,
    units: *const f32,
    start: Option<(*const f32, usize)>,
    floor: f32,
    out: *mut f32,
    rows: usize,
    depth: usize,
    columns: usize,
}

#[repr(align(64))]
struct Band<const ROWS: usize>([[MaybeUninit<f32>; STRIDE]; ROWS]);

impl LanewiseJob for Product {
    #[inline(always)]
    unsafe fn run<V: Lanewise>(self) {
        let mut row = 0;
        while row < self.rows {
            row += match self.rows - row {
                6.. if V::MANY_REGISTERS => unsafe { self.band::<V, 6>(row) },
                // A browser's compiler needs more spare registers.
                5.. if V::LANES == 8 => unsafe { self.band::<V, 5>(row) },
                4.. if V::LANES == 4 => unsafe { self.band::<V, 4>(row) },
                _ => unsafe { self.band::<V, 1>(row) },
            };
        }
    }
}

impl Product {
    /// Works out `ROWS` whole rows, and returns `ROWS`.
    #[inline(always)]
    unsafe fn band<V: Lanewise, const ROWS: usize>(self, row: usize) -> usize {
        let mut band = Band([[MaybeUninit::uninit(); STRIDE]; ROWS]);
        let (left, mut units) = (band.0.as_mut_ptr().cast::<f32>(), [0.0; ROWS]);
        unsafe {
            for r in 0..ROWS {
                let from = self.a.add((row + r) * 2 * self.depth);
                units[r] = round_row::<V>(from, self.depth, left.add(r * STRIDE));
            }
            let mut column = 0;
            while column < self.columns {
                column += match (self.columns - column) / V::LANES {
                    4.. if V::MANY_REGISTERS => self.tile::<V, ROWS, 4>(left, units, row, column),
                    1 if V::LANES == PANEL => self.tile::<V, ROWS, 1>(left, units, row, column),
                    _ => self.tile::<V, ROWS, 2>(left, units, row, column),
                };
            }
        }
        ROWS
    }

    /// Works out one tile in registers, and returns its width.
    #[inline(always)]
    unsafe fn tile<V: Lanewise, const ROWS: usize, const VECTORS: usize>(
        self,
        mut left: *const f32,
        units: [f32; ROWS],
        row: usize,
        column: usize,
    ) -> usize {
        unsafe {
            let mut sums = [[V::splat(0.0); VECTORS]; ROWS];
            let mut words = self.words.add(column);
            for _ in 0..self.depth {
                let mut across = [V::splat(0.0); VECTORS];
                for v in 0..VECTORS {
                    across[v] = V::load(words.add(v * V::LANES));
                }
                for r in 0..ROWS {
                    let factor = V::splat(*left.add(r * STRIDE));
                    for v in 0..VECTORS {
                        sums[r][v] = sums[r][v].add_pair_products(factor, across[v]);
                    }
                }
                (left, words) = (left.add(1), words.wrapping_add(self.columns));
            }
            for r in 0..ROWS {
                for v in 0..VECTORS {
                    let lane = column + v * V::LANES;
                    let unit = V::splat(units[r]).mul(V::load(self.units.add(lane)));
                    let first = match self.start {
                        Some((start, step)) => V::load(start.add((row + r) * step + lane)),
                        None => V::splat(0.0),
                    };
                    first
                        .add_product(sums[r][v].integers_to_floats(), unit)
                        .max(V::splat(self.floor))
                        .store(self.out.add((row + r) * self.columns + lane));
                }
            }
        }
        VECTORS * V::LANES
    }
}
