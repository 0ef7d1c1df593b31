//! A whole network.

mod blocks;
mod heads;
mod layers;
mod pooling;
mod transformer;

use std::io::Read;
use std::ops::RangeInclusive;

use ranka_tensor::{Kernels, Matrix, Precision, Sparse};

use crate::file::{ModelError, Result, Words};
use crate::inputs::{GLOBALS, Inputs, PLANES};
use blocks::{Block, MAX_BLOCKS};
pub(crate) use heads::Values;
use heads::{PolicyHead, ValueHead};
pub(crate) use layers::Bench;
use layers::{Norm, Reader, Weights, add};

/// The model versions that can be read.
pub const VERSIONS: RangeInclusive<usize> = 8..=17;

/// What the value head's scores are multiplied by.
#[derive(Debug)]
pub(crate) struct Units {
    pub mean: f32,
    pub spread: f32,
    pub lead: f32,
    pub time_left: f32,
    pub win_error: f32,
    pub score_error: f32,
}

/// The normalisation at the trunk's end, where it is by the root mean square.
#[derive(Debug)]
struct Rms {
    epsilon: f32,
    over_board: bool,
}

pub struct Model {
    name: String,
    version: usize,
    weights: usize,
    precision: Precision,
    pub(crate) units: Units,
    /// Whether it was taught what is alive for good as if suicide were always allowed.
    pub(crate) assumes_suicide: bool,
    /// The inputs are mostly zeros, so the first layer is a sum of rows: one for each tap and plane.
    stem: Matrix,
    stem_side: usize,
    from_globals: Weights,
    blocks: Vec<Block>,
    rms: Option<Rms>,
    last_norm: Norm,
    policy: PolicyHead,
    value: ValueHead,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Model({})", self.name)
    }
}

impl Model {
    /// Reads a `.bin.gz` or `.txt.gz` file, or either unzipped. With no precision given, it takes
    /// the one that is fastest here.
    pub fn read(source: impl Read, precision: Option<Precision>) -> Result<Model> {
        let precision = precision.unwrap_or(Kernels::best().fastest_precision());
        let mut words = Words::new(source);
        let name = words
            .word()
            .map_err(|_| ModelError::NotANetwork)?
            .to_owned();
        let version = words.count(0..=999).map_err(|_| ModelError::NotANetwork)?;
        if !VERSIONS.contains(&version) {
            return Err(ModelError::Version(version));
        }
        words.expect(PLANES)?;
        words.expect(GLOBALS)?;
        let mut units = [20.0, 20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
        if version >= 13 {
            for unit in &mut units {
                *unit = words.positive()?;
            }
        }
        let [_, mean, spread, lead, time_left, win_error, score_error] = units;
        let mut assumes_suicide = false;
        if version >= 15 {
            if words.count(0..=999)? != 0 {
                return Err(ModelError::Unsupported(
                    "inputs for imitating human players".into(),
                ));
            }
            assumes_suicide = words.flag()?;
            words.spare(6)?;
        }

        words.name()?;
        let (blocks, channels) = (words.count(1..=MAX_BLOCKS)?, words.channels()?);
        // The widths inside blocks, which the blocks repeat.
        for _ in 0..4 {
            words.word()?;
        }
        let has_rms = version >= 15 && words.flag()?;
        if version >= 15 {
            words.spare(5)?;
        }
        let reader = &mut Reader {
            words,
            version,
            precision,
        };
        let stem = reader.convolution(PLANES)?;
        reader.words.agree(stem.outputs, channels)?;
        let from_globals = reader.matrix_to(GLOBALS, channels)?;
        let blocks = Block::read_all(reader, blocks, channels, 0)?;
        let (rms, last_norm) = if has_rms {
            read_rms(reader, channels)?
        } else {
            (None, reader.norm(channels)?)
        };
        let (policy, value) = (
            PolicyHead::read(reader, channels)?,
            ValueHead::read(reader, channels)?,
        );
        reader.words.end()?;
        Ok(Model {
            name,
            version,
            weights: reader.words.weights,
            precision,
            units: Units {
                mean,
                spread,
                lead,
                time_left,
                win_error,
                score_error,
            },
            assumes_suicide,
            stem: Matrix::from_fn(stem.values.len() / channels, channels, |row, channel| {
                stem.values[row * channels + channel]
            }),
            stem_side: stem.side,
            from_globals,
            blocks,
            rms,
            last_norm,
            policy,
            value,
        })
    }

    /// The name inside the file: printable ASCII with no spaces, but otherwise anything.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn version(&self) -> usize {
        self.version
    }

    pub fn weight_count(&self) -> usize {
        self.weights
    }

    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// The policy's logits, and the values.
    pub(crate) fn forward(
        &self,
        inputs: &Inputs,
        optimism: f32,
        taps: &mut Sparse,
        bench: &mut Bench,
    ) -> (Vec<f32>, Values) {
        bench.width = inputs.width;
        let mut trunk = bench.take();
        self.list_taps(inputs, taps);
        bench.kernels.gather(taps, &self.stem, &mut trunk);
        let shift = self.from_globals.times(&inputs.globals);
        trunk.rows_mut().for_each(|row| add(row, &shift));
        self.blocks
            .iter()
            .for_each(|block| block.apply(&mut trunk, bench));
        if let Some(Rms {
            epsilon,
            over_board,
        }) = self.rms
        {
            let rows = if over_board { inputs.planes.len() } else { 1 };
            let normal =
                transformer::normalise(&trunk, rows, self.last_norm.channels, epsilon, bench);
            bench.give(std::mem::replace(&mut trunk, normal));
        }
        let tip = self.last_norm.apply(&trunk, bench);
        bench.give(trunk);
        let outputs = (
            self.policy.apply(&tip, optimism, bench),
            self.value.apply(&tip, bench),
        );
        bench.give(tip);
        outputs
    }

    fn list_taps(&self, inputs: &Inputs, taps: &mut Sparse) {
        let (side, width) = (self.stem_side, inputs.width);
        let (reach, height) = (side / 2, inputs.planes.len() / width);
        let mut rows = Vec::new();
        taps.clear(self.stem.shape().0);
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            for near_y in y.saturating_sub(reach)..height.min(y + reach + 1) {
                for near_x in x.saturating_sub(reach)..width.min(x + reach + 1) {
                    let tap = (near_y + reach - y) * side + near_x + reach - x;
                    let mut planes = inputs.planes[near_y * width + near_x];
                    while planes != 0 {
                        rows.push(tap * PLANES + planes.trailing_zeros() as usize);
                        planes &= planes - 1;
                    }
                }
            }
            taps.push_row(1.0, rows.drain(..));
        }
    }
}

fn read_rms(reader: &mut Reader, channels: usize) -> Result<(Option<Rms>, Norm)> {
    let words = &mut reader.words;
    words.name()?;
    words.expect(channels)?;
    let rms = Rms {
        epsilon: words.positive()?,
        over_board: words.flag()?,
    };
    words.spare(1)?;
    let (scale, bias) = (words.floats(channels)?, words.floats(channels)?);
    Ok((Some(rms), Norm::new(scale, bias, reader.activation()?)))
}
