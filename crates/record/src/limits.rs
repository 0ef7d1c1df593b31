//! The sizes past which a record is refused. Each is far above any real file.

/// The largest file that is read whole, by [`read`](crate::read) and
/// [`read_collection`](crate::read_collection), in bytes. It also bounds what they unpack.
pub const FILE_BYTES: usize = 32 << 20;

/// The largest file that is read a game at a time, by [`games`](crate::games), in bytes. It is
/// also the largest archive, and the largest file in one.
pub const COLLECTION_BYTES: usize = 256 << 20;

/// The most that the files of one archive may unpack to together, in bytes.
pub const UNPACKED_BYTES: usize = 512 << 20;

/// The most files and folders in one archive.
pub const ARCHIVE_ENTRIES: usize = 250_000;

/// The most nodes in one game. Variations may nest as deep as there are nodes.
pub const NODES: usize = 2_000_000;

/// The most property values in one game.
pub const VALUES: usize = 4_000_000;

/// The most differently named properties in one node.
pub const PROPERTIES_IN_NODE: usize = 256;

/// The most points that may be set up, marked, played or lifted in replaying one game. Each
/// polygon of a surface counts as the square of its number of corners.
///
/// The games of a file draw on one such allowance, and each byte read puts
/// [`REPLAY_STEPS_PER_BYTE`] back.
pub const REPLAY_STEPS: usize = 30_000_000;

/// What each byte of a file restores of [`REPLAY_STEPS`].
pub const REPLAY_STEPS_PER_BYTE: usize = 16;
