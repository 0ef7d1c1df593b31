//! The pass back through the network, which gives `training/` its gradients on a CPU.
//!
//! Each function mirrors one in `forward.rs`; `d` is a derivative of the loss.

use ranka_tensor::{Kernels, Matrix, Start};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensorError};

use super::forward::{Pass, Stage};
use super::topology::{Pool, Topology};
use super::weights::{Block, GraphNetwork, Layer, LayerId};

/// The sum of the gradients of some positions.
pub struct Gradient<'a> {
    network: &'a GraphNetwork,
    layers: Layers,
    d_trunk: Matrix,
    d_mixed: Matrix,
    d_x: Matrix,
    spare: [Matrix; 2],
}

struct Layers {
    kernels: Kernels,
    transposed: Vec<Matrix>,
    sums: Vec<Layer>,
}

impl Layers {
    /// Adds to a layer's gradient, and passes the derivative on to its input.
    fn back(
        &mut self,
        id: LayerId,
        input: &Matrix,
        d_output: &Matrix,
        start: Start,
        d_input: &mut Matrix,
    ) {
        self.kernels
            .add_transposed_product(input, d_output, &mut self.sums[id].weights);
        self.add_to_bias(id, d_output);
        self.kernels
            .multiply(d_output, &self.transposed[id], start, d_input);
    }

    fn add_to_bias(&mut self, id: LayerId, d_output: &Matrix) {
        if let Some(bias) = &mut self.sums[id].bias {
            for row in d_output.rows() {
                bias.values_mut()
                    .iter_mut()
                    .zip(row)
                    .for_each(|(sum, d)| *sum += d);
            }
        }
    }
}

impl<'a> Gradient<'a> {
    pub fn new(kernels: Kernels, network: &'a GraphNetwork) -> Gradient<'a> {
        let transpose = |layer: &Layer| {
            let (rows, columns) = layer.weights.shape();
            Matrix::from_fn(columns, rows, |column, row| layer.weights.row(row)[column])
        };
        let mut sums = network.layers.clone();
        for layer in &mut sums {
            layer
                .bias
                .iter_mut()
                .chain([&mut layer.weights])
                .for_each(|m| m.values_mut().fill(0.0));
        }
        Gradient {
            network,
            layers: Layers {
                kernels,
                transposed: network.layers.iter().map(transpose).collect(),
                sums,
            },
            d_trunk: Matrix::default(),
            d_mixed: Matrix::default(),
            d_x: Matrix::default(),
            spare: Default::default(),
        }
    }

    /// Adds the position that a [training pass](Pass::for_training) last ran.
    pub fn add(&mut self, pass: &Pass, topology: &Topology, d_outputs: &Matrix) {
        let network = self.network;
        let head = &pass.stages[network.blocks.len()];
        self.d_trunk.reset(d_outputs.shape().0, network.channels());
        self.layers.back(
            network.point,
            &head.mixed,
            d_outputs,
            Start::Zero,
            &mut self.d_mixed,
        );
        through_relu(&head.mixed, &mut self.d_mixed);
        self.layers.back(
            network.head,
            &head.x,
            &self.d_mixed,
            Start::Zero,
            &mut self.d_x,
        );
        self.pooled(network.head_board, &head.means[1], &topology.whole);
        self.normalise(head);
        for (block, stage) in network.blocks.iter().zip(&pass.stages).rev() {
            self.block(block, stage, topology, pass);
        }
        let embed = &mut self.layers.sums[network.embed].weights;
        self.layers
            .kernels
            .add_scattered(&pass.inputs, &self.d_trunk, embed);
        self.layers.add_to_bias(network.embed, &self.d_trunk);
    }

    fn block(&mut self, block: &Block, stage: &Stage, topology: &Topology, pass: &Pass) {
        let (layers, [d_sums, d_faces]) = (&mut self.layers, &mut self.spare);
        let kernels = layers.kernels;
        layers.back(
            block.out,
            &stage.mixed,
            &self.d_trunk,
            Start::Zero,
            &mut self.d_mixed,
        );
        through_relu(&stage.mixed, &mut self.d_mixed);
        layers.back(
            block.own,
            &stage.x,
            &self.d_mixed,
            Start::Zero,
            &mut self.d_x,
        );
        layers.back(block.near, &stage.near, &self.d_mixed, Start::Zero, d_sums);
        // Neighbours are mutual but their weights need not be, so this is no gather.
        kernels.add_scattered(&topology.neighbours, d_sums, &mut self.d_x);
        layers.back(
            block.around,
            &stage.around,
            &self.d_mixed,
            Start::Zero,
            d_sums,
        );
        d_faces.reset(stage.faces.shape().0, stage.faces.shape().1);
        kernels.add_scattered(&topology.from_faces, d_sums, d_faces);
        through_relu(&stage.faces, d_faces);
        layers.back(block.face, &stage.face_sums, d_faces, Start::Zero, d_sums);
        kernels.add_scattered(&topology.into_faces, d_sums, &mut self.d_x);
        if let Some([segment, board]) = block.wide {
            self.pooled(segment, &stage.means[0], &pass.segments);
            self.pooled(board, &stage.means[1], &topology.whole);
        }
        if let Some(layers) = block.tally {
            self.tallies(layers, stage, &pass.camps);
        }
        self.normalise(stage);
    }

    fn pooled(&mut self, id: LayerId, means: &Matrix, pool: &Pool) {
        let (kernels, [d_mapped, d_means]) = (self.layers.kernels, &mut self.spare);
        d_mapped.reset(means.shape().0, means.shape().1);
        kernels.add_scattered(&pool.spread, &self.d_mixed, d_mapped);
        self.layers.back(id, means, d_mapped, Start::Zero, d_means);
        kernels.add_gathered(&pool.mean, d_means, &mut self.d_x);
    }

    fn tallies(&mut self, [tally, camp]: [LayerId; 2], stage: &Stage, camps: &Pool) {
        let (layers, [d_rows, d_tallies]) = (&mut self.layers, &mut self.spare);
        let (kernels, tallies) = (layers.kernels, &stage.tallies);
        d_rows.reset(tallies.shape().0, self.d_mixed.shape().1);
        kernels.add_scattered(&camps.spread, &self.d_mixed, d_rows);
        layers.back(camp, tallies, d_rows, Start::Zero, d_tallies);
        for (d, logarithm) in d_tallies.values_mut().iter_mut().zip(tallies.values()) {
            *d *= (-logarithm).exp();
        }
        kernels.gather(&camps.spread, d_tallies, d_rows);
        through_relu(&stage.counted, d_rows);
        layers.back(tally, &stage.x, d_rows, Start::Output, &mut self.d_x);
    }

    fn normalise(&mut self, stage: &Stage) {
        let rows = self
            .d_trunk
            .rows_mut()
            .zip(self.d_x.rows())
            .zip(stage.x.rows());
        for (((d_trunk, d_x), x), scale) in rows.zip(&stage.scales) {
            // Separate sums, since the compiler may not reorder one into vectors.
            let mut sums = [0.0; 8];
            for (d_x, x) in d_x.as_chunks::<8>().0.iter().zip(x.as_chunks::<8>().0) {
                sums = std::array::from_fn(|lane| sums[lane] + d_x[lane] * x[lane]);
            }
            let along = sums.iter().sum::<f32>() / x.len() as f32;
            for ((d_trunk, d_x), x) in d_trunk.iter_mut().zip(d_x).zip(x) {
                *d_trunk += scale * (d_x - along * x);
            }
        }
    }

    /// The gradient as a safetensors file, with the names and shapes of the weights.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SafeTensorError> {
        let mut tensors = Vec::new();
        for layer in &self.layers.sums {
            let by_output = |matrix: &Matrix| -> Vec<u8> {
                let mut bytes = Vec::with_capacity(4 * matrix.values().len());
                for output in 0..layer.outputs {
                    matrix
                        .rows()
                        .for_each(|row| bytes.extend(row[output].to_le_bytes()));
                }
                bytes
            };
            let shape = vec![layer.outputs, layer.weights.shape().0];
            tensors.push((
                format!("{}.weight", layer.name),
                shape,
                by_output(&layer.weights),
            ));
            if let Some(bias) = &layer.bias {
                tensors.push((
                    format!("{}.bias", layer.name),
                    vec![layer.outputs],
                    by_output(bias),
                ));
            }
        }
        let views = tensors.iter().map(|(name, shape, bytes)| {
            TensorView::new(Dtype::F32, shape.clone(), bytes).map(|view| (name, view))
        });
        safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, None)
    }
}

fn through_relu(output: &Matrix, d: &mut Matrix) {
    for (d, &output) in d.values_mut().iter_mut().zip(output.values()) {
        *d = if output > 0.0 { *d } else { 0.0 };
    }
}
