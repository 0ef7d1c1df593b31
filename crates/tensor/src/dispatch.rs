use crate::lanewise::LanewiseJob;
use crate::simd::{Plain, Simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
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
            }
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            sets.push(Kernels(Instructions::Neon));
        }
        sets
    }

    pub fn best() -> Kernels {
        Kernels::available().pop().unwrap_or(Kernels::PLAIN)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Plain => "plain",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "AVX-512",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => "NEON",
        }
    }

    /// Whether pairs of 16-bit integers multiply in one instruction.
    pub(crate) fn has_pair_products(self) -> bool {
        cfg!(target_arch = "x86_64") && self != Kernels::PLAIN
    }

    /// As [`Kernels::run`]. These jobs have AVX2 and plain forms only.
    pub(crate) unsafe fn run_lanewise(self, job: impl LanewiseJob) {
        #[cfg(target_arch = "x86_64")]
        if self.has_pair_products() {
            #[target_feature(enable = "avx2,fma")]
            unsafe fn with_avx2(job: impl LanewiseJob) {
                unsafe { job.run::<std::arch::x86_64::__m256>() }
            }
            // SAFETY: every set but the plain one includes AVX2.
            return unsafe { with_avx2(job) };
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
                Instructions::Avx512 => with_avx512(job),
                #[cfg(target_arch = "aarch64")]
                Instructions::Neon => job.run::<std::arch::aarch64::float32x4_t>(),
            }
        }
    }
}

/// A job that works down a matrix in strips a few vectors wide, which stay in registers.
pub(crate) trait Strips: Copy {
    fn columns(self) -> usize;
    unsafe fn strip<V: Simd, const VECTORS: usize>(self, column: usize);
}

impl<T: Strips> Job for T {
    #[inline(always)]
    unsafe fn run<V: Simd>(self) {
        let mut column = 0;
        while column < self.columns() {
            // Four vectors go as two and two: a strip of one leaves the multipliers waiting.
            let vectors = match (self.columns() - column) / V::LANES {
                1 => 1,
                2 | 4 => 2,
                // Three would take all of sixteen registers, and the compiler then spills some.
                _ if !V::MANY_REGISTERS => 2,
                _ => 3,
            };
            match vectors {
                1 => unsafe { self.strip::<V, 1>(column) },
                2 => unsafe { self.strip::<V, 2>(column) },
                _ => unsafe { self.strip::<V, 3>(column) },
            }
            column += vectors * V::LANES;
        }
    }
}
