//! The most that a mesh file may hold. Past these it is refused.

/// The bytes of a file, and of a glTF's side files in all.
pub const FILE_BYTES: usize = 512 << 20;
/// The vertices of a file, counting a glTF's mesh once for each node that places it.
pub const VERTICES: usize = 16_000_000;
/// The corners of all faces: five million triangles.
pub const CORNERS: usize = 15_000_000;
