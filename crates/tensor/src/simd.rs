//! A vector of floats in each instruction set.

/// Every method needs its instruction set to be present, and pointers good for `LANES` floats.
pub(crate) trait Simd: Copy {
    const LANES: usize;
    /// Whether there are 32 registers and not 16.
    const MANY_REGISTERS: bool;

    unsafe fn splat(value: f32) -> Self;
    unsafe fn load(from: *const f32) -> Self;
    unsafe fn store(self, to: *mut f32);
    unsafe fn max(self, other: Self) -> Self;
    /// `self + a * b`.
    unsafe fn add_product(self, a: Self, b: Self) -> Self;
    unsafe fn total(self) -> f32;
}

macro_rules! simd {
    ($vector:ty, lanes: $lanes:expr, many_registers: $many:expr,
     $splat:expr, $load:expr, $store:expr, $max:expr,
     |$sum:ident, $a:ident, $b:ident| $add_product:expr, |$whole:ident| $total:expr) => {
        #[allow(unused_unsafe)]
        impl Simd for $vector {
            const LANES: usize = $lanes;
            const MANY_REGISTERS: bool = $many;

            #[inline(always)]
            unsafe fn splat(value: f32) -> Self {
                unsafe { $splat(value) }
            }
            #[inline(always)]
            unsafe fn load(from: *const f32) -> Self {
                unsafe { $load(from) }
            }
            #[inline(always)]
            unsafe fn store(self, to: *mut f32) {
                unsafe { $store(to, self) }
            }
            #[inline(always)]
            unsafe fn max(self, other: Self) -> Self {
                unsafe { $max(self, other) }
            }
            #[inline(always)]
            unsafe fn add_product(self, $a: Self, $b: Self) -> Self {
                let $sum = self;
                unsafe { $add_product }
            }
            #[inline(always)]
            unsafe fn total(self) -> f32 {
                let $whole = self;
                unsafe { $total }
            }
        }
    };
}

/// Ordinary arithmetic, for any processor.
pub(crate) type Plain = [f32; 4];

mod plain {
    use std::array::from_fn;

    use super::{Plain, Simd};

    unsafe fn load(from: *const f32) -> Plain {
        unsafe { from.cast::<Plain>().read() }
    }

    unsafe fn store(to: *mut f32, values: Plain) {
        unsafe { to.cast::<Plain>().write(values) }
    }

    simd!(Plain, lanes: 4, many_registers: false,
        |value| [value; 4], load, store,
        |a: Plain, b: Plain| from_fn(|i| if a[i] > b[i] { a[i] } else { b[i] }),
        |sum, a, b| from_fn(|i| sum[i] + a[i] * b[i]),
        |whole| whole.iter().sum());
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Simd;

    simd!(__m256, lanes: 8, many_registers: false,
    _mm256_set1_ps, _mm256_loadu_ps, _mm256_storeu_ps, _mm256_max_ps,
    |sum, a, b| _mm256_fmadd_ps(a, b, sum),
    |whole| {
        let four = _mm_add_ps(_mm256_castps256_ps128(whole), _mm256_extractf128_ps::<1>(whole));
        let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
        _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
    });

    simd!(__m512, lanes: 16, many_registers: true,
        _mm512_set1_ps, _mm512_loadu_ps, _mm512_storeu_ps, _mm512_max_ps,
        |sum, a, b| _mm512_fmadd_ps(a, b, sum),
        |whole| _mm512_reduce_add_ps(whole));
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::Simd;

    simd!(float32x4_t, lanes: 4, many_registers: true,
        vdupq_n_f32, vld1q_f32, vst1q_f32, vmaxq_f32,
        |sum, a, b| vfmaq_f32(sum, a, b),
        |whole| vaddvq_f32(whole));
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    use super::Simd;

    // Safari has no fused multiply-add, and a module that holds one does not load there.
    simd!(v128, lanes: 4, many_registers: false,
    f32x4_splat,
    |from: *const f32| v128_load(from.cast()),
    |to: *mut f32, values| v128_store(to.cast(), values),
    f32x4_pmax,
    |sum, a, b| f32x4_add(sum, f32x4_mul(a, b)),
    |whole| {
        let two = f32x4_add(whole, i32x4_shuffle::<2, 3, 0, 1>(whole, whole));
        f32x4_extract_lane::<0>(two) + f32x4_extract_lane::<1>(two)
    });
}
