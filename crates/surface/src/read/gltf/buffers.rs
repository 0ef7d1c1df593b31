//! Finds a glTF's bytes: in the GLB itself, in a `data:` address, or in a side file.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::document::{Buffer, Document, item};
use crate::limits;
use crate::read::text::quoted;
use crate::read::{Fault, Files};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Each buffer is loaded when first needed, so one that holds only animations may be absent.
pub struct Buffers<'a> {
    document: &'a Document,
    embedded: Option<&'a [u8]>,
    files: Files<'a>,
    loaded: Vec<OnceCell<Cow<'a, [u8]>>>,
    side_bytes: Cell<usize>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, embedded: Option<&'a [u8]>, files: Files<'a>) -> Self {
        Buffers {
            document,
            embedded,
            files,
            loaded: vec![OnceCell::new(); document.buffers.len()],
            side_bytes: Cell::new(0),
        }
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>), Fault> {
        let view = item(&self.document.buffer_views, "buffer view", index)?;
        let buffer = self.buffer(view.buffer)?;
        let bytes = buffer
            .get(view.byte_offset..)
            .and_then(|rest| rest.get(..view.byte_length));
        let bytes = bytes.ok_or_else(|| {
            let cause = format!("it runs past the {} bytes of its buffer", buffer.len());
            Fault::new(format!("buffer view {index}"), cause)
        })?;
        Ok((bytes, view.byte_stride.filter(|&stride| stride > 0)))
    }

    fn buffer(&self, index: usize) -> Result<&[u8], Fault> {
        let buffer = item(&self.document.buffers, "buffer", index)?;
        if let Some(bytes) = self.loaded[index].get() {
            return Ok(bytes);
        }
        let bytes = self
            .load(buffer)
            .map_err(|cause| Fault::new(format!("buffer {index}"), cause))?;
        Ok(self.loaded[index].get_or_init(|| bytes))
    }

    fn load(&self, buffer: &Buffer) -> Result<Cow<'a, [u8]>, String> {
        let bytes: Cow<[u8]> = match buffer.uri.as_deref() {
            None | Some("") => self
                .embedded
                .ok_or("the file does not hold its data")?
                .into(),
            Some(uri) => match uri.split_once(':') {
                Some((scheme, data)) if scheme.eq_ignore_ascii_case("data") => inline(data)?.into(),
                _ => self.side_file(uri)?.into(),
            },
        };
        let (claimed, held) = (buffer.byte_length, bytes.len());
        if claimed > held {
            return Err(format!(
                "it claims {claimed} bytes but holds {held}, so may be cut off"
            ));
        }
        Ok(bytes)
    }

    fn side_file(&self, uri: &str) -> Result<Vec<u8>, String> {
        let path = percent_decode_str(uri)
            .decode_utf8_lossy()
            .replace('\\', "/");
        let name = quoted(path.as_bytes());
        let leaves_folder = path.split('/').any(|part| part.is_empty() || part == "..");
        if leaves_folder || path.contains(|letter: char| letter == ':' || letter.is_control()) {
            return Err(format!(
                "{name} is not a file in the model's own folder, and no other is read; \
                 export the model as one .glb file"
            ));
        }
        let bytes = (self.files)(&path).ok_or_else(|| {
            format!(
                "the model's shape is in another file, {name}, which is not here; \
                 export the model as one .glb file"
            )
        })?;
        self.side_bytes.set(self.side_bytes.get() + bytes.len());
        if self.side_bytes.get() > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(format!(
                "a model's side files have at most {most} MiB in all"
            ));
        }
        Ok(bytes)
    }
}

/// What follows `data:`.
fn inline(data: &str) -> Result<Vec<u8>, String> {
    let (kind, content) = data
        .split_once(',')
        .ok_or("its data: address has no content")?;
    let content: Cow<[u8]> = percent_decode_str(content).into();
    if !kind.ends_with(";base64") {
        return Ok(content.into_owned());
    }
    BASE64
        .decode(content)
        .map_err(|_| "its data is not sound base64".into())
}
