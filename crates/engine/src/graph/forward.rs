//! The pass from a position's inputs to the network's outputs at each point.

use ranka_tensor::{Kernels, Matrix, Precision, Sparse, Start};

use super::features::Features;
use super::topology::{Pool, Topology};
use super::weights::{Block, GraphNetwork, LayerId};

/// What one block, or the head, worked out.
#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub x: Matrix,
    pub scales: Vec<f32>,
    pub near: Matrix,
    pub face_sums: Matrix,
    pub faces: Matrix,
    pub around: Matrix,
    /// Over each segment, and over the board.
    pub means: [Matrix; 2],
    /// What is counted at each point, and the logarithm of 1 more than its sum over each camp.
    pub counted: Matrix,
    pub tallies: Matrix,
    pub mixed: Matrix,
}

/// How the products of a pass are taken.
#[derive(Clone, Copy)]
struct Arithmetic<'a> {
    network: &'a GraphNetwork,
    kernels: Kernels,
    rounds: bool,
}

impl Arithmetic<'_> {
    fn apply(self, id: LayerId, x: &Matrix, step: Step, out: &mut Matrix) {
        let (kernels, layer) = (self.kernels, &self.network.layers[id]);
        let start = if step.adds {
            Start::Output
        } else {
            layer.start()
        };
        if self.rounds {
            kernels.multiply_rounded(x, self.network.rounded(id), start, step.rectifies, out);
        } else if step.rectifies {
            kernels.multiply_relu(x, &layer.weights, start, out);
        } else {
            kernels.multiply(x, &layer.weights, start, out);
        }
    }
}

/// What is done with a layer's product.
#[derive(Clone, Copy)]
struct Step {
    adds: bool,
    rectifies: bool,
}

const SET: Step = Step {
    adds: false,
    rectifies: false,
};
const ADD: Step = Step { adds: true, ..SET };

impl Step {
    fn rectified(self) -> Step {
        Step {
            rectifies: true,
            ..self
        }
    }
}

/// The memory for one position's pass through a network, to be used again and again.
#[derive(Debug)]
pub struct Pass {
    pub(crate) kernels: Kernels,
    pub(crate) inputs: Sparse,
    pub(crate) segments: Pool,
    pub(crate) camps: Pool,
    /// One for all stages in play; one each in training, which goes back through them.
    pub(crate) stages: Vec<Stage>,
    trunk: Matrix,
    pooled: Matrix,
    outputs: Matrix,
    /// Whether the blocks' products are taken in 16-bit integers.
    rounds: bool,
}

impl Pass {
    /// In the fastest precision, whose outputs are within 0.001 of those in floats.
    pub fn new(kernels: Kernels) -> Pass {
        Pass {
            rounds: kernels.fastest_precision() == Precision::Int16,
            ..Pass::in_floats(kernels)
        }
    }

    pub fn in_floats(kernels: Kernels) -> Pass {
        Pass {
            kernels,
            inputs: Sparse::default(),
            segments: Pool::default(),
            camps: Pool::default(),
            stages: vec![Stage::default()],
            trunk: Matrix::default(),
            pooled: Matrix::default(),
            outputs: Matrix::default(),
            rounds: false,
        }
    }

    /// A pass that keeps what [`Gradient`](crate::Gradient) needs.
    pub fn for_training(kernels: Kernels, network: &GraphNetwork) -> Pass {
        let stages = (0..=network.blocks.len())
            .map(|_| Stage::default())
            .collect();
        Pass {
            stages,
            ..Pass::in_floats(kernels)
        }
    }

    /// The outputs: a row for each point.
    pub fn run(
        &mut self,
        network: &GraphNetwork,
        topology: &Topology,
        features: &Features,
    ) -> &Matrix {
        self.embed(network, features);
        let last = self.stages.len() - 1;
        for (index, block) in network.blocks.iter().enumerate() {
            self.block(network, topology, block, index.min(last));
        }
        let (kernels, stage) = (self.kernels, &mut self.stages[last]);
        let exact = Arithmetic {
            network,
            kernels,
            rounds: false,
        };
        kernels.normalise(&self.trunk, &mut stage.x, &mut stage.scales);
        exact.apply(network.head, &stage.x, SET, &mut stage.mixed);
        stage.add_pooled(
            exact,
            1,
            &topology.whole,
            network.head_board,
            &mut self.pooled,
        );
        stage.mixed.rectify();
        exact.apply(network.point, &stage.mixed, SET, &mut self.outputs);
        &self.outputs
    }

    fn embed(&mut self, network: &GraphNetwork, features: &Features) {
        self.segments.assign(&features.segments);
        self.camps.assign(&features.camps);
        self.inputs.clear(Features::COUNT);
        for &bits in &features.bits {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            let set = rest
                .take(bits.count_ones() as usize)
                .map(|bits| bits.trailing_zeros() as usize);
            self.inputs.push_row(1.0, set);
        }
        let embed = &network.layers[network.embed];
        let bias = embed.bias.as_ref().expect("the embedding is read with one");
        self.trunk.fill_rows(features.bits.len(), bias);
        self.kernels
            .add_gathered(&self.inputs, &embed.weights, &mut self.trunk);
    }

    fn block(&mut self, network: &GraphNetwork, topology: &Topology, block: &Block, stage: usize) {
        let (kernels, stage) = (self.kernels, &mut self.stages[stage]);
        let arithmetic = Arithmetic {
            network,
            kernels,
            rounds: self.rounds,
        };
        let apply = |id, x: &Matrix, step, out: &mut Matrix| arithmetic.apply(id, x, step, out);
        kernels.normalise(&self.trunk, &mut stage.x, &mut stage.scales);
        apply(block.own, &stage.x, SET, &mut stage.mixed);
        if let Some([segment, board]) = block.wide {
            stage.add_pooled(arithmetic, 0, &self.segments, segment, &mut self.pooled);
            stage.add_pooled(arithmetic, 1, &topology.whole, board, &mut self.pooled);
        }
        if let Some(layers) = block.tally {
            stage.add_tallies(arithmetic, &self.camps, layers, &mut self.pooled);
        }
        kernels.gather(&topology.neighbours, &stage.x, &mut stage.near);
        apply(block.near, &stage.near, ADD, &mut stage.mixed);
        kernels.gather(&topology.into_faces, &stage.x, &mut stage.face_sums);
        apply(
            block.face,
            &stage.face_sums,
            SET.rectified(),
            &mut stage.faces,
        );
        kernels.gather(&topology.from_faces, &stage.faces, &mut stage.around);
        apply(
            block.around,
            &stage.around,
            ADD.rectified(),
            &mut stage.mixed,
        );
        apply(block.out, &stage.mixed, ADD, &mut self.trunk);
    }
}

impl Stage {
    /// Adds to each point a linear map of its group's mean.
    fn add_pooled(
        &mut self,
        arithmetic: Arithmetic,
        slot: usize,
        pool: &Pool,
        layer: LayerId,
        spare: &mut Matrix,
    ) {
        let (kernels, means) = (arithmetic.kernels, &mut self.means[slot]);
        means.reset(pool.mean.shape().1, self.x.shape().1);
        kernels.add_scattered(&pool.mean, &self.x, means);
        arithmetic.apply(layer, means, SET, spare);
        kernels.add_gathered(&pool.spread, spare, &mut self.mixed);
    }

    /// Adds to each point a linear map of counts in its camp. A mean would lose a large group's
    /// one eye among its stones.
    fn add_tallies(
        &mut self,
        arithmetic: Arithmetic,
        camps: &Pool,
        [tally, camp]: [LayerId; 2],
        spare: &mut Matrix,
    ) {
        let (kernels, tallies) = (arithmetic.kernels, &mut self.tallies);
        arithmetic.apply(tally, &self.x, SET.rectified(), &mut self.counted);
        tallies.reset(camps.spread.shape().1, self.counted.shape().1);
        kernels.add_scattered(&camps.spread, &self.counted, tallies);
        for sum in tallies.values_mut() {
            *sum = (1.0 + *sum).ln();
        }
        arithmetic.apply(camp, tallies, SET, spare);
        kernels.add_gathered(&camps.spread, spare, &mut self.mixed);
    }
}

impl GraphNetwork {
    /// The arithmetic in one pass, counting only the products of dense matrices at points and faces.
    pub fn flops(&self, topology: &Topology) -> usize {
        let (faces, points) = topology.into_faces.shape();
        let rows = self.blocks.len() * (4 * points + faces) + points;
        2 * self.channels() * (rows * self.channels() + points * super::weights::OUTPUTS)
    }
}
