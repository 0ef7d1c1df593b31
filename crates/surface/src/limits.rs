//! The most that a mesh file may hold. Past these it is refused.

/// The bytes of a file, and of a glTF's side files in all.
pub const FILE_BYTES: usize = 512 << 20;
/// The vertices of a file, counting a glTF's mesh once for each node that places it.
pub const VERTICES: usize = 12_000_000;
/// The corners of all faces: four million triangles.
pub const CORNERS: usize = 12_000_000;
/// The nodes of a glTF, counting one with several parents once for each way to it.
pub const NODES: usize = 500_000;
/// The lines of a PLY header.
pub const HEADER_LINES: usize = 10_000;
