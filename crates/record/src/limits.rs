//! The sizes past which a record is refused. Each is far above any real file.

/// The largest file, in bytes.
pub const FILE_BYTES: usize = 32 << 20;

/// The most nodes read from one file. Variations may nest as deep as there are nodes.
pub const NODES: usize = 2_000_000;

/// The most property values read from one file.
pub const VALUES: usize = 4_000_000;

/// The most differently named properties in one node.
pub const PROPERTIES_IN_NODE: usize = 256;

/// The most points that may be set up, marked, played or lifted in replaying one file. Each
/// polygon of a surface counts as the square of its number of corners.
pub const REPLAY_STEPS: usize = 30_000_000;
