use std::hint::black_box;

use crate::lanewise::LanewiseJob;
use crate::simd::{Plain, Simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// With 16-bit products that add as they multiply.
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni,
    /// With matrix products in brain floats.
    #[cfg(target_arch = "x86_64")]
    Avx512Brief,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

/// The kernels, in an instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(Instructions);

/// One call of a kernel, with its arguments.
pub(crate) trait Job {
    /// Must be inlined, to be compiled with the instructions of its caller.
    unsafe fn run<V: Simd>(self);
}

impl Kernels {
    /// The kernels that run anywhere, which tests compare the others with.
    pub const PLAIN: Kernels = Kernels(Instructions::Plain);

    /// Every set that this processor runs, slowest first.
    pub fn available() -> Vec<Kernels> {
        #[allow(unused_mut)]
        let mut sets = vec![Kernels::PLAIN];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            sets.push(Kernels(Instructions::Avx2));
            if is_x86_feature_detected!("avx512f") {
                sets.push(Kernels(Instructions::Avx512));
                if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni") {
                    sets.push(Kernels(Instructions::Avx512Vnni));
                }
            }
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            sets.push(Kernels(Instructions::Neon));
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        sets.push(Kernels(Instructions::Simd128));
        sets
    }

    pub fn best() -> Kernels {
        Kernels::available().pop().unwrap_or(Kernels::PLAIN)
    }

    /// The fastest set, though its matrix products may be good to only two or three digits.
    pub fn for_training() -> Kernels {
        #[cfg(target_arch = "x86_64")]
        if Kernels::best().0 == Instructions::Avx512Vnni && is_x86_feature_detected!("avx512bf16") {
            return Kernels(Instructions::Avx512Brief);
        }
        Kernels::best()
    }

    #[cfg(target_arch = "x86_64")]
    pub(crate) fn is_brief(self) -> bool {
        self.0 == Instructions::Avx512Brief
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Plain => "plain",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512Vnni => "AVX-512 VNNI",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512Brief => "AVX-512 BF16",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => "WebAssembly SIMD",
        }
    }

    /// Whether pairs of 16-bit integers multiply in one instruction.
    pub(crate) fn has_pair_products(self) -> bool {
        // WebAssembly hides the processor, but only x86 makes its not-a-number negative.
        let is_x86_beneath = || (black_box(0.0_f32) / black_box(0.0)).is_sign_negative();
        let is_x86 =
            cfg!(target_arch = "x86_64") || cfg!(target_arch = "wasm32") && is_x86_beneath();
        is_x86 && self != Kernels::PLAIN
    }

    /// The best set up to this one whose vectors fit this many words a whole number of times.
    pub(crate) fn fitting(self, words: usize) -> Kernels {
        match (self.0, words.is_multiple_of(16)) {
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512Vnni, false) => Kernels(Instructions::Avx2),
            _ => self,
        }
    }

    /// As [`Kernels::run`]. AVX-512 without VNNI runs these jobs in AVX2, and NEON in plain Rust.
    pub(crate) unsafe fn run_lanewise(self, job: impl LanewiseJob) {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Instructions::Avx512Vnni {
            #[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
            unsafe fn with_vnni(job: impl LanewiseJob) {
                unsafe { job.run::<std::arch::x86_64::__m512>() }
            }
            // SAFETY: these instructions were detected.
            return unsafe { with_vnni(job) };
        }
        #[cfg(target_arch = "x86_64")]
        if self.has_pair_products() {
            #[target_feature(enable = "avx2,fma")]
            unsafe fn with_avx2(job: impl LanewiseJob) {
                unsafe { job.run::<std::arch::x86_64::__m256>() }
            }
            // SAFETY: every set but the plain one includes AVX2.
            return unsafe { with_avx2(job) };
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        if self != Kernels::PLAIN {
            return unsafe { job.run::<std::arch::wasm32::v128>() };
        }
        unsafe { job.run::<Plain>() }
    }

    /// The caller has checked that the job stays inside its matrices.
    pub(crate) unsafe fn run(self, job: impl Job) {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,fma")]
        unsafe fn with_avx2(job: impl Job) {
            unsafe { job.run::<std::arch::x86_64::__m256>() }
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512f")]
        unsafe fn with_avx512(job: impl Job) {
            unsafe { job.run::<std::arch::x86_64::__m512>() }
        }

        // SAFETY: a `Kernels` is only made for instructions that were detected.
        unsafe {
            match self.0 {
                Instructions::Plain => job.run::<Plain>(),
                #[cfg(target_arch = "x86_64")]
                Instructions::Avx2 => with_avx2(job),
                #[cfg(target_arch = "x86_64")]
                Instructions::Avx512 | Instructions::Avx512Vnni | Instructions::Avx512Brief => {
                    with_avx512(job)
                }
                #[cfg(target_arch = "aarch64")]
                Instructions::Neon => job.run::<std::arch::aarch64::float32x4_t>(),
                #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
                Instructions::Simd128 => job.run::<std::arch::wasm32::v128>(),
            }
        }
    }
}
