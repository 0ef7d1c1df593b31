//! Rows times one panel of weights: the loop where a network spends its time.

use crate::Matrix;
use crate::lanewise::Lanewise;

/// Output channels that are worked out together.
pub(super) const PANEL: usize = Matrix::COLUMN_STEP;

/// Rows whose sums fit in sixteen registers, beside the weights and the products.
const TILE: usize = 5;
/// The same where one vector spans a panel. More would need too many registers for addresses.
const TALL_TILE: usize = 9;
const UNROLL: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Product {
    /// `rows` rows of `depth` words, and for integers a unit for each.
    pub left: *const f32,
    pub left_units: *const f32,
    pub rows: usize,
    pub depth: usize,
    /// `depth` rows of one panel. The next product's weights lie straight after.
    pub weights: *const f32,
    pub weight_units: *const f32,
    pub out: *mut f32,
    pub out_step: usize,
    pub add: bool,
}

impl Product {
    #[inline(always)]
    pub(super) unsafe fn run<V: Lanewise, const INTEGERS: bool>(self) {
        let is_one_vector = V::LANES == PANEL;
        let mut tiles = self
            .rows
            .div_ceil(if is_one_vector { TALL_TILE } else { TILE });
        // Weights come from memory and are used once, so the next are fetched evenly meanwhile.
        let ahead = &mut self.weights.wrapping_add(self.depth * PANEL).cast::<u8>();
        let step = (UNROLL * PANEL * size_of::<f32>() / 2).div_ceil(tiles.max(1));
        let mut row = 0;
        while is_one_vector && tiles > 0 {
            // Tiles of even height, since a short one leaves the multipliers waiting.
            row += unsafe {
                match (self.rows - row).div_ceil(tiles) {
                    1 => self.tile::<V, INTEGERS, 1, 1>(row, 0, ahead, step),
                    2 => self.tile::<V, INTEGERS, 2, 1>(row, 0, ahead, step),
                    3 => self.tile::<V, INTEGERS, 3, 1>(row, 0, ahead, step),
                    4 => self.tile::<V, INTEGERS, 4, 1>(row, 0, ahead, step),
                    5 => self.tile::<V, INTEGERS, 5, 1>(row, 0, ahead, step),
                    6 => self.tile::<V, INTEGERS, 6, 1>(row, 0, ahead, step),
                    7 => self.tile::<V, INTEGERS, 7, 1>(row, 0, ahead, step),
                    8 => self.tile::<V, INTEGERS, 8, 1>(row, 0, ahead, step),
                    _ => self.tile::<V, INTEGERS, TALL_TILE, 1>(row, 0, ahead, step),
                }
            };
            tiles -= 1;
        }
        if is_one_vector {
            return;
        }
        for column in (0..PANEL).step_by(2 * V::LANES) {
            let mut row = 0;
            while row < self.rows {
                row += unsafe {
                    match self.rows - row {
                        1 => self.tile::<V, INTEGERS, 1, 2>(row, column, ahead, step),
                        2 => self.tile::<V, INTEGERS, 2, 2>(row, column, ahead, step),
                        3 | 6 => self.tile::<V, INTEGERS, 3, 2>(row, column, ahead, step),
                        4 | 7 | 8 => self.tile::<V, INTEGERS, 4, 2>(row, column, ahead, step),
                        _ => self.tile::<V, INTEGERS, TILE, 2>(row, column, ahead, step),
                    }
                };
            }
        }
    }

    /// Works out `ROWS` rows of `VECTORS` vectors in registers, and returns `ROWS`.
    #[inline(always)]
    unsafe fn tile<V: Lanewise, const INTEGERS: bool, const ROWS: usize, const VECTORS: usize>(
        self,
        row: usize,
        column: usize,
        ahead: &mut *const u8,
        step: usize,
    ) -> usize {
        unsafe {
            let mut sums = [[V::splat(0.0); VECTORS]; ROWS];
            let mut left = self.left.add(row * self.depth);
            let mut weights = self.weights.add(column);
            for _ in 0..self.depth / UNROLL {
                for _ in 0..2 {
                    V::prefetch(*ahead);
                    *ahead = ahead.wrapping_add(step);
                }
                for word in 0..UNROLL {
                    let mut across = [V::splat(0.0); VECTORS];
                    for v in 0..VECTORS {
                        across[v] = V::load(weights.add(word * PANEL + v * V::LANES));
                    }
                    for r in 0..ROWS {
                        let factor = V::splat(*left.add(r * self.depth + word));
                        for v in 0..VECTORS {
                            sums[r][v] = if INTEGERS {
                                sums[r][v].add_pair_products(factor, across[v])
                            } else {
                                sums[r][v].add_product(factor, across[v])
                            };
                        }
                    }
                }
                (left, weights) = (left.add(UNROLL), weights.wrapping_add(UNROLL * PANEL));
            }
            for r in 0..ROWS {
                for v in 0..VECTORS {
                    let lane = column + v * V::LANES;
                    let mut sum = sums[r][v];
                    if INTEGERS {
                        let unit = V::splat(*self.left_units.add(row + r));
                        sum = sum
                            .integers_to_floats()
                            .mul(unit.mul(V::load(self.weight_units.add(lane))));
                    }
                    let to = self.out.add((row + r) * self.out_step + lane);
                    if self.add { sum.add(V::load(to)) } else { sum }.store(to);
                }
            }
        }
        ROWS
    }
}
