//! Runs the network forward and back for `training/native.py`, over standard input and output.
//! `--exact` keeps every product in 32-bit floats.
//!
//! Every message is a little-endian `u32` length and that many bytes. A training step is:
//!
//! 1. in: the weights, as safetensors;
//! 2. for each batch, in: its board; in: each position's inputs (`u64` a point), segments and
//!    camps (each `u16` a point); out: the outputs, as floats; in: the derivative of the loss for
//!    each of them, or nothing to leave the batch out;
//! 3. in: nothing; out: the summed gradient, as safetensors.

mod notation;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::error::Error;
use std::io::{self, Read, Write};

use ranka_engine::{Features, Gradient, GraphNetwork, OUTPUTS, Pass, Topology};
use ranka_tensor::{Kernels, Matrix};

fn receive() -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    io::stdin().read_exact(&mut length)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    io::stdin().read_exact(&mut bytes)?;
    Ok(bytes)
}

fn send(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(&(bytes.len() as u32).to_le_bytes())?;
    out.write_all(bytes)?;
    out.flush()
}

fn numbers<T, const N: usize>(bytes: &[u8], read: fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(read).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_exact = std::env::args().any(|argument| argument == "--exact");
    let kernels = if is_exact {
        Kernels::best()
    } else {
        Kernels::for_training()
    };
    let (mut topologies, mut passes) = (HashMap::new(), Vec::new());
    while let Ok(weights) = receive() {
        let network = GraphNetwork::from_bytes(&weights)?;
        let mut gradient = Gradient::new(kernels, &network);
        while let board = String::from_utf8(receive()?)?
            && !board.is_empty()
        {
            let (points, topology) = match topologies.entry(board) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let board = notation::board(new.key())?;
                    new.insert((board.point_count(), Topology::new(&board)))
                }
            };
            let (points, records) = (*points, receive()?);
            let mut outputs = Vec::new();
            for (index, record) in records.chunks_exact(12 * points).enumerate() {
                let (bits, groups) = record.split_at(8 * points);
                let (segments, camps) = groups.split_at(2 * points);
                let features = Features {
                    bits: numbers(bits, u64::from_le_bytes),
                    segments: numbers(segments, u16::from_le_bytes),
                    camps: numbers(camps, u16::from_le_bytes),
                };
                if index == passes.len() {
                    passes.push(Pass::for_training(kernels, &network));
                }
                for row in passes[index].run(&network, topology, &features).rows() {
                    row[..OUTPUTS]
                        .iter()
                        .for_each(|value| outputs.extend(value.to_le_bytes()));
                }
            }
            send(&outputs)?;
            // Last first, while its activations may still be in the cache.
            let derivatives = receive()?;
            for (d, pass) in derivatives
                .as_chunks()
                .0
                .chunks(OUTPUTS * points)
                .zip(&passes)
                .rev()
            {
                let d_outputs = Matrix::from_fn(points, OUTPUTS, |p, o| {
                    f32::from_le_bytes(d[p * OUTPUTS + o])
                });
                gradient.add(pass, topology, &d_outputs);
            }
        }
        send(&gradient.to_bytes()?)?;
    }
    Ok(())
}
