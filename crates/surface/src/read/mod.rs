//! Tells the formats apart, and reads each into the polygons that the file wrote.

mod gltf;
mod obj;
mod ply;
mod scalar;
mod soup;
mod stl;
mod text;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

pub(crate) use soup::Soup;

use crate::{Error, Format, limits};

/// How much of a file is looked at to tell its format.
const OPENING_BYTES: usize = 1 << 20;

/// Gives a glTF's side files by their relative paths.
pub(crate) type Files<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// What is wrong with a file, and where.
#[derive(Clone, Debug)]
struct Fault {
    place: String,
    cause: String,
}

impl Fault {
    #[cold]
    fn new(place: impl ToString, cause: impl ToString) -> Fault {
        Fault {
            place: place.to_string(),
            cause: cause.to_string(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Ply,
    Obj,
    TextStl,
    BinaryStl,
    Gltf,
    Glb,
}

/// Whether the content is that of a mesh file, sound or not.
pub fn is_mesh(bytes: &[u8]) -> bool {
    layout_of(bytes).is_some()
}

pub(crate) fn read(
    bytes: &[u8],
    files: Files,
    progress: &dyn Fn(f32),
) -> Result<(Format, Soup), Error> {
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    if bytes.len() > limits::FILE_BYTES {
        return Err(Error::TooLarge);
    }
    let (format, result) = match layout_of(bytes).ok_or(Error::Unknown)? {
        Layout::Ply => (Format::Ply, ply::read(&decoded(bytes), progress)),
        Layout::Obj => (Format::Obj, obj::read(&decoded(bytes), progress)),
        Layout::TextStl => (Format::Stl, stl::read_text(&decoded(bytes), progress)),
        Layout::BinaryStl => (Format::Stl, stl::read_binary(bytes, progress)),
        Layout::Gltf => (Format::Gltf, gltf::read(&decoded(bytes), files, progress)),
        Layout::Glb => (Format::Glb, gltf::read_binary(bytes, files, progress)),
    };
    let soup = result.map_err(|Fault { place, cause }| Error::Broken {
        format,
        place,
        cause,
    })?;
    if soup.polygons.polygons().len() == 0 {
        return Err(Error::NoFaces(format));
    }
    Ok((format, soup))
}

fn layout_of(bytes: &[u8]) -> Option<Layout> {
    // A binary STL may start with anything at all, so its length is asked first.
    if stl::has_its_binary_length(bytes) {
        return Some(Layout::BinaryStl);
    }
    let opening = decoded(&bytes[..bytes.len().min(OPENING_BYTES)]);
    let first = text::Words::new(&opening).next().unwrap_or_default();
    if bytes.starts_with(b"glTF") {
        Some(Layout::Glb)
    } else if first.eq_ignore_ascii_case(b"ply") {
        Some(Layout::Ply)
    } else if !text::is_text(&opening) && stl::looks_binary(bytes) {
        Some(Layout::BinaryStl)
    } else if stl::recognises_text(&opening) {
        Some(Layout::TextStl)
    } else if first.starts_with(b"{") {
        gltf::recognises(&opening).then_some(Layout::Gltf)
    } else {
        obj::recognises(&opening).then_some(Layout::Obj)
    }
}

/// Drops a byte order mark, and turns UTF-16 into UTF-8.
fn decoded(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        None => bytes.into(),
        Some((encoding, mark)) if encoding == UTF_8 => bytes[mark..].into(),
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
    }
}

/// Passes on how far a reader has come, a few hundred times at most.
struct Pace<'a> {
    progress: &'a dyn Fn(f32),
    total: usize,
    next: usize,
}

impl<'a> Pace<'a> {
    fn new(progress: &'a dyn Fn(f32), total: usize) -> Self {
        let (total, next) = (total.max(1), 0);
        Pace {
            progress,
            total,
            next,
        }
    }

    fn reach(&mut self, done: usize) {
        if done >= self.next {
            self.next = done + self.total / 200 + 1;
            (self.progress)((done as f32 / self.total as f32).min(1.0));
        }
    }
}
