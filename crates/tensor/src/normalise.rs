use crate::dispatch::Job;
use crate::simd::Simd;
use crate::{Kernels, Matrix};

/// Keeps the scale of a row of zeros finite.
const EPSILON: f32 = 1e-5;

impl Kernels {
    /// Scales each row to a mean square of one. `scales` receives each row's factor.
    pub fn normalise(self, x: &Matrix, out: &mut Matrix, scales: &mut Vec<f32>) {
        let (rows, columns) = x.shape();
        out.reshape(rows, columns);
        scales.resize(rows, 0.0);
        // SAFETY: both matrices have this shape, and a row is a whole number of vectors.
        unsafe { self.run(Normalise { x, out, scales }) }
    }
}

struct Normalise<'a> {
    x: &'a Matrix,
    out: &'a mut Matrix,
    scales: &'a mut [f32],
}

impl Job for Normalise<'_> {
    /// Three passes, so that the square roots are taken a vector at a time.
    #[inline(always)]
    unsafe fn run<V: Simd>(self) {
        let share = 1.0 / self.x.shape().1 as f32;
        unsafe {
            let zero = V::splat(0.0);
            for (row, scale) in self.x.rows().zip(&mut *self.scales) {
                let mut squares = zero;
                for values in row.chunks_exact(V::LANES) {
                    let values = V::load(values.as_ptr());
                    squares = squares.add_product(values, values);
                }
                *scale = squares.total();
            }
            for scale in &mut *self.scales {
                *scale = 1.0 / (*scale * share + EPSILON).sqrt();
            }
            for ((row, out), &scale) in self.x.rows().zip(self.out.rows_mut()).zip(&*self.scales) {
                let scale = V::splat(scale);
                for (from, to) in row
                    .chunks_exact(V::LANES)
                    .zip(out.chunks_exact_mut(V::LANES))
                {
                    zero.add_product(V::load(from.as_ptr()), scale)
                        .store(to.as_mut_ptr());
                }
            }
        }
    }
}
