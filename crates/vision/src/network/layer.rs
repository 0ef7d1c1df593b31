//! Convolutions, as products of a matrix of patches with a matrix of weights.

use ranka_tensor::{Kernels, Matrix, Start};
use safetensors::SafeTensors;

/// Values by row, column and channel.
#[derive(Clone, Debug, Default)]
pub(crate) struct Planes {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub values: Vec<f32>,
}

impl Planes {
    pub fn at(&self, x: usize, y: usize) -> &[f32] {
        &self.values[(y * self.width + x) * self.channels..][..self.channels]
    }

    /// Adds `other`, each of whose places stands for `scale` by `scale` of these.
    pub fn plus(mut self, other: &Planes, scale: usize) -> Planes {
        let places = self.values.chunks_exact_mut(self.channels);
        for (index, place) in places.enumerate() {
            let added = other.at(index % self.width / scale, index / self.width / scale);
            place.iter_mut().zip(added).for_each(|(sum, x)| *sum += x);
        }
        self
    }

    pub fn rectified(mut self) -> Planes {
        self.values.iter_mut().for_each(|x| *x = x.max(0.0));
        self
    }
}

#[derive(Debug)]
pub(crate) struct Layer {
    side: usize,
    stride: usize,
    outputs: usize,
    /// A row for each value of a patch.
    weights: Matrix,
    bias: Matrix,
}

impl Layer {
    /// Only the weights that are compiled in are ever read, so a fault in them is a bug.
    pub fn read(file: &SafeTensors, name: &str, stride: usize) -> Layer {
        let tensor = |name: &str| {
            let tensor = file.tensor(name).expect("the weights have every layer");
            (
                tensor.shape().to_vec(),
                ranka_tensor::from_halves(tensor.data()),
            )
        };
        let ((shape, weights), (_, bias)) = (tensor(name), tensor(&format!("{name}.bias")));
        Layer::new(shape[0], stride, &weights, &bias)
    }

    fn new(side: usize, stride: usize, weights: &[f32], bias: &[f32]) -> Layer {
        let outputs = bias.len();
        let depth = (weights.len() / outputs).next_multiple_of(Matrix::COLUMN_STEP);
        Layer {
            side,
            stride,
            outputs,
            weights: Matrix::from_fn(depth, outputs, |row, column| {
                weights.get(row * outputs + column).copied().unwrap_or(0.0)
            }),
            bias: Matrix::from_fn(1, outputs, |_, column| bias[column]),
        }
    }

    pub fn rectified(&self, input: &Planes) -> Planes {
        self.linear(input).rectified()
    }

    /// Beyond the input's edges are zeros.
    pub fn linear(&self, input: &Planes) -> Planes {
        let kernels = Kernels::best();
        let (width, height) = (input.width / self.stride, input.height / self.stride);
        let (padding, channels) = ((self.side - self.stride) / 2, input.channels);
        let run = self.side * channels;
        let mut values = Vec::with_capacity(width * height * self.outputs);
        // A row of patches at a time stays in the cache.
        let (mut patches, mut sums) = (
            Matrix::zeros(width, self.weights.shape().0),
            Matrix::default(),
        );
        let mut padded = vec![0.0; (input.width + 2 * padding) * channels];
        let length = input.width * channels;
        for y in 0..height {
            for line in 0..self.side {
                let inside = &mut padded[padding * channels..][..length];
                match (y * self.stride + line).checked_sub(padding) {
                    Some(row) if row < input.height => {
                        inside.copy_from_slice(&input.values[row * length..][..length])
                    }
                    _ => inside.fill(0.0),
                }
                for (x, patch) in patches.rows_mut().enumerate() {
                    patch[line * run..][..run]
                        .copy_from_slice(&padded[x * self.stride * channels..][..run]);
                }
            }
            kernels.multiply(&patches, &self.weights, Start::Bias(&self.bias), &mut sums);
            sums.rows()
                .for_each(|row| values.extend_from_slice(&row[..self.outputs]));
        }
        Planes {
            width,
            height,
            channels: self.outputs,
            values,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_is_the_plain_sum_over_its_patch() {
        let wobble =
            |count: usize| -> Vec<f32> { (0..count).map(|i| (i as f32 * 1.7).sin()).collect() };
        for (side, stride, channels) in [(6, 4, 3), (3, 1, 16), (2, 2, 16), (1, 1, 32)] {
            let input = Planes {
                width: 12,
                height: 8,
                channels,
                values: wobble(96 * channels),
            };
            let (weights, bias) = (wobble(side * side * channels * 5), wobble(5));
            let output = Layer::new(side, stride, &weights, &bias).linear(&input);
            assert_eq!((output.width, output.height), (12 / stride, 8 / stride));
            for (index, &got) in output.values.iter().enumerate() {
                let (x, y) = (index / 5 % output.width, index / 5 / output.width);
                let mut sum = bias[index % 5];
                for tap in 0..side * side * channels {
                    let place = |at: usize, step: usize| {
                        (at * stride + step).wrapping_sub((side - stride) / 2)
                    };
                    let (x, y) = (
                        place(x, tap / channels % side),
                        place(y, tap / channels / side),
                    );
                    if x < 12 && y < 8 {
                        sum += input.at(x, y)[tap % channels] * weights[tap * 5 + index % 5];
                    }
                }
                assert!(
                    (got - sum).abs() < 1e-3,
                    "{side} by {side}: {got}, not {sum}"
                );
            }
        }
    }
}
