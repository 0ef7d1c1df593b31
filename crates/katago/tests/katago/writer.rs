//! Writes small networks with seeded weights, in KataGo's format. KataGo itself loads them.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

const TRUNK: usize = 20;
const INNER: usize = 12;

struct Writer {
    version: usize,
    binary: bool,
    bytes: Vec<u8>,
    rng: fastrand::Rng,
}

/// A network with every kind of block that its version can have, not yet gzipped.
pub fn network(version: usize, binary: bool) -> Vec<u8> {
    let mut writer = Writer {
        version,
        binary,
        bytes: Vec::new(),
        rng: fastrand::Rng::with_seed(1),
    };
    writer.trunk();
    writer.heads();
    writer.bytes
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

impl Writer {
    fn words(&mut self, words: &str) {
        writeln!(self.bytes, "{}", words.replace(' ', "\n")).unwrap();
    }

    fn words_from(&mut self, version: usize, words: &str) {
        if self.version >= version {
            self.words(words);
        }
    }

    fn floats(&mut self, count: usize, centre: f32, reach: f32) {
        self.bytes
            .extend(if self.binary { &b"@BIN@"[..] } else { b"" });
        for _ in 0..count {
            let value = centre + reach * f32::from(self.rng.i8(..)) / 128.0;
            match self.binary {
                true => self.bytes.extend(value.to_le_bytes()),
                false => write!(self.bytes, "{value} ").unwrap(),
            }
        }
        self.bytes.push(b'\n');
    }

    fn convolution(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.words(&format!("conv {side} {side} {inputs} {outputs} 1 1"));
        self.floats(
            side * side * inputs * outputs,
            0.0,
            2.0 / ((side * side * inputs) as f32).sqrt(),
        );
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.words(&format!("matrix {inputs} {outputs}"));
        self.floats(inputs * outputs, 0.0, 1.5 / (inputs as f32).sqrt());
    }

    fn bias(&mut self, channels: usize) {
        self.words(&format!("bias {channels}"));
        self.floats(channels, 0.0, 0.25);
    }

    fn activation(&mut self) {
        self.words("activation");
        self.words_from(
            11,
            if self.version < 17 {
                "ACTIVATION_MISH"
            } else {
                "ACTIVATION_SILU"
            },
        );
    }

    fn norm(&mut self, channels: usize) {
        self.words(&format!("norm {channels} 0.001 1 1"));
        [0.0, 1.0, 1.0, 0.0]
            .into_iter()
            .for_each(|centre| self.floats(channels, centre, 0.25));
        self.activation();
    }

    fn pooling(&mut self, side: usize) {
        self.convolution(side, TRUNK, INNER);
        self.convolution(side, TRUNK, 4);
        self.norm(4);
        self.matrix(12, INNER);
        self.norm(INNER);
    }

    fn ordinary_block(&mut self, channels: usize) {
        self.words("ordinary_block ordinary");
        for _ in 0..2 {
            self.norm(channels);
            self.convolution(3, channels, channels);
        }
    }

    fn projections(&mut self, outputs: &[usize]) {
        self.words(&format!("rms {TRUNK} 0.001"));
        self.floats(TRUNK, 1.0, 0.25);
        outputs
            .iter()
            .for_each(|&outputs| self.matrix(TRUNK, outputs));
    }

    fn transformer_blocks(&mut self) {
        for learned in [0, 1] {
            self.words(&format!(
                "transformer_attention_block attention 4 2 8 6 1 {learned}"
            ));
            self.projections(&[32, 16, 12]);
            self.matrix(24, TRUNK);
            self.words(["theta 100", "rates 2 4 2"][learned]);
            if learned == 1 {
                self.floats(16, 0.0, 1.0);
            }
        }
        self.words(&format!("transformer_ffn_block feed {TRUNK} 24 1"));
        self.projections(&[24, 24]);
        self.matrix(24, TRUNK);
    }

    fn trunk(&mut self) {
        let (version, is_transformer) = (self.version, self.version >= 17);
        self.words(&format!("seeded-v{version} {version} 22 19"));
        self.words_from(13, "20 18 22 16 40 0.25 30");
        self.words_from(15, &format!("0 {} 0 0 0 0 0 0", u8::from(is_transformer)));
        self.words(&format!(
            "trunk {} {TRUNK} {TRUNK} {INNER} 4 4",
            if is_transformer { 6 } else { 3 }
        ));
        self.words_from(15, &format!("{} 0 0 0 0 0", u8::from(is_transformer)));
        self.convolution(if version == 8 { 5 } else { 3 }, 22, TRUNK);
        self.matrix(19, TRUNK);
        self.ordinary_block(TRUNK);
        self.words("gpool_block pooling");
        self.norm(TRUNK);
        self.pooling(3);
        self.convolution(3, INNER, TRUNK);
        self.words("nested_bottleneck_block nest 1");
        self.norm(TRUNK);
        self.convolution(1, TRUNK, INNER);
        self.ordinary_block(INNER);
        self.norm(INNER);
        self.convolution(1, INNER, TRUNK);
        if !is_transformer {
            return self.norm(TRUNK);
        }
        self.transformer_blocks();
        self.words(&format!("rms {TRUNK} 0.001 1 0"));
        [1.0, 0.0]
            .into_iter()
            .for_each(|centre| self.floats(TRUNK, centre, 0.25));
        self.activation();
    }

    fn heads(&mut self) {
        let policies = match self.version {
            ..12 => 1,
            16 => 4,
            _ => 2,
        };
        self.words("policy");
        self.words_from(17, "2 0 0 0");
        self.pooling(1);
        self.convolution(1, INNER, policies);
        if self.version >= 15 {
            self.matrix(12, INNER);
            self.bias(INNER);
            self.activation();
        }
        self.matrix(12, policies);
        self.words("value");
        self.words_from(17, "0 0 0");
        self.convolution(1, TRUNK, INNER);
        self.norm(INNER);
        self.matrix(3 * INNER, 8);
        self.bias(8);
        self.activation();
        for outputs in [3, if self.version >= 9 { 6 } else { 4 }] {
            self.matrix(8, outputs);
            self.bias(outputs);
        }
        self.convolution(1, INNER, 1);
    }
}
