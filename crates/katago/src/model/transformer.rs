//! The two halves of a transformer's block, and the normalisation that they use.

use ranka_tensor::{Filter, Matrix, Start};

use super::layers::{Bench, Reader, Weights, padded};
use crate::file::{ModelError, Result};
use crate::runner::MAX_SIDE;

/// Scales each run of `rows` rows to a mean square of one.
pub(crate) fn normalise(
    x: &Matrix,
    rows: usize,
    channels: usize,
    epsilon: f32,
    bench: &mut Bench,
) -> Matrix {
    let mut out = bench.take();
    out.reshape(x.shape().0, x.shape().1);
    let length = rows * x.shape().1;
    for (run, out) in x
        .values()
        .chunks(length)
        .zip(out.values_mut().chunks_mut(length))
    {
        let mut squares = [0.0; Matrix::COLUMN_STEP];
        for values in run.as_chunks::<{ Matrix::COLUMN_STEP }>().0 {
            squares
                .iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += value * value);
        }
        let scale = 1.0 / (squares.iter().sum::<f32>() / (rows * channels) as f32 + epsilon).sqrt();
        out.iter_mut()
            .zip(run)
            .for_each(|(out, value)| *out = value * scale);
    }
    out
}

/// Each point is normalised, then multiplied by several matrices at once.
#[derive(Debug)]
struct Projection {
    channels: usize,
    epsilon: f32,
    filter: Filter,
}

impl Projection {
    fn read(reader: &mut Reader, channels: usize, outputs: &[usize]) -> Result<Projection> {
        reader.words.name()?;
        reader.words.expect(channels)?;
        let (epsilon, scales) = (reader.words.positive()?, reader.words.floats(channels)?);
        let parts = outputs
            .iter()
            .map(|&outputs| reader.matrix_to(channels, outputs));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let mut joined = Weights::join(&parts.iter().collect::<Vec<_>>());
        for (row, scale) in joined.values.chunks_mut(joined.outputs).zip(scales) {
            row.iter_mut().for_each(|weight| *weight *= scale);
        }
        Ok(Projection {
            channels,
            epsilon,
            filter: reader.pack(&joined)?,
        })
    }

    fn apply(&self, trunk: &Matrix, bench: &mut Bench) -> Matrix {
        let x = normalise(trunk, 1, self.channels, self.epsilon, bench);
        bench.convolve(&self.filter, x)
    }
}

#[derive(Debug)]
pub(crate) struct FeedForward {
    widen: Projection,
    narrow: Filter,
}

impl FeedForward {
    pub fn read(reader: &mut Reader, channels: usize) -> Result<FeedForward> {
        reader.words.expect(channels)?;
        let wide = reader.words.channels()?;
        if !reader.words.flag()? {
            return Err(ModelError::Unsupported(
                "a feed-forward block with no gate".into(),
            ));
        }
        let widen = Projection::read(reader, channels, &[wide, wide])?;
        let narrow = reader.matrix_to(wide, channels)?;
        Ok(FeedForward {
            widen,
            narrow: reader.pack(&narrow)?,
        })
    }

    pub fn apply(&self, trunk: &mut Matrix, bench: &mut Bench) {
        let (wide, mut gated) = (self.widen.apply(trunk, bench), bench.take());
        bench.kernels.gate(&wide, &mut gated);
        bench.give(wide);
        bench.add_convolved(&self.narrow, gated, trunk);
    }
}

/// Each point gathers from every other. Places enter by turning pairs of a query's and a key's
/// channels through an angle that grows with the point's coordinates.
#[derive(Debug)]
pub(crate) struct Attention {
    heads: usize,
    /// Heads of keys and values, each shared by a run of queries.
    groups: usize,
    key_channels: usize,
    value_channels: usize,
    /// To queries, keys and values.
    project: Projection,
    mix: Filter,
    /// A cosine and a sine for each group, coordinate and pair: across, then down.
    turns: [Vec<[f32; 2]>; 2],
}

impl Attention {
    pub fn read(reader: &mut Reader, channels: usize) -> Result<Attention> {
        let words = &mut reader.words;
        let (heads, groups) = (words.count(1..=256)?, words.count(1..=256)?);
        let (key_channels, value_channels) = (words.channels()?, words.channels()?);
        let (is_turned, is_learned) = (words.flag()?, words.flag()?);
        if heads % groups != 0 || key_channels % 2 != 0 {
            return Err(words.damaged("heads or channels that do not divide evenly"));
        }
        let outputs = [
            heads * key_channels,
            groups * key_channels,
            groups * value_channels,
        ];
        let project = Projection::read(reader, channels, &outputs)?;
        let mix = reader.matrix_to(heads * value_channels, channels)?;

        let (words, pairs) = (&mut reader.words, key_channels / 2);
        // Radians a line, across and down, for each group and pair.
        let mut rates = vec![0.0; groups * pairs * 2];
        if is_turned && is_learned {
            words.name()?;
            [groups, pairs, 2]
                .into_iter()
                .try_for_each(|count| words.expect(count))?;
            rates = words.floats(rates.len())?;
        } else if is_turned {
            words.name()?;
            let base = words.positive()?;
            for (index, rate) in rates.chunks_mut(2).enumerate() {
                let pair = index % pairs;
                let (axis, step) = if pair < pairs / 2 {
                    (1, pair)
                } else {
                    (0, pair - pairs / 2)
                };
                rate[axis] = base.powf(-2.0 * step as f32 / pairs as f32);
            }
        }
        let turns = [0, 1].map(|axis| {
            let lines = rates
                .chunks(2 * pairs)
                .flat_map(|rates| (0..MAX_SIDE).map(move |line| (rates, line)));
            let angles = lines.flat_map(|(rates, line)| {
                rates.chunks(2).map(move |rate| rate[axis] * line as f32)
            });
            angles.map(|angle| [angle.cos(), angle.sin()]).collect()
        });
        Ok(Attention {
            heads,
            groups,
            key_channels,
            value_channels,
            project,
            mix: reader.pack(&mix)?,
            turns,
        })
    }

    fn turn(&self, group: usize, point: usize, width: usize, channels: &mut [f32]) {
        let pairs = self.key_channels / 2;
        for (turns, line) in self.turns.iter().zip([point % width, point / width]) {
            let turns = &turns[(group * MAX_SIDE + line) * pairs..][..pairs];
            for ([x, y], [cos, sin]) in channels.as_chunks_mut().0.iter_mut().zip(turns) {
                (*x, *y) = (*x * cos - *y * sin, *x * sin + *y * cos);
            }
        }
    }

    pub fn apply(&self, trunk: &mut Matrix, bench: &mut Bench) {
        let (points, width, kernels) = (trunk.shape().0, bench.width, bench.kernels);
        let (key_channels, value_channels) = (self.key_channels, self.value_channels);
        let first_key = padded(self.heads * key_channels);
        let first_value = first_key + padded(self.groups * key_channels);
        let projected = self.project.apply(trunk, bench);
        let [
            mut queries,
            mut keys,
            mut values,
            mut shares,
            mut head_out,
            mut out,
        ] = [(); 6].map(|()| bench.take());
        queries.reset(points, padded(key_channels));
        keys.reset(padded(key_channels), padded(points));
        values.reset(padded(points), padded(value_channels));
        out.reset(points, padded(self.heads * value_channels));
        let (mut key, scale) = (vec![0.0; key_channels], 1.0 / (key_channels as f32).sqrt());
        let heads_in_group = self.heads / self.groups;
        for group in 0..self.groups {
            for (point, (row, value)) in projected.rows().zip(values.rows_mut()).enumerate() {
                value[..value_channels].copy_from_slice(
                    &row[first_value + group * value_channels..][..value_channels],
                );
                key.copy_from_slice(&row[first_key + group * key_channels..][..key_channels]);
                self.turn(group, point, width, &mut key);
                keys.rows_mut()
                    .zip(&key)
                    .for_each(|(channel, key)| channel[point] = key * scale);
            }
            for head in group * heads_in_group..(group + 1) * heads_in_group {
                for (point, (row, query)) in projected.rows().zip(queries.rows_mut()).enumerate() {
                    query[..key_channels]
                        .copy_from_slice(&row[head * key_channels..][..key_channels]);
                    self.turn(group, point, width, query);
                }
                kernels.multiply(&queries, &keys, Start::Zero, &mut shares);
                kernels.softmax(&mut shares, points);
                kernels.multiply(&shares, &values, Start::Zero, &mut head_out);
                for (out, row) in out.rows_mut().zip(head_out.rows()) {
                    out[head * value_channels..][..value_channels]
                        .copy_from_slice(&row[..value_channels]);
                }
            }
        }
        bench.add_convolved(&self.mix, out, trunk);
        for matrix in [head_out, shares, values, keys, queries, projected] {
            bench.give(matrix);
        }
    }
}
