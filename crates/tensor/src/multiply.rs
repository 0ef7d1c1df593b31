// Indexed loops over constant bounds are what the compiler turns into registers.
#![allow(clippy::needless_range_loop)]

use crate::dispatch::Job;
use crate::simd::Simd;
use crate::{Kernels, Matrix};

/// What a product is added to.
#[derive(Clone, Copy, Debug)]
pub enum Start<'a> {
    Zero,
    /// One row, repeated.
    Bias(&'a Matrix),
    /// What the output holds already.
    Output,
}

impl Start<'_> {
    /// Gives `out` its shape. Returns its values, then the first values and the step between their
    /// rows.
    pub(crate) fn prepare(
        self,
        rows: usize,
        columns: usize,
        out: &mut Matrix,
    ) -> (*mut f32, Option<(*const f32, usize)>) {
        match self {
            Start::Output => assert_eq!(out.shape(), (rows, columns)),
            _ => out.reshape(rows, columns),
        }
        let out = out.values_mut().as_mut_ptr();
        let first = match self {
            Start::Zero => None,
            Start::Output => Some((out.cast_const(), columns)),
            Start::Bias(bias) => {
                assert_eq!(bias.shape(), (1, columns));
                Some((bias.values().as_ptr(), 0))
            }
        };
        (out, first)
    }
}

impl Kernels {
    /// `out = start + a b`.
    pub fn multiply(self, a: &Matrix, b: &Matrix, start: Start, out: &mut Matrix) {
        self.product(a, false, b, start, false, out);
    }

    /// `out = max(0, start + a b)`.
    pub fn multiply_relu(self, a: &Matrix, b: &Matrix, start: Start, out: &mut Matrix) {
        self.product(a, false, b, start, true, out);
    }

    /// `out += transpose(a) b`.
    pub fn add_transposed_product(self, a: &Matrix, b: &Matrix, out: &mut Matrix) {
        self.product(a, true, b, Start::Output, false, out);
    }

    fn product(
        self,
        a: &Matrix,
        transposed: bool,
        b: &Matrix,
        start: Start,
        relu: bool,
        out: &mut Matrix,
    ) {
        let ((a_rows, a_columns), (depth, columns)) = (a.shape(), b.shape());
        let (rows, a_depth, row_step, depth_step) = if transposed {
            (a_columns, a_rows, 1, a_columns)
        } else {
            (a_rows, a_columns, a_columns, 1)
        };
        assert_eq!(a_depth, depth);
        let (out, start) = start.prepare(rows, columns, out);
        let (a, b) = (a.values().as_ptr(), b.values().as_ptr());
        let product = Product {
            a,
            row_step,
            depth_step,
            b,
            start,
            relu,
            out,
            rows,
            depth,
            columns,
        };
        #[cfg(target_arch = "x86_64")]
        if self.is_brief() && crate::brief::fits(&product) {
            // SAFETY: as below, and the instructions were detected.
            return unsafe { crate::brief::multiply(product) };
        }
        // SAFETY: the shapes were checked above.
        unsafe { self.run(product) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Product {
    pub a: *const f32,
    pub row_step: usize,
    depth_step: usize,
    pub b: *const f32,
    /// The first values, and the step between their rows.
    start: Option<(*const f32, usize)>,
    relu: bool,
    out: *mut f32,
    pub rows: usize,
    pub depth: usize,
    pub columns: usize,
}

impl Job for Product {
    /// Works down the output in strips a few vectors wide.
    #[inline(always)]
    unsafe fn run<V: Simd>(self) {
        let mut column = 0;
        while column < self.columns {
            // Four vectors never go as three and one: a strip of one leaves the multipliers waiting.
            let vectors = match (self.columns - column) / V::LANES {
                1 => 1,
                2 => 2,
                4 if V::MANY_REGISTERS => 4,
                4 => 2,
                // Three would take all of sixteen registers, and the compiler then spills some.
                _ if !V::MANY_REGISTERS => 2,
                _ => 3,
            };
            match vectors {
                1 => unsafe { self.strip::<V, 1>(column) },
                2 => unsafe { self.strip::<V, 2>(column) },
                3 => unsafe { self.strip::<V, 3>(column) },
                _ => unsafe { self.strip::<V, 4>(column) },
            }
            column += vectors * V::LANES;
        }
    }
}

impl Product {
    #[inline(always)]
    unsafe fn strip<V: Simd, const VECTORS: usize>(self, column: usize) {
        let mut row = 0;
        while row < self.rows {
            row += match self.rows - row {
                8.. if V::MANY_REGISTERS && VECTORS < 4 => unsafe {
                    self.tile::<V, 8, VECTORS>(row, column)
                },
                6.. => unsafe { self.tile::<V, 6, VECTORS>(row, column) },
                4.. => unsafe { self.tile::<V, 4, VECTORS>(row, column) },
                _ => unsafe { self.tile::<V, 1, VECTORS>(row, column) },
            };
        }
    }

    /// Works out one tile of the output in registers, and returns its height.
    #[inline(always)]
    unsafe fn tile<V: Simd, const ROWS: usize, const VECTORS: usize>(
        self,
        row: usize,
        column: usize,
    ) -> usize {
        unsafe {
            let zero = V::splat(0.0);
            let mut sums = [[zero; VECTORS]; ROWS];
            if let Some((start, step)) = self.start {
                for r in 0..ROWS {
                    for v in 0..VECTORS {
                        sums[r][v] = V::load(start.add((row + r) * step + column + v * V::LANES));
                    }
                }
            }
            let (mut a, mut b) = (
                self.a.wrapping_add(row * self.row_step),
                self.b.wrapping_add(column),
            );
            for _ in 0..self.depth {
                let mut weights = [zero; VECTORS];
                for v in 0..VECTORS {
                    weights[v] = V::load(b.add(v * V::LANES));
                }
                for r in 0..ROWS {
                    let factor = V::splat(*a.add(r * self.row_step));
                    for v in 0..VECTORS {
                        sums[r][v] = sums[r][v].add_product(factor, weights[v]);
                    }
                }
                (a, b) = (
                    a.wrapping_add(self.depth_step),
                    b.wrapping_add(self.columns),
                );
            }
            for r in 0..ROWS {
                for v in 0..VECTORS {
                    let sum = if self.relu {
                        sums[r][v].max(zero)
                    } else {
                        sums[r][v]
                    };
                    sum.store(
                        self.out
                            .add((row + r) * self.columns + column + v * V::LANES),
                    );
                }
            }
        }
        ROWS
    }
}
