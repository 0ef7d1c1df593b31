//! The words and arrays that a network's file is made of.
//!
//! A file is words with white space between them, and is usually gzipped. An array is either
//! decimal words, or `@BIN@` and little-endian floats. Its length follows from earlier words.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use flate2::bufread::MultiGzDecoder;

use crate::VERSIONS;

const MAX_WORD: usize = 256;
const MAX_CHANNELS: usize = 8192;
/// Several times the largest network that has been published.
const MAX_WEIGHTS: usize = 1_000_000_000;
/// However few its weights, a layer takes tens of kilobytes.
const MAX_LAYERS: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("it is not a KataGo network")]
    NotANetwork,
    #[error("it has model version {0}, and Ranka reads versions {first} to {last}",
        first = VERSIONS.start(), last = VERSIONS.end())]
    Version(usize),
    #[error("it uses {0}, which Ranka cannot run")]
    Unsupported(String),
    #[error("it is cut off in {layer}")]
    CutOff { layer: String },
    #[error("it is damaged in {layer}: {fault}")]
    Damaged { layer: String, fault: String },
}

pub(crate) type Result<T> = std::result::Result<T, ModelError>;

pub(crate) struct Words<'a> {
    source: Box<dyn BufRead + 'a>,
    word: Vec<u8>,
    /// The last name that was read, which says where a fault is.
    layer: String,
    layers: usize,
    pub weights: usize,
}

impl<'a> Words<'a> {
    pub fn new(source: impl Read + 'a) -> Words<'a> {
        let mut source = BufReader::with_capacity(1 << 16, source);
        let zipped = source
            .fill_buf()
            .is_ok_and(|start| start.starts_with(&[0x1f, 0x8b]));
        let source: Box<dyn BufRead> = if zipped {
            Box::new(BufReader::with_capacity(
                1 << 16,
                MultiGzDecoder::new(source),
            ))
        } else {
            Box::new(source)
        };
        Words {
            source,
            word: Vec::new(),
            layer: "its header".into(),
            layers: 0,
            weights: 0,
        }
    }

    pub fn damaged(&self, fault: impl Into<String>) -> ModelError {
        ModelError::Damaged {
            layer: self.layer.clone(),
            fault: fault.into(),
        }
    }

    fn failed(&self, error: io::Error) -> ModelError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => ModelError::CutOff {
                layer: self.layer.clone(),
            },
            _ => self.damaged(error.to_string()),
        }
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        match self.source.fill_buf() {
            Ok(bytes) => Ok(bytes.first().copied()),
            Err(error) => Err(self.failed(error)),
        }
    }

    /// Returns the next byte that is not white space, and leaves it unread.
    fn skip_space(&mut self) -> Result<Option<u8>> {
        for _ in 0..MAX_WORD {
            match self.peek()? {
                Some(byte) if byte.is_ascii_whitespace() => self.source.consume(1),
                next => return Ok(next),
            }
        }
        Err(self.damaged("a long gap"))
    }

    pub fn word(&mut self) -> Result<&str> {
        self.skip_space()?;
        self.word.clear();
        while let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
            if !byte.is_ascii_graphic() || self.word.len() == MAX_WORD {
                return Err(self.damaged("bytes where a word should be"));
            }
            self.word.push(byte);
            self.source.consume(1);
        }
        if self.word.is_empty() {
            return Err(self.failed(io::ErrorKind::UnexpectedEof.into()));
        }
        Ok(str::from_utf8(&self.word).expect("ASCII"))
    }

    /// Reads the name that begins every layer.
    pub fn name(&mut self) -> Result<()> {
        self.layer = format!("`{}`", self.word()?);
        self.layers += 1;
        if self.layers > MAX_LAYERS {
            return Err(ModelError::Unsupported("over 20,000 layers".into()));
        }
        Ok(())
    }

    fn parse<T: std::str::FromStr>(&mut self, is_good: impl Fn(&T) -> bool) -> Result<T> {
        let word = self.word()?;
        match word.parse().ok().filter(is_good) {
            Some(value) => Ok(value),
            None => {
                let fault = format!("`{word}` is not a number that can stand there");
                Err(self.damaged(fault))
            }
        }
    }

    pub fn count(&mut self, allowed: RangeInclusive<usize>) -> Result<usize> {
        self.parse(|count| allowed.contains(count))
    }

    pub fn channels(&mut self) -> Result<usize> {
        self.count(1..=MAX_CHANNELS)
    }

    /// Reads a number of channels that earlier layers have already settled.
    pub fn expect(&mut self, channels: usize) -> Result<()> {
        let found = self.channels()?;
        self.agree(found, channels)
    }

    pub fn agree(&self, found: usize, channels: usize) -> Result<()> {
        if found == channels {
            return Ok(());
        }
        Err(self.damaged(format!("{found} channels where {channels} are needed")))
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.count(0..=1)? == 1)
    }

    pub fn positive(&mut self) -> Result<f32> {
        self.parse(|value: &f32| value.is_finite() && *value > 0.0)
    }

    /// Reads places that are kept for options of the future, and must hold zeros.
    pub fn spare(&mut self, places: usize) -> Result<()> {
        for _ in 0..places {
            if self.word()? != "0" {
                return Err(ModelError::Unsupported(format!(
                    "an unknown option in {}",
                    self.layer
                )));
            }
        }
        Ok(())
    }

    /// Memory grows with what the file holds, not with what it claims.
    pub fn floats(&mut self, count: usize) -> Result<Vec<f32>> {
        self.weights = self.weights.saturating_add(count);
        if self.weights > MAX_WEIGHTS {
            return Err(ModelError::Unsupported("over a billion weights".into()));
        }
        if self.skip_space()? != Some(b'@') {
            return (0..count)
                .map(|_| self.parse(|value: &f32| value.is_finite()))
                .collect();
        }
        let mut chunk = [0; 1 << 14];
        self.source
            .read_exact(&mut chunk[..5])
            .map_err(|error| self.failed(error))?;
        if &chunk[..5] != b"@BIN@" {
            return Err(self.damaged("no weights where they should begin"));
        }
        let mut floats = Vec::new();
        while floats.len() < count {
            let bytes = (4 * (count - floats.len())).min(chunk.len());
            self.source
                .read_exact(&mut chunk[..bytes])
                .map_err(|error| self.failed(error))?;
            floats.extend(
                chunk[..bytes]
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&word| f32::from_le_bytes(word)),
            );
        }
        if floats
            .iter()
            .fold(true, |all, value| all & value.is_finite())
        {
            Ok(floats)
        } else {
            Err(self.damaged("a weight that is not a number"))
        }
    }

    /// Reads to the end, where gzip compares its checksum.
    pub fn end(&mut self) -> Result<()> {
        self.layer = "its end".into();
        match self.skip_space()? {
            None => Ok(()),
            Some(_) => Err(self.damaged("more follows the last layer")),
        }
    }
}
