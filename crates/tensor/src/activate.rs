//! What happens to each value between two products.

use crate::lanewise::{Lanewise, LanewiseJob};
use crate::{Kernels, Matrix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    /// `x tanh(ln(1 + exp x))`.
    Mish,
    /// `x / (1 + exp -x)`.
    Silu,
}

impl Activation {
    #[inline(always)]
    unsafe fn of<V: Lanewise>(self, x: V) -> V {
        unsafe {
            match self {
                Activation::Identity => x,
                Activation::Relu => x.max(V::splat(0.0)),
                Activation::Mish => {
                    // The floor keeps the product clear of denormal numbers, which are slow.
                    let grown = x.min(V::splat(20.0)).max(V::splat(-40.0)).exp();
                    let top = grown.mul(grown.add(V::splat(2.0)));
                    x.mul(top.div(top.add(V::splat(2.0))))
                }
                Activation::Silu => x.div(
                    V::splat(0.0)
                        .sub(x)
                        .min(V::splat(40.0))
                        .exp()
                        .add(V::splat(1.0)),
                ),
            }
        }
    }
}

impl Kernels {
    /// `out = activation(x scale + bias)`, with a scale and a bias for each of `out`'s columns.
    /// They are `x`'s columns from `first` on.
    pub fn activate(
        self,
        x: &Matrix,
        first: usize,
        scale: &[f32],
        bias: &[f32],
        activation: Activation,
        out: &mut Matrix,
    ) {
        assert!(scale.len() == bias.len() && first + scale.len() <= x.shape().1);
        out.reshape(x.shape().0, scale.len());
        // SAFETY: the shapes were checked above.
        unsafe {
            self.run_lanewise(Activate {
                x,
                first,
                scale,
                bias,
                activation,
                out,
            })
        }
    }

    /// `out = silu(left half of x) * right half of x`.
    pub fn gate(self, x: &Matrix, out: &mut Matrix) {
        out.reshape(x.shape().0, x.shape().1 / 2);
        // SAFETY: each half is whole vectors, or the reshaping has panicked.
        unsafe { self.run_lanewise(Gate { x, out }) }
    }

    /// Turns the first `used` values of each row into shares of 1, and the rest into nearly 0.
    pub fn softmax(self, x: &mut Matrix, used: usize) {
        x.rows_mut().for_each(|row| row[used..].fill(f32::MIN));
        // SAFETY: the job stays inside each row.
        unsafe { self.run_lanewise(Softmax(x)) }
    }
}

struct Activate<'a> {
    x: &'a Matrix,
    first: usize,
    scale: &'a [f32],
    bias: &'a [f32],
    activation: Activation,
    out: &'a mut Matrix,
}

impl LanewiseJob for Activate<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanewise>(self) {
        let (scale, bias) = (self.scale.as_ptr(), self.bias.as_ptr());
        for (row, out) in self.x.rows().zip(self.out.rows_mut()) {
            for column in (0..out.len()).step_by(V::LANES) {
                unsafe {
                    let x = V::load(row.as_ptr().add(self.first + column));
                    let x = V::load(bias.add(column)).add_product(x, V::load(scale.add(column)));
                    self.activation.of(x).store(out.as_mut_ptr().add(column));
                }
            }
        }
    }
}

struct Gate<'a> {
    x: &'a Matrix,
    out: &'a mut Matrix,
}

impl LanewiseJob for Gate<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanewise>(self) {
        for (row, out) in self.x.rows().zip(self.out.rows_mut()) {
            for column in (0..out.len()).step_by(V::LANES) {
                unsafe {
                    let opening = Activation::Silu.of(V::load(row.as_ptr().add(column)));
                    let value = V::load(row.as_ptr().add(out.len() + column));
                    opening.mul(value).store(out.as_mut_ptr().add(column));
                }
            }
        }
    }
}

struct Softmax<'a>(&'a mut Matrix);

impl LanewiseJob for Softmax<'_> {
    #[inline(always)]
    unsafe fn run<V: Lanewise>(self) {
        for row in self.0.rows_mut() {
            let (columns, row) = ((0..row.len()).step_by(V::LANES), row.as_mut_ptr());
            unsafe {
                let mut most = V::load(row);
                for column in columns.clone() {
                    most = most.max(V::load(row.add(column)));
                }
                let mut lanes = [f32::MIN; Matrix::COLUMN_STEP];
                most.store(lanes.as_mut_ptr());
                let most = V::splat(lanes[..V::LANES].iter().copied().fold(f32::MIN, f32::max));
                let mut total = V::splat(0.0);
                for column in columns.clone() {
                    // The floor keeps later products clear of denormal numbers.
                    let grown = V::load(row.add(column))
                        .sub(most)
                        .max(V::splat(-40.0))
                        .exp();
                    total = total.add(grown);
                    grown.store(row.add(column));
                }
                let share = V::splat(1.0 / total.total());
                for column in columns {
                    V::load(row.add(column)).mul(share).store(row.add(column));
                }
            }
        }
    }
}
