//! The trunk's blocks, each of which adds something to every point's channels.

use ranka_tensor::{Filter, Matrix};

use super::layers::{Bench, Norm, Reader};
use super::pooling::Pooling;
use super::transformer::{Attention, FeedForward};
use crate::file::{ModelError, Result};

pub(crate) const MAX_BLOCKS: usize = 1000;
/// Published networks nest once.
const MAX_NESTING: usize = 4;

#[derive(Debug)]
pub(crate) enum Block {
    /// A bottleneck has blocks of its own between its convolutions; an ordinary block has none.
    Residual {
        norm: Norm,
        first: Filter,
        inner: Vec<Block>,
        last_norm: Norm,
        last: Filter,
    },
    Pooling {
        norm: Norm,
        pooling: Pooling,
        last: Filter,
    },
    Attention(Attention),
    FeedForward(FeedForward),
}

impl Block {
    pub fn read_all(
        reader: &mut Reader,
        count: usize,
        channels: usize,
        nesting: usize,
    ) -> Result<Vec<Block>> {
        if nesting > MAX_NESTING {
            return Err(ModelError::Unsupported(format!(
                "blocks nested over {MAX_NESTING} deep"
            )));
        }
        (0..count)
            .map(|_| Block::read(reader, channels, nesting))
            .collect()
    }

    fn read(reader: &mut Reader, channels: usize, nesting: usize) -> Result<Block> {
        let kind = reader.words.word()?.to_owned();
        reader.words.name()?;
        Ok(match kind.as_str() {
            "ordinary_block" => Block::residual(reader, 0, channels, nesting)?,
            "nested_bottleneck_block" => {
                let count = reader.words.count(1..=MAX_BLOCKS)?;
                Block::residual(reader, count, channels, nesting)?
            }
            "gpool_block" => {
                let (norm, pooling) = (reader.norm(channels)?, Pooling::read(reader, channels)?);
                let last = reader.filter_to(pooling.norm.channels, channels)?;
                Block::Pooling {
                    norm,
                    pooling,
                    last,
                }
            }
            "transformer_attention_block" => Block::Attention(Attention::read(reader, channels)?),
            "transformer_ffn_block" => Block::FeedForward(FeedForward::read(reader, channels)?),
            _ => {
                return Err(ModelError::Unsupported(format!(
                    "a block of the kind `{kind}`"
                )));
            }
        })
    }

    fn residual(
        reader: &mut Reader,
        inner: usize,
        channels: usize,
        nesting: usize,
    ) -> Result<Block> {
        let (norm, first) = (reader.norm(channels)?, reader.convolution(channels)?);
        Ok(Block::Residual {
            norm,
            first: reader.pack(&first)?,
            inner: Block::read_all(reader, inner, first.outputs, nesting + 1)?,
            last_norm: reader.norm(first.outputs)?,
            last: reader.filter_to(first.outputs, channels)?,
        })
    }

    pub fn apply(&self, trunk: &mut Matrix, bench: &mut Bench) {
        match self {
            Block::Residual {
                norm,
                first,
                inner,
                last_norm,
                last,
            } => {
                let x = norm.apply(trunk, bench);
                let mut middle = bench.convolve(first, x);
                inner
                    .iter()
                    .for_each(|block| block.apply(&mut middle, bench));
                let x = last_norm.apply(&middle, bench);
                bench.give(middle);
                bench.add_convolved(last, x, trunk);
            }
            Block::Pooling {
                norm,
                pooling,
                last,
            } => {
                let x = norm.apply(trunk, bench);
                let (middle, _) = pooling.apply(&x, bench);
                bench.give(x);
                bench.add_convolved(last, middle, trunk);
            }
            Block::Attention(attention) => attention.apply(trunk, bench),
            Block::FeedForward(feed_forward) => feed_forward.apply(trunk, bench),
        }
    }
}
