//! What is read off the trunk, as raw numbers for the side to move.

use ranka_tensor::{Filter, Matrix};

use super::layers::{Bench, Norm, Reader, Weights, add};
use super::pooling::{Pooling, means};
use crate::file::Result;

/// One number for each point of `filter(x)`.
fn read_off(
    filter: &Filter,
    x: Matrix,
    number: impl Fn(&[f32]) -> f32,
    bench: &mut Bench,
) -> Vec<f32> {
    let out = bench.convolve(filter, x);
    let values = out.rows().map(number).collect();
    bench.give(out);
    values
}

#[derive(Debug)]
pub(crate) struct PolicyHead {
    pooling: Pooling,
    has_optimism: bool,
    to_points: Filter,
    to_pass: Weights,
    /// From version 15 on, the pass has a hidden layer.
    pass_layer: Option<(Norm, Weights)>,
}

impl PolicyHead {
    pub fn read(reader: &mut Reader, trunk: usize) -> Result<PolicyHead> {
        reader.words.name()?;
        let outputs = match reader.version {
            ..12 => 1,
            12..16 => 2,
            16 => 4,
            _ => {
                let outputs = reader.words.channels()?;
                reader.words.spare(3)?;
                outputs
            }
        };
        let pooling = Pooling::read(reader, trunk)?;
        let to_points = reader.filter_to(pooling.norm.channels, outputs)?;
        let to_pass = reader.matrix(pooling.summary_channels())?;
        let pass_layer = match reader.version {
            ..15 => reader
                .words
                .agree(to_pass.outputs, outputs)
                .map(|()| None)?,
            _ => Some((
                reader.biased_activation(to_pass.outputs)?,
                reader.matrix_to(to_pass.outputs, outputs)?,
            )),
        };
        Ok(PolicyHead {
            pooling,
            has_optimism: outputs > 1,
            to_points,
            to_pass,
            pass_layer,
        })
    }

    /// A logit for each point, then one for the pass.
    pub fn apply(&self, trunk: &Matrix, optimism: f32, bench: &mut Bench) -> Vec<f32> {
        let blend = |row: &[f32]| {
            if self.has_optimism {
                row[0] + optimism * (row[1] - row[0])
            } else {
                row[0]
            }
        };
        let (points, summary) = self.pooling.apply(trunk, bench);
        let mut logits = read_off(&self.to_points, points, blend, bench);
        let mut pass = self.to_pass.times(&summary);
        if let Some((norm, weights)) = &self.pass_layer {
            pass = weights.times(&norm.apply_to_vector(&pass, bench));
        }
        logits.push(blend(&pass));
        logits
    }
}

#[derive(Debug)]
pub(crate) struct ValueHead {
    filter: Filter,
    norm: Norm,
    to_hidden: Weights,
    hidden_norm: Norm,
    to_outcomes: (Weights, Vec<f32>),
    to_scores: (Weights, Vec<f32>),
    to_ownership: Filter,
}

pub(crate) struct Values {
    /// Logits of a win, a loss and no result.
    pub outcomes: Vec<f32>,
    /// The score's mean and spread, the lead, the time left, and from version 9 two errors.
    pub scores: Vec<f32>,
    pub ownership: Vec<f32>,
}

impl ValueHead {
    pub fn read(reader: &mut Reader, trunk: usize) -> Result<ValueHead> {
        reader.words.name()?;
        if reader.version >= 17 {
            reader.words.spare(3)?;
        }
        let first = reader.convolution(trunk)?;
        let norm = reader.norm(first.outputs)?;
        let to_hidden = reader.matrix(3 * first.outputs)?;
        let hidden = to_hidden.outputs;
        let scores = if reader.version >= 9 { 6 } else { 4 };
        Ok(ValueHead {
            filter: reader.pack(&first)?,
            norm,
            to_hidden,
            hidden_norm: reader.biased_activation(hidden)?,
            to_outcomes: (reader.matrix_to(hidden, 3)?, reader.bias(3)?),
            to_scores: (reader.matrix_to(hidden, scores)?, reader.bias(scores)?),
            to_ownership: reader.filter_to(first.outputs, 1)?,
        })
    }

    pub fn apply(&self, trunk: &Matrix, bench: &mut Bench) -> Values {
        let raw = bench.convolve_kept(&self.filter, trunk);
        let points = self.norm.apply(&raw, bench);
        bench.give(raw);
        let (means, size) = means(&points, self.norm.channels);
        let scaled = |scale: f32| means.iter().map(move |mean| mean * scale);
        let summary: Vec<f32> = [1.0, size, size * size - 0.1]
            .into_iter()
            .flat_map(scaled)
            .collect();
        let hidden = self
            .hidden_norm
            .apply_to_vector(&self.to_hidden.times(&summary), bench);
        let [outcomes, scores] = [&self.to_outcomes, &self.to_scores].map(|(weights, bias)| {
            let mut out = weights.times(&hidden);
            add(&mut out, bias);
            out
        });
        Values {
            outcomes,
            scores,
            ownership: read_off(&self.to_ownership, points, |row| row[0], bench),
        }
    }
}
