//! A mesh file, read and welded, and the boards that it gives.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ranka_rules::{Board, Surface};

use crate::remesh::remesh;
use crate::{Error, Format, Mesh, limits, pieces, placing, read, rings, weld};

/// How far along reading is when the file is parsed, and when its vertices are welded.
const PARSED: f32 = 0.5;
const WELDED: f32 = 0.8;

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
        bytes: &[u8],
        files: &dyn Fn(&str) -> Option<Vec<u8>>,
        progress: &dyn Fn(f32),
    ) -> Result<Model, Error> {
        let (format, mut soup) = read::read(bytes, files, &|done| progress(done * PARSED))?;
        if format == Format::Stl {
            // STL is made for printers, whose Z is up.
            for [_, y, z] in &mut soup.vertices {
                (*y, *z) = (*z, -*y);
            }
        }
        let welding = weld::weld(&soup.vertices, &soup.polygons, &|done| {
            progress(PARSED + done * (WELDED - PARSED))
        });
        drop(soup.vertices);
        progress(WELDED);
        let (polygons, edges) =
            rings::simple_rings(&soup.polygons, &welding.point_of, welding.points.len());
        let pieces = pieces::find(&welding.points, &polygons).ok_or(Error::NoArea(format))?;
        let mut notes = soup.notes;
        if pieces.count > 1 {
            notes.push(format!(
                "The model is in {} separate pieces. The largest was kept, with {} of the {} points.",
                pieces.count,
                pieces.largest.positions.len(),
                pieces.points,
            ));
        }
        progress(1.0);
        let source = Source {
            points: pieces.points,
            edges,
            components: pieces.count,
        };
        Ok(Model {
            mesh: pieces.largest,
            source,
            notes,
        })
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
        points: Option<usize>,
        progress: &dyn Fn(f32),
    ) -> Result<Arc<Board>, Error> {
        let board = match points {
            None if self.is_playable_as_drawn() => board_of(&self.mesh, name),
            Some(points) if !Model::POINTS.contains(&points) => Err(Error::Points(points)),
            _ => remesh(
                &self.mesh,
                points.unwrap_or(Model::DEFAULT_POINTS),
                progress,
            )
            .map_err(unplayable)
            .and_then(|mesh| board_of(&mesh, name)),
        }?;
        progress(1.0);
        Ok(board)
    }
}

fn board_of(mesh: &Mesh, name: &str) -> Result<Arc<Board>, Error> {
    let positions: Vec<_> = mesh.positions.iter().map(|p| p.map(f64::from)).collect();
    let positions = placing::in_unit_ball(&positions, placing::middle(&positions));
    let widen = |polygon: &[u32]| polygon.iter().map(|&point| point as usize).collect();
    let polygons: Vec<_> = mesh.polygons().map(widen).collect();
    Board::surface(&as_board_name(name), positions, &polygons).map_err(unplayable)
}

fn unplayable(cause: impl ToString) -> Error {
    Error::Unplayable(cause.to_string())
}

/// A file may be called anything, but a board's name is one short line.
fn as_board_name(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    match name.trim() {
        "" => "model".to_owned(),
        name => name.chars().take(Surface::MAX_NAME_CHARACTERS).collect(),
    }
}
