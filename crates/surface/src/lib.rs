//! Boards that are not flat: built-in shapes, and boards made from mesh files.
//!
//! This crate is internal to Ranka, and its API may change in any release. It does no I/O.

mod mesh;

pub use mesh::Mesh;
