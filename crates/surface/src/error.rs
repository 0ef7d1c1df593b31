use std::fmt;

use crate::{Model, limits};

/// A kind of mesh file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ply,
    Obj,
    Stl,
    Gltf,
    Glb,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Ply => "PLY",
            Format::Obj => "OBJ",
            Format::Stl => "STL",
            Format::Gltf => "glTF",
            Format::Glb => "GLB",
        })
    }
}

/// Why a file gives no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("this is not a PLY, OBJ, STL, glTF or GLB file")]
    Unknown,
    #[error("a mesh file has at most {} MiB", limits::FILE_BYTES >> 20)]
    TooLarge,
    /// A fault at a place in the file, such as `line 12` or `accessor 3`.
    #[error("{format}, {place}: {cause}")]
    Broken {
        format: Format,
        place: String,
        cause: String,
    },
    #[error(
        "this {0} file has no faces, and a board needs a surface: points or lines are not enough"
    )]
    NoFaces(Format),
    #[error("the faces of this {0} file have no area: each is a single point or a line")]
    NoArea(Format),
    #[error(
        "a model is remeshed to between {least} and {most} points, not {0}",
        least = Model::POINTS.start(), most = Model::POINTS.end()
    )]
    Points(usize),
    #[error("the model cannot be made into a board: {0}")]
    Unplayable(String),
}
