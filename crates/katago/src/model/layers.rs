//! The layers that blocks and heads are made of: how each is read, and what it does.

use ranka_tensor::{Activation, Filter, Kernels, Matrix, Precision, Workspace};

use crate::file::{ModelError, Result, Words};

/// A file that is being read.
pub(crate) struct Reader<'a> {
    pub words: Words<'a>,
    pub version: usize,
    pub precision: Precision,
}

/// What the layers share while one position passes through them.
#[derive(Debug)]
pub(crate) struct Bench {
    pub kernels: Kernels,
    pub width: usize,
    workspace: Workspace,
    spare: Vec<Matrix>,
}

impl Bench {
    pub fn new(kernels: Kernels) -> Bench {
        Bench {
            kernels,
            width: 0,
            workspace: Workspace::default(),
            spare: Vec::new(),
        }
    }

    /// The matrix that was last given back, which is the likeliest to be in the cache.
    pub fn take(&mut self) -> Matrix {
        self.spare.pop().unwrap_or_default()
    }

    pub fn give(&mut self, matrix: Matrix) {
        self.spare.push(matrix);
    }

    pub fn convolve(&mut self, filter: &Filter, x: Matrix) -> Matrix {
        let mut out = self.take();
        self.kernels
            .convolve(filter, &x, self.width, &mut out, &mut self.workspace);
        self.give(x);
        out
    }

    pub fn convolve_kept(&mut self, filter: &Filter, x: &Matrix) -> Matrix {
        let mut out = self.take();
        self.kernels
            .convolve(filter, x, self.width, &mut out, &mut self.workspace);
        out
    }

    pub fn add_convolved(&mut self, filter: &Filter, x: Matrix, out: &mut Matrix) {
        self.kernels
            .add_convolved(filter, &x, self.width, out, &mut self.workspace);
        self.give(x);
    }
}

pub(crate) fn padded(channels: usize) -> usize {
    channels.next_multiple_of(Matrix::COLUMN_STEP)
}

/// Weights as the file has them: by rows, columns, inputs and outputs, the last fastest.
#[derive(Debug)]
pub(crate) struct Weights {
    pub side: usize,
    pub inputs: usize,
    pub outputs: usize,
    pub values: Vec<f32>,
}

impl Weights {
    /// The product with one vector.
    pub fn times(&self, x: &[f32]) -> Vec<f32> {
        let mut out = vec![0.0; self.outputs];
        for (x, row) in x.iter().zip(self.values.chunks_exact(self.outputs)) {
            out.iter_mut()
                .zip(row)
                .for_each(|(out, weight)| *out += x * weight);
        }
        out
    }

    /// One filter whose outputs are those of all the parts, each begun on a whole vector.
    pub fn join(parts: &[&Weights]) -> Weights {
        let (side, inputs) = (parts[0].side, parts[0].inputs);
        let mut values = Vec::new();
        for row in 0..side * side * inputs {
            for part in parts {
                values.extend_from_slice(&part.values[row * part.outputs..][..part.outputs]);
                values.resize(padded(values.len()), 0.0);
            }
        }
        Weights {
            side,
            inputs,
            outputs: values.len() / (side * side * inputs),
            values,
        }
    }
}

pub(crate) fn add(sum: &mut [f32], other: &[f32]) {
    sum.iter_mut()
        .zip(other)
        .for_each(|(sum, other)| *sum += other);
}

/// A scale and a bias for each channel, then an activation.
#[derive(Debug)]
pub(crate) struct Norm {
    pub channels: usize,
    scale: Vec<f32>,
    bias: Vec<f32>,
    activation: Activation,
}

impl Norm {
    pub fn new(mut scale: Vec<f32>, mut bias: Vec<f32>, activation: Activation) -> Norm {
        let channels = scale.len();
        scale.resize(padded(channels), 0.0);
        bias.resize(padded(channels), 0.0);
        Norm {
            channels,
            scale,
            bias,
            activation,
        }
    }

    pub fn apply(&self, x: &Matrix, bench: &mut Bench) -> Matrix {
        self.apply_from(x, 0, bench)
    }

    /// Of the columns from `first` on.
    pub fn apply_from(&self, x: &Matrix, first: usize, bench: &mut Bench) -> Matrix {
        let mut out = bench.take();
        bench
            .kernels
            .activate(x, first, &self.scale, &self.bias, self.activation, &mut out);
        out
    }

    /// As if `shift` had been added to every row.
    pub fn apply_shifted(&self, x: &Matrix, shift: &[f32], bench: &mut Bench) -> Matrix {
        let mut bias = self.bias.clone();
        (0..self.channels)
            .for_each(|channel| bias[channel] += shift[channel] * self.scale[channel]);
        let mut out = bench.take();
        bench
            .kernels
            .activate(x, 0, &self.scale, &bias, self.activation, &mut out);
        out
    }

    pub fn apply_to_vector(&self, x: &[f32], bench: &mut Bench) -> Vec<f32> {
        let out = self.apply(&Matrix::from_fn(1, x.len(), |_, channel| x[channel]), bench);
        let values = out.values().to_vec();
        bench.give(out);
        values
    }
}

impl Reader<'_> {
    fn weights(&mut self, side: usize, inputs: usize, outputs: usize) -> Result<Weights> {
        let values = self
            .words
            .floats((side * side * inputs).saturating_mul(outputs))?;
        Ok(Weights {
            side,
            inputs,
            outputs,
            values,
        })
    }

    pub fn convolution(&mut self, inputs: usize) -> Result<Weights> {
        self.words.name()?;
        let sides = [self.words.count(1..=9)?, self.words.count(1..=9)?];
        self.words.expect(inputs)?;
        let outputs = self.words.channels()?;
        if [self.words.channels()?, self.words.channels()?] != [1, 1] {
            return Err(ModelError::Unsupported("a dilated convolution".into()));
        }
        if sides[0] != sides[1] || sides[0] % 2 == 0 {
            return Err(ModelError::Unsupported(format!(
                "a {}x{} convolution",
                sides[0], sides[1]
            )));
        }
        self.weights(sides[0], inputs, outputs)
    }

    pub fn matrix(&mut self, inputs: usize) -> Result<Weights> {
        self.words.name()?;
        self.words.expect(inputs)?;
        let outputs = self.words.channels()?;
        self.weights(1, inputs, outputs)
    }

    pub fn matrix_to(&mut self, inputs: usize, outputs: usize) -> Result<Weights> {
        let matrix = self.matrix(inputs)?;
        self.words.agree(matrix.outputs, outputs)?;
        Ok(matrix)
    }

    pub fn pack(&self, weights: &Weights) -> Result<Filter> {
        let &Weights {
            side,
            inputs,
            outputs,
            ref values,
        } = weights;
        if side > 3 {
            return Err(ModelError::Unsupported(format!(
                "a {side}x{side} convolution past its first layer"
            )));
        }
        Ok(Filter::new(side, inputs, outputs, values, self.precision))
    }

    pub fn filter_to(&mut self, inputs: usize, outputs: usize) -> Result<Filter> {
        let weights = self.convolution(inputs)?;
        self.words.agree(weights.outputs, outputs)?;
        self.pack(&weights)
    }

    pub fn bias(&mut self, channels: usize) -> Result<Vec<f32>> {
        self.words.name()?;
        self.words.expect(channels)?;
        self.words.floats(channels)
    }

    pub fn activation(&mut self) -> Result<Activation> {
        self.words.name()?;
        if self.version < 11 {
            return Ok(Activation::Relu);
        }
        match self.words.word()? {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => Ok(Activation::Silu),
            other => Err(ModelError::Unsupported(format!("the activation `{other}`"))),
        }
    }

    /// A bias and its activation.
    pub fn biased_activation(&mut self, channels: usize) -> Result<Norm> {
        Ok(Norm::new(
            vec![1.0; channels],
            self.bias(channels)?,
            self.activation()?,
        ))
    }

    /// A batch normalisation and its activation.
    pub fn norm(&mut self, channels: usize) -> Result<Norm> {
        let words = &mut self.words;
        words.name()?;
        words.expect(channels)?;
        let (epsilon, has_scale, has_bias) = (words.positive()?, words.flag()?, words.flag()?);
        let (mean, variance) = (words.floats(channels)?, words.floats(channels)?);
        let mut scale = if has_scale {
            words.floats(channels)?
        } else {
            vec![1.0; channels]
        };
        let mut bias = if has_bias {
            words.floats(channels)?
        } else {
            vec![0.0; channels]
        };
        for channel in 0..channels {
            scale[channel] /= (variance[channel] + epsilon).sqrt();
            bias[channel] -= scale[channel] * mean[channel];
        }
        if !bias.iter().all(|bias| bias.is_finite()) {
            return Err(words.damaged("a variance below zero"));
        }
        Ok(Norm::new(scale, bias, self.activation()?))
    }
}
