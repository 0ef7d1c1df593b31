// Indexed loops over constant bounds are what the compiler turns into registers.
#![allow(clippy::needless_range_loop)]

use crate::dispatch::Job;
use crate::simd::Simd;
use crate::{Kernels, Matrix};

/// A matrix that is mostly zeros, such as a board's lines.
#[derive(Clone, Debug, Default)]
pub struct Sparse {
    /// Where each row's entries end.
    ends: Vec<u32>,
    /// A column, which is below `columns`, and its weight.
    entries: Vec<(u32, f32)>,
    columns: usize,
}

impl Sparse {
    /// Starts again, with no rows.
    pub fn clear(&mut self, columns: usize) {
        self.ends.clear();
        self.entries.clear();
        self.columns = columns;
    }

    /// Adds a row that has one weight in each of these columns.
    #[inline]
    pub fn push_row(&mut self, weight: f32, columns: impl IntoIterator<Item = usize>) {
        for column in columns {
            assert!(column < self.columns);
            self.entries.push((column as u32, weight));
        }
        self.ends.push(self.entries.len() as u32);
    }

    /// The number of rows, and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.ends.len(), self.columns)
    }
}

impl Kernels {
    /// `out = sparse x`.
    pub fn gather(self, sparse: &Sparse, x: &Matrix, out: &mut Matrix) {
        out.reshape(sparse.ends.len(), x.shape().1);
        self.sparse_product::<SET>(sparse, x, out);
    }

    /// `out += sparse x`.
    pub fn add_gathered(self, sparse: &Sparse, x: &Matrix, out: &mut Matrix) {
        self.sparse_product::<ADD>(sparse, x, out);
    }

    /// `out += transpose(sparse) x`.
    pub fn add_scattered(self, sparse: &Sparse, x: &Matrix, out: &mut Matrix) {
        self.sparse_product::<SCATTER>(sparse, x, out);
    }

    fn sparse_product<const MODE: u8>(self, sparse: &Sparse, x: &Matrix, out: &mut Matrix) {
        let ((x_rows, columns), (out_rows, out_columns)) = (x.shape(), out.shape());
        let shape = if MODE == SCATTER {
            (x_rows, out_rows)
        } else {
            (out_rows, x_rows)
        };
        assert_eq!((shape, columns), (sparse.shape(), out_columns));
        let (x, out) = (x.values().as_ptr(), out.values_mut().as_mut_ptr());
        // SAFETY: the shapes were checked above, and every entry when it was added.
        unsafe {
            self.run(Product::<MODE> {
                sparse,
                x,
                out,
                columns,
            })
        }
    }
}

const SET: u8 = 0;
const ADD: u8 = 1;
const SCATTER: u8 = 2;

#[derive(Clone, Copy)]
struct Product<'a, const MODE: u8> {
    sparse: &'a Sparse,
    x: *const f32,
    out: *mut f32,
    columns: usize,
}

impl<const MODE: u8> Job for Product<'_, MODE> {
    /// In strips as wide as the registers allow, since each reads all the entries again.
    #[inline(always)]
    unsafe fn run<V: Simd>(self) {
        let mut column = 0;
        while column < self.columns {
            column += match (self.columns - column) / V::LANES {
                8.. => unsafe { self.strip::<V, 8>(column) },
                4.. => unsafe { self.strip::<V, 4>(column) },
                2.. => unsafe { self.strip::<V, 2>(column) },
                _ => unsafe { self.strip::<V, 1>(column) },
            };
        }
    }
}

impl<const MODE: u8> Product<'_, MODE> {
    /// Returns the strip's width.
    #[inline(always)]
    unsafe fn strip<V: Simd, const VECTORS: usize>(self, column: usize) -> usize {
        let at = |row: usize, vector: usize| row * self.columns + column + vector * V::LANES;
        let mut first = 0;
        for (row, &end) in self.sparse.ends.iter().enumerate() {
            let entries = &self.sparse.entries[first..end as usize];
            first = end as usize;
            unsafe {
                let mut held = [V::splat(0.0); VECTORS];
                if MODE != SET {
                    let from = if MODE == ADD {
                        self.out.cast_const()
                    } else {
                        self.x
                    };
                    for v in 0..VECTORS {
                        held[v] = V::load(from.add(at(row, v)));
                    }
                }
                for &(other, weight) in entries {
                    let weight = V::splat(weight);
                    for v in 0..VECTORS {
                        if MODE == SCATTER {
                            let to = self.out.add(at(other as usize, v));
                            V::load(to).add_product(weight, held[v]).store(to);
                        } else {
                            let value = V::load(self.x.add(at(other as usize, v)));
                            held[v] = held[v].add_product(weight, value);
                        }
                    }
                }
                if MODE != SCATTER {
                    for v in 0..VECTORS {
                        held[v].store(self.out.add(at(row, v)));
                    }
                }
            }
        }
        VECTORS * V::LANES
    }
}
