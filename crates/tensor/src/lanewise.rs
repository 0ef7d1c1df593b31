//! What convolutions and activations need of a vector, beyond [`Simd`].

use std::array::from_fn;

use crate::simd::{Plain, Simd};

/// Adding this to a float under 2²² leaves the nearest integer in the sum's low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Integers travel as the bits of floats, so that one kernel serves both.
pub(crate) trait Lanewise: Simd {
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn sub(self, other: Self) -> Self;
    unsafe fn mul(self, other: Self) -> Self;
    unsafe fn div(self, other: Self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    /// Moves each lane's low bits to where a float's exponent is.
    unsafe fn low_bits_as_exponent(self) -> Self;
    /// The low 16 bits of `self` and of `high`, side by side.
    unsafe fn pair(self, high: Self) -> Self;
    /// `self + a · b`, where `self` holds 32-bit integers and the others pairs of 16-bit ones.
    unsafe fn add_pair_products(self, a: Self, b: Self) -> Self;
    unsafe fn integers_to_floats(self) -> Self;
    /// Asks for memory that will soon be read. Any address will do.
    unsafe fn prefetch(_address: *const u8) {}

    /// Within three parts in ten million, for values from -87 to 87. Others are taken as those.
    #[inline(always)]
    unsafe fn exp(self) -> Self {
        const BIASED: f32 = ROUNDER + 127.0;
        // ln 2 in two parts, the first with few enough bits to multiply exactly.
        const LN_2: [f32; 2] = [0.693_359_4, -2.121_944_4e-4];
        unsafe {
            let x = self.min(Self::splat(87.0)).max(Self::splat(-87.0));
            let biased = Self::splat(BIASED).add_product(x, Self::splat(std::f32::consts::LOG2_E));
            let twos = biased.sub(Self::splat(BIASED));
            let rest = x
                .add_product(twos, Self::splat(-LN_2[0]))
                .add_product(twos, Self::splat(-LN_2[1]));
            let mut series = Self::splat(1.0 / 720.0);
            for term in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
                series = Self::splat(term).add_product(series, rest);
            }
            series.mul(biased.low_bits_as_exponent())
        }
    }
}

/// One call of a kernel that needs [`Lanewise`], with its arguments.
pub(crate) trait LanewiseJob {
    /// Must be inlined, to be compiled with the instructions of its caller.
    unsafe fn run<V: Lanewise>(self);
}

macro_rules! methods {
    ($($name:ident($this:ident $(, $other:ident)*) => $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        unsafe fn $name(self $(, $other: Self)*) -> Self {
            let $this = self;
            unsafe { $body }
        }
    )*};
}

impl Lanewise for Plain {
    methods! {
        add(a, b) => from_fn(|i| a[i] + b[i]);
        sub(a, b) => from_fn(|i| a[i] - b[i]);
        mul(a, b) => from_fn(|i| a[i] * b[i]);
        div(a, b) => from_fn(|i| a[i] / b[i]);
        min(a, b) => from_fn(|i| if a[i] < b[i] { a[i] } else { b[i] });
        low_bits_as_exponent(a) => a.map(|lane| f32::from_bits(lane.to_bits() << 23));
        pair(a, b) => from_fn(|i| f32::from_bits(a[i].to_bits() & 0xffff | b[i].to_bits() << 16));
        add_pair_products(sum, a, b) => from_fn(|i| {
            let half = |lane: f32, shift: u32| i32::from((lane.to_bits() >> shift) as i16);
            let products = half(a[i], 0) * half(b[i], 0) + half(a[i], 16) * half(b[i], 16);
            f32::from_bits(sum[i].to_bits().wrapping_add_signed(products))
        });
        integers_to_floats(a) => a.map(|lane| lane.to_bits() as i32 as f32);
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm256_castps_si256 as bits, _mm256_castsi256_ps as floats, *};

    use super::Lanewise;

    /// Given the two intrinsics, the compiler reorders the sums and runs out of registers.
    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn add_pair_products(mut sum: __m256, a: __m256, b: __m256) -> __m256 {
        unsafe {
            std::arch::asm!(
                "vpmaddwd {products}, {a}, {b}",
                "vpaddd {sum}, {sum}, {products}",
                sum = inout(ymm_reg) sum,
                a = in(ymm_reg) a,
                b = in(ymm_reg) b,
                products = out(ymm_reg) _,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sum
    }

    impl Lanewise for __m256 {
        methods! {
            add(a, b) => _mm256_add_ps(a, b);
            sub(a, b) => _mm256_sub_ps(a, b);
            mul(a, b) => _mm256_mul_ps(a, b);
            div(a, b) => _mm256_div_ps(a, b);
            min(a, b) => _mm256_min_ps(a, b);
            low_bits_as_exponent(a) => floats(_mm256_slli_epi32::<23>(bits(a)));
            pair(a, b) => floats(_mm256_blend_epi16::<0xaa>(bits(a), _mm256_slli_epi32::<16>(bits(b))));
            add_pair_products(sum, a, b) => add_pair_products(sum, a, b);
            integers_to_floats(a) => _mm256_cvtepi32_ps(bits(a));
        }

        #[inline(always)]
        unsafe fn prefetch(address: *const u8) {
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod vnni {
    use std::arch::x86_64::{_mm512_castps_si512 as bits, _mm512_castsi512_ps as floats, *};

    use super::Lanewise;

    /// Given the intrinsic, the compiler splits it in two, at half the speed.
    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn add_pair_products(mut sum: __m512, a: __m512, b: __m512) -> __m512 {
        unsafe {
            std::arch::asm!(
                "vpdpwssd {sum}, {a}, {b}",
                sum = inout(zmm_reg) sum,
                a = in(zmm_reg) a,
                b = in(zmm_reg) b,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sum
    }

    impl Lanewise for __m512 {
        methods! {
            add(a, b) => _mm512_add_ps(a, b);
            sub(a, b) => _mm512_sub_ps(a, b);
            mul(a, b) => _mm512_mul_ps(a, b);
            div(a, b) => _mm512_div_ps(a, b);
            min(a, b) => _mm512_min_ps(a, b);
            low_bits_as_exponent(a) => floats(_mm512_slli_epi32::<23>(bits(a)));
            pair(a, b) => floats(_mm512_mask_blend_epi16(0xaaaa_aaaa, bits(a), _mm512_slli_epi32::<16>(bits(b))));
            add_pair_products(sum, a, b) => add_pair_products(sum, a, b);
            integers_to_floats(a) => _mm512_cvtepi32_ps(bits(a));
        }

        #[inline(always)]
        unsafe fn prefetch(address: *const u8) {
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    use super::Lanewise;

    impl Lanewise for v128 {
        methods! {
            add(a, b) => f32x4_add(a, b);
            sub(a, b) => f32x4_sub(a, b);
            mul(a, b) => f32x4_mul(a, b);
            div(a, b) => f32x4_div(a, b);
            min(a, b) => f32x4_pmin(a, b);
            low_bits_as_exponent(a) => i32x4_shl(a, 23);
            pair(a, b) => v128_or(v128_and(a, i32x4_splat(0xffff)), i32x4_shl(b, 16));
            add_pair_products(sum, a, b) => i32x4_add(sum, i32x4_dot_i16x8(a, b));
            integers_to_floats(a) => f32x4_convert_i32x4(a);
        }
    }
}
