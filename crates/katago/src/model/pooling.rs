//! How a network sees the whole board at once.

use ranka_tensor::{Filter, Matrix};

use super::layers::{Bench, Norm, Reader, Weights, add, padded};
use crate::file::{ModelError, Result};

/// Each channel's mean, and the board's size as the networks take it: 0.5 on 19×19.
pub(crate) fn means(x: &Matrix, channels: usize) -> (Vec<f32>, f32) {
    let mut sums = vec![0.0; channels];
    x.rows().for_each(|row| add(&mut sums, row));
    let points = x.shape().0 as f32;
    sums.iter_mut().for_each(|sum| *sum /= points);
    (sums, (points.sqrt() - 14.0) * 0.1)
}

/// Two convolutions of one input. The second is pooled over the board, and shifts the first.
#[derive(Debug)]
pub(crate) struct Pooling {
    both: Filter,
    pooled_norm: Norm,
    to_shift: Weights,
    pub norm: Norm,
}

impl Pooling {
    pub fn read(reader: &mut Reader, inputs: usize) -> Result<Pooling> {
        let (local, pooled) = (reader.convolution(inputs)?, reader.convolution(inputs)?);
        if local.side != pooled.side {
            return Err(ModelError::Unsupported(
                "pooling with filters of two sizes".into(),
            ));
        }
        Ok(Pooling {
            both: reader.pack(&Weights::join(&[&local, &pooled]))?,
            pooled_norm: reader.norm(pooled.outputs)?,
            to_shift: reader.matrix_to(3 * pooled.outputs, local.outputs)?,
            norm: reader.norm(local.outputs)?,
        })
    }

    pub fn summary_channels(&self) -> usize {
        self.to_shift.inputs
    }

    /// The activated points, and the summary of the board.
    pub fn apply(&self, x: &Matrix, bench: &mut Bench) -> (Matrix, Vec<f32>) {
        let both = bench.convolve_kept(&self.both, x);
        let pooled = self
            .pooled_norm
            .apply_from(&both, padded(self.norm.channels), bench);
        let (means, size) = means(&pooled, self.pooled_norm.channels);
        let mut most = vec![-1.0f32; means.len()];
        for row in pooled.rows() {
            for (most, &value) in most.iter_mut().zip(row) {
                *most = if value > *most { value } else { *most };
            }
        }
        bench.give(pooled);
        let sized = means.iter().map(|mean| mean * size);
        let summary: Vec<f32> = means.iter().copied().chain(sized).chain(most).collect();
        let out = self
            .norm
            .apply_shifted(&both, &self.to_shift.times(&summary), bench);
        bench.give(both);
        (out, summary)
    }
}
