//! Boards that are not flat: built-in shapes, and boards made from mesh files.
//!
//! This crate is internal to Ranka, and its API may change in any release. It does no I/O.

mod error;
mod geometry;
mod komi;
pub mod limits;
mod mesh;
mod model;
mod pieces;
mod placing;
mod read;
mod remesh;
mod rings;
mod shape;
mod weld;

pub use error::{Error, Format};
pub use komi::komi;
pub use mesh::Mesh;
pub use model::{Model, Source};
pub use read::is_mesh;
pub use shape::{ParseBoardError, Shape, ShapeKind, Unrolled, parse_board};
