//! Products of 16-bit "brain floats", which double the speed of training where a processor has them.

use std::arch::x86_64::*;
use std::cell::RefCell;

use crate::Matrix;
use crate::dispatch::Job;
use crate::multiply::Product;
use crate::simd::Simd;

const LANES: usize = 16;

/// Sums are floats, and each lane of a factor is two brain floats.
#[derive(Clone, Copy)]
struct Pairs(__m512);

impl Simd for Pairs {
    const LANES: usize = LANES;
    const MANY_REGISTERS: bool = true;

    #[inline(always)]
    unsafe fn splat(value: f32) -> Self {
        unsafe { Pairs(Simd::splat(value)) }
    }
    #[inline(always)]
    unsafe fn load(from: *const f32) -> Self {
        unsafe { Pairs(Simd::load(from)) }
    }
    #[inline(always)]
    unsafe fn store(self, to: *mut f32) {
        unsafe { self.0.store(to) }
    }
    #[inline(always)]
    unsafe fn max(self, other: Self) -> Self {
        unsafe { Pairs(self.0.max(other.0)) }
    }
    #[inline(always)]
    unsafe fn add_product(self, a: Self, b: Self) -> Self {
        let halves = |pairs: Pairs| unsafe { std::mem::transmute::<__m512, __m512bh>(pairs.0) };
        unsafe { Pairs(_mm512_dpbf16_ps(self.0, halves(a), halves(b))) }
    }
    #[inline(always)]
    unsafe fn total(self) -> f32 {
        unsafe { self.0.total() }
    }
}

/// Rounds `count` floats from each of `low` and `high`, and writes them side by side.
#[inline(always)]
unsafe fn pair(low: *const f32, high: Option<*const f32>, count: usize, to: *mut f32) {
    unsafe {
        let rounded = |from: *const f32| {
            _mm512_add_epi32(_mm512_loadu_si512(from.cast()), _mm512_set1_epi32(0x8000))
        };
        for at in (0..count).step_by(LANES) {
            let low = _mm512_srli_epi32::<16>(rounded(low.add(at)));
            let high = high.map_or(_mm512_setzero_si512(), |high| rounded(high.add(at)));
            let both = _mm512_mask_blend_epi16(0xaaaa_aaaa, low, high);
            _mm512_storeu_si512(to.add(at).cast(), both);
        }
    }
}

/// Pairs the first half of the rows with the second.
#[inline(always)]
unsafe fn pair_rows(from: *const f32, rows: usize, columns: usize, to: &mut Matrix) -> *const f32 {
    let (half, whole) = (rows.div_ceil(2), rows / 2 * columns);
    to.reshape(half, columns);
    let to = to.values_mut().as_mut_ptr();
    unsafe {
        pair(from, Some(from.add(half * columns)), whole, to);
        pair(from.add(whole), None, rows % 2 * columns, to.add(whole));
    }
    to
}

thread_local! {
    static FACTORS: RefCell<[Matrix; 2]> = RefCell::default();
}

/// Whether the product's rows can be paired a whole vector at a time.
pub(crate) fn fits(product: &Product) -> bool {
    product.row_step == 1 || product.depth.is_multiple_of(2 * LANES)
}

/// As `Kernels::run`, for a product that [`fits`].
#[target_feature(enable = "avx512f,avx512bw,avx512bf16")]
pub(crate) unsafe fn multiply(mut product: Product) {
    let [mut left, mut right] = FACTORS.take();
    let Product { a, rows, depth, .. } = product;
    let half = depth.div_ceil(2);
    unsafe {
        product.b = pair_rows(product.b, depth, product.columns, &mut right);
        if product.row_step == 1 {
            product.a = pair_rows(a, depth, rows, &mut left);
        } else {
            left.reshape(rows, half);
            for (row, to) in left.rows_mut().enumerate() {
                let low = a.add(row * depth);
                pair(low, Some(low.add(half)), half, to.as_mut_ptr());
            }
            (product.a, product.row_step) = (left.values().as_ptr(), half);
        }
        product.depth = half;
        product.run::<Pairs>();
    }
    FACTORS.set([left, right]);
}
