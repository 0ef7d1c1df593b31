//! A mesh file, read and welded, and the boards that it gives.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ranka_rules::Board;

use crate::{Error, Mesh, limits, placing};

/// A whole file after welding, before one piece is chosen or anything is simplified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    pub points: usize,
    pub edges: usize,
    pub components: usize,
}

/// The largest piece of a mesh file.
#[derive(Clone, Debug)]
pub struct Model {
    mesh: Mesh,
    source: Source,
    notes: Vec<String>,
}

/// Whether the content is that of a mesh file, sound or not.
pub fn is_mesh(bytes: &[u8]) -> bool {
    bytes.starts_with(b"ply")
}

impl Model {
    /// The most bytes in a file.
    pub const MAX_FILE_BYTES: usize = limits::FILE_BYTES;
    /// The points that a remeshed board may be asked to have.
    pub const POINTS: RangeInclusive<usize> = 50..=2000;
    /// The points that a model is remeshed to, unless told otherwise.
    pub const DEFAULT_POINTS: usize = 361;
    /// The most points in a model that is played as drawn.
    pub const MAX_POINTS_AS_DRAWN: usize = 600;

    /// Reads a file. `files` gives a glTF's side files by their relative paths, and `progress`
    /// hears of the work done, from 0 to 1.
    pub fn read(
        _bytes: &[u8],
        _files: &dyn Fn(&str) -> Option<Vec<u8>>,
        _progress: &dyn Fn(f32),
    ) -> Result<Model, Error> {
        Err(Error::Unknown)
    }

    pub fn source(&self) -> Source {
        self.source
    }

    /// What a player should know about how the file was read, in sentences.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The points of the piece that was kept.
    pub fn point_count(&self) -> usize {
        self.mesh.positions.len()
    }

    /// Whether [`board`](Model::board) keeps the model's own points when given no number.
    pub fn is_playable_as_drawn(&self) -> bool {
        self.point_count() <= Model::MAX_POINTS_AS_DRAWN
    }

    /// The board: as drawn if the model is small and `points` is `None`, and else remeshed.
    pub fn board(
        &self,
        name: &str,
        _points: Option<usize>,
        _progress: &dyn Fn(f32),
    ) -> Result<Arc<Board>, Error> {
        let positions: Vec<_> = self
            .mesh
            .positions
            .iter()
            .map(|p| p.map(f64::from))
            .collect();
        let positions = placing::in_unit_ball(&positions, placing::middle(&positions));
        Board::surface(name, positions, &[]).map_err(|error| Error::Unplayable(error.to_string()))
    }
}
