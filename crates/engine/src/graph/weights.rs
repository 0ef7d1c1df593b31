//! A network's layers, and the safetensors file that holds them.

use std::sync::OnceLock;

use ranka_tensor::{Matrix, Rounded, Start, from_halves, from_singles};
use safetensors::{Dtype, SafeTensors};

use super::features::Features;

/// The outputs at each point: policy, ownership, extra score, doubt and passing.
pub const OUTPUTS: usize = 5;
/// The things that a block counts in each camp.
const TALLIES: usize = 32;
const MAX_CHANNELS: usize = Rounded::MAX_ROWS;

/// Why a file is not a graph network.
#[derive(Debug, thiserror::Error)]
pub enum GraphError {
    #[error("it is not a safetensors file ({0})")]
    Format(#[from] safetensors::SafeTensorError),
    #[error("it is not a Ranka network: it has no tensor {0}")]
    Missing(String),
    #[error("its tensor {0} is not of 16-bit or 32-bit floats in the shape that the network needs")]
    Shape(String),
    #[error("its tensor {0} holds a value that is not a finite number")]
    NotFinite(String),
}

/// A linear map.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub name: String,
    /// A row for each input.
    pub weights: Matrix,
    pub bias: Option<Matrix>,
    /// The columns of `weights` that are not padding.
    pub outputs: usize,
}

impl Layer {
    pub fn start(&self) -> Start<'_> {
        self.bias.as_ref().map_or(Start::Zero, Start::Bias)
    }
}

/// Where a layer is in [`GraphNetwork::layers`], and in any list of the same order.
pub(crate) type LayerId = usize;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub face: LayerId,
    pub own: LayerId,
    pub near: LayerId,
    pub around: LayerId,
    /// For the means over the point's segment and over the board, in blocks that take them.
    pub wide: Option<[LayerId; 2]>,
    /// For what is counted at each point of a camp, and for the counts, in blocks that take them.
    pub tally: Option<[LayerId; 2]>,
    pub out: LayerId,
}

/// A graph network, as `training/model.py` defines it.
#[derive(Debug)]
pub struct GraphNetwork {
    pub(crate) layers: Vec<Layer>,
    pub(crate) embed: LayerId,
    pub(crate) blocks: Vec<Block>,
    pub(crate) head: LayerId,
    pub(crate) head_board: LayerId,
    pub(crate) point: LayerId,
    rounded: OnceLock<Vec<Rounded>>,
}

impl GraphNetwork {
    /// Reads a safetensors file, which gives the network's width and depth too.
    pub fn from_bytes(bytes: &[u8]) -> Result<GraphNetwork, GraphError> {
        let file = SafeTensors::deserialize(bytes)?;
        let first = "embed.bias".to_owned();
        let channels = match file.tensor(&first).as_ref().map(|tensor| tensor.shape()) {
            Ok(&[n @ 1..=MAX_CHANNELS]) if n.is_multiple_of(Matrix::COLUMN_STEP) => n,
            Ok(_) => return Err(GraphError::Shape(first)),
            Err(_) => return Err(GraphError::Missing(first)),
        };
        let mut reader = Reader {
            file,
            channels,
            layers: Vec::new(),
        };
        let embed = reader.layer("embed", Features::COUNT, channels, true)?;
        let mut blocks = Vec::new();
        while reader.has(&format!("blocks.{}.own", blocks.len())) {
            blocks.push(reader.block(blocks.len())?);
        }
        Ok(GraphNetwork {
            embed,
            blocks,
            head: reader.layer("head", channels, channels, true)?,
            head_board: reader.layer("head_board", channels, channels, false)?,
            point: reader.layer("point", channels, OUTPUTS, true)?,
            layers: reader.layers,
            rounded: OnceLock::new(),
        })
    }

    /// A layer's weights in 16-bit integers.
    pub(crate) fn rounded(&self, id: LayerId) -> &Rounded {
        let round = |layer: &Layer| Rounded::new(&layer.weights);
        &self
            .rounded
            .get_or_init(|| self.layers.iter().map(round).collect())[id]
    }

    pub fn channels(&self) -> usize {
        self.layers[self.embed].outputs
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub fn parameter_count(&self) -> usize {
        let rows = |layer: &Layer| layer.weights.shape().0 + usize::from(layer.bias.is_some());
        self.layers
            .iter()
            .map(|layer| rows(layer) * layer.outputs)
            .sum()
    }
}

struct Reader<'a> {
    file: SafeTensors<'a>,
    channels: usize,
    layers: Vec<Layer>,
}

impl Reader<'_> {
    fn has(&self, layer: &str) -> bool {
        self.file.tensor(&format!("{layer}.weight")).is_ok()
    }

    fn block(&mut self, index: usize) -> Result<Block, GraphError> {
        let path = |name: &str| format!("blocks.{index}.{name}");
        let (channels, is_wide) = (self.channels, self.has(&path("segment")));
        let tally = match self.has(&path("tally")) {
            true => Some([
                self.layer(&path("tally"), channels, TALLIES, true)?,
                self.layer(&path("camp"), TALLIES, channels, false)?,
            ]),
            false => None,
        };
        let mut layer = |name, biased| self.layer(&path(name), channels, channels, biased);
        Ok(Block {
            face: layer("face", true)?,
            own: layer("own", true)?,
            near: layer("near", false)?,
            around: layer("around", false)?,
            wide: if is_wide {
                Some([layer("segment", false)?, layer("board", false)?])
            } else {
                None
            },
            tally,
            out: layer("out", false)?,
        })
    }

    fn layer(
        &mut self,
        name: &str,
        inputs: usize,
        outputs: usize,
        biased: bool,
    ) -> Result<LayerId, GraphError> {
        let values = self.floats(format!("{name}.weight"), &[outputs, inputs])?;
        let bias = biased
            .then(|| self.floats(format!("{name}.bias"), &[outputs]))
            .transpose()?;
        self.layers.push(Layer {
            name: name.to_owned(),
            weights: Matrix::from_fn(inputs, outputs, |input, output| {
                values[output * inputs + input]
            }),
            bias: bias.map(|bias| Matrix::from_fn(1, outputs, |_, output| bias[output])),
            outputs,
        });
        Ok(self.layers.len() - 1)
    }

    fn floats(&self, name: String, shape: &[usize]) -> Result<Vec<f32>, GraphError> {
        let Ok(tensor) = self.file.tensor(&name) else {
            return Err(GraphError::Missing(name));
        };
        let values = match tensor.dtype() {
            Dtype::F32 if tensor.shape() == shape => from_singles(tensor.data()),
            Dtype::F16 if tensor.shape() == shape => from_halves(tensor.data()),
            _ => return Err(GraphError::Shape(name)),
        };
        if values.iter().all(|value| value.is_finite()) {
            Ok(values)
        } else {
            Err(GraphError::NotFinite(name))
        }
    }
}
