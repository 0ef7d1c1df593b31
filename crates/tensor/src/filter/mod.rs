//! Convolutions over a rectangular picture, one point a row and one channel a column.
//!
//! A 3×3 filter is 36 matrix products, one for each of Winograd's frequencies; a 1×1 filter is one.

// Indexed loops over constant bounds are what the compiler turns into registers.
#![allow(clippy::needless_range_loop)]

mod pointwise;
mod product;
mod winograd;

use crate::rounding::round_columns;
use crate::{Kernels, Matrix};
use pointwise::Pointwise;
use product::PANEL;
use winograd::{FREQUENCIES, Winograd};

/// How a filter's products are worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Float,
    /// Half the memory and, with AVX2, half the time. A result is off by about a thousandth.
    Int16,
}

impl Precision {
    /// How many 32-bit words hold this many values.
    fn words(self, values: usize) -> usize {
        match self {
            Precision::Float => values,
            Precision::Int16 => values / 2,
        }
    }
}

/// Weights, in the order in which the kernels read them.
#[derive(Debug)]
pub struct Filter {
    frequencies: usize,
    /// Channels, each rounded up to whole vectors.
    inputs: usize,
    outputs: usize,
    precision: Precision,
    /// A row for each panel of outputs, frequency and word of inputs.
    words: Matrix,
    /// What the integers count in: a row for each panel and frequency.
    units: Matrix,
}

impl Filter {
    /// `weights` runs over rows, columns, inputs and outputs, the last fastest. `side` is 1 or 3.
    pub fn new(
        side: usize,
        inputs: usize,
        outputs: usize,
        weights: &[f32],
        precision: Precision,
    ) -> Filter {
        assert!(side == 1 || side == 3, "a filter of side {side}");
        assert_eq!(weights.len(), side * side * inputs * outputs);
        let frequencies = if side == 1 { 1 } else { FREQUENCIES };
        let padded = inputs.next_multiple_of(PANEL);
        let (panels, depth) = (outputs.div_ceil(PANEL), precision.words(padded));
        let mut words = Matrix::zeros(panels * frequencies * depth, PANEL);
        let mut units = Matrix::zeros(panels * frequencies, PANEL);
        let mut blocks = words
            .values_mut()
            .chunks_exact_mut(depth * PANEL)
            .zip(units.rows_mut());
        let mut panel = vec![[0.0; PANEL]; frequencies * padded];
        for first in (0..outputs).step_by(PANEL) {
            let width = PANEL.min(outputs - first);
            for input in 0..inputs {
                let tap = |tap: usize| {
                    let mut lanes = [0.0; PANEL];
                    let start = (tap * inputs + input) * outputs + first;
                    lanes[..width].copy_from_slice(&weights[start..start + width]);
                    lanes
                };
                if side == 1 {
                    panel[input] = tap(0);
                    continue;
                }
                let spectrum = winograd::spectrum(std::array::from_fn(tap));
                for frequency in 0..FREQUENCIES {
                    panel[frequency * padded + input] = spectrum[frequency];
                }
            }
            for (block, (words, units)) in panel.chunks_exact(padded).zip(&mut blocks) {
                match precision {
                    Precision::Float => words.copy_from_slice(block.as_flattened()),
                    Precision::Int16 => round_columns(block, words, units),
                }
            }
        }
        drop(blocks);
        Filter {
            frequencies,
            inputs: padded,
            outputs: panels * PANEL,
            precision,
            words,
            units,
        }
    }
}

/// Memory that one convolution leaves for the next.
#[derive(Debug, Default)]
pub struct Workspace {
    /// The left side of the products, and what each of its rows counts in.
    left: Matrix,
    units: Vec<f32>,
    /// One tile's frequencies, before rounding.
    tile: Matrix,
    /// One panel's products.
    products: Matrix,
    zeros: Matrix,
}

impl Kernels {
    /// The precision that is fastest with these instructions.
    pub fn fastest_precision(self) -> Precision {
        if self.has_pair_products() {
            Precision::Int16
        } else {
            Precision::Float
        }
    }

    /// `out = filter(x)`, for a picture `width` points wide with zeros around it.
    pub fn convolve(
        self,
        filter: &Filter,
        x: &Matrix,
        width: usize,
        out: &mut Matrix,
        work: &mut Workspace,
    ) {
        out.reshape(x.shape().0, filter.outputs);
        self.apply(filter, x, width, false, out, work);
    }

    /// `out += filter(x)`.
    pub fn add_convolved(
        self,
        filter: &Filter,
        x: &Matrix,
        width: usize,
        out: &mut Matrix,
        work: &mut Workspace,
    ) {
        self.apply(filter, x, width, true, out, work);
    }

    fn apply(
        self,
        filter: &Filter,
        x: &Matrix,
        width: usize,
        add: bool,
        out: &mut Matrix,
        work: &mut Workspace,
    ) {
        let (points, inputs) = x.shape();
        assert_eq!(inputs, filter.inputs);
        assert_eq!(out.shape(), (points, filter.outputs));
        assert!(points.is_multiple_of(width) && (points > 0 || filter.frequencies == 1));
        let call = Call {
            filter,
            x,
            width,
            add,
            out,
            work,
        };
        let kernels = self.fitting(filter.precision.words(inputs));
        // SAFETY: the shapes were checked above, and the jobs size the workspace themselves.
        unsafe {
            match (filter.frequencies, filter.precision) {
                (1, Precision::Float) => kernels.run_lanewise(Pointwise::<false>(call)),
                (1, Precision::Int16) => kernels.run_lanewise(Pointwise::<true>(call)),
                (_, Precision::Float) => kernels.run_lanewise(Winograd::<false>(call)),
                (_, Precision::Int16) => kernels.run_lanewise(Winograd::<true>(call)),
            }
        }
    }
}

struct Call<'a> {
    filter: &'a Filter,
    x: &'a Matrix,
    width: usize,
    add: bool,
    out: &'a mut Matrix,
    work: &'a mut Workspace,
}
