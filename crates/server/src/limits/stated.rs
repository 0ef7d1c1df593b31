//! The limits on connections, addresses, owners and queues. `docs/limits.md` lists them for hosts.

use std::time::Duration;

use ranka_game::{MAX_FRAME_BYTES, MAX_PICTURE_BYTES, OpenedModel};

use super::Bucket;
use crate::queue::{Bounds, Load};

const MIB: usize = 1 << 20;

// Connections.

/// Fewer where the system allows fewer open files.
pub const CONNECTIONS: usize = 50_000;
/// Open files that connections leave for the store and the data folder.
pub const SPARE_FILES: usize = 96;
/// Connections that wait to be accepted, as when everyone returns after a restart.
pub const BACKLOG: u32 = 8192;
/// At most three quarters of the connections, so that a move always finds one.
pub const SOCKETS: usize = 20_000;
/// Of a request's line and headers, and of each piece in which a body is read.
pub const BUFFER_BYTES: usize = 64 << 10;
pub const JSON_BYTES: usize = 64 << 10;
/// For the files of one import together.
pub const IMPORT_BYTES: usize = 256 * MIB;
/// For a body that may hold a custom surface.
pub const BOARD_JSON_BYTES: usize = 2 * MIB;

/// For the first byte and the TLS handshake together.
pub const GREETING_PATIENCE: Duration = Duration::from_secs(30);
/// From the greeting or the last reply to the end of the next request's headers.
pub const HEADER_PATIENCE: Duration = Duration::from_secs(60);
/// For a body that stops coming, or a reply that is not being taken.
pub const STALL_PATIENCE: Duration = Duration::from_secs(30);
pub const JSON_PATIENCE: Duration = Duration::from_secs(60);
pub const FRAME_PATIENCE: Duration = Duration::from_secs(30);
pub const PICTURE_PATIENCE: Duration = Duration::from_secs(300);
pub const FILE_PATIENCE: Duration = Duration::from_secs(600);
pub const NETWORK_PATIENCE: Duration = Duration::from_secs(3600);
/// For requests in flight when the server is asked to stop.
pub const STOP_PATIENCE: Duration = Duration::from_secs(10);
/// For the store to close after that.
pub const CLOSE_PATIENCE: Duration = Duration::from_secs(10);

// By address, for a club of a few hundred who share one.

pub const CONNECTIONS_OF_AN_ADDRESS: usize = 5000;
pub const SOCKETS_OF_AN_ADDRESS: usize = 2000;
pub const REQUESTS: Bucket = Bucket::new(300.0, 5000.0);
pub const NEW_GAMES: Bucket = Bucket::new(1.0, 600.0);
pub const NEW_GUESTS: Bucket = Bucket::new(1.0, 600.0);
pub const UPLOADS: Bucket = Bucket::new(1.0, 600.0);
pub const UPLOADED_BYTES: Bucket = Bucket::new((2 * MIB) as f64, (2048 * MIB) as f64);
/// Whose rates are remembered. Those heard from longest ago are forgotten first.
pub const ADDRESSES: usize = 50_000;

// By owner. The host has neither limit.

pub const GAMES_OF_A_GUEST: u64 = 10_000;
pub const CAMERAS_OF_A_GUEST: usize = 4;

// What is kept in memory.

pub const CAMERAS: usize = 16;
pub const CAMERA_IDLE: Duration = Duration::from_secs(120);
pub const MODELS: usize = 8;
pub const MODELS_OF_AN_OWNER: usize = 4;
/// Of the models as they were read. The one used last stays whatever its size.
pub const POINTS_OF_MODELS: usize = 4_000_000;
pub const PICTURES: usize = 32;
pub const PICTURES_OF_AN_OWNER: usize = 4;
pub const BYTES_OF_PICTURES: usize = 2 * MAX_PICTURE_BYTES;
pub const PICTURE_HOLD: Duration = Duration::from_secs(600);

// With a network that the host has chosen, which may be a hundred times slower than Ranka's own.

pub const MOVE_SEARCH: Duration = Duration::from_secs(10);
/// For the short searches that then check a pass, or a move inside territory.
pub const MOVE_CHECK: Duration = Duration::from_secs(5);

// Queues. A file has its place from before it arrives until it has been read.

pub const ENGINE_QUEUE: Bounds = Bounds {
    name: "engine",
    work: "games against the computer",
    // Each search uses every core. A second lets a quick job pass a slow one.
    at_once: 2,
    of_an_owner: Load::new(64, 0),
    in_all: Load::new(1024, 0),
};

pub const OUTSIDE_QUEUE: Bounds = Bounds {
    name: "outside",
    work: "requests to outside engines",
    at_once: 4,
    of_an_owner: Load::new(16, 0),
    in_all: Load::new(256, 0),
};

pub const NETWORK_QUEUE: Bounds = Bounds {
    name: "networks",
    work: "networks",
    // So that only one is ever being loaded.
    at_once: 1,
    of_an_owner: Load::new(8, 0),
    in_all: Load::new(8, 0),
};

pub const ADVICE_QUEUE: Bounds = Bounds {
    name: "advice",
    work: "hints and estimates",
    at_once: 1,
    of_an_owner: Load::new(8, 0),
    in_all: Load::new(64, 0),
};

pub const REVIEW_QUEUE: Bounds = Bounds {
    name: "reviews",
    work: "analyses",
    at_once: 2,
    of_an_owner: Load::new(8, 0),
    in_all: Load::new(64, 0),
};

pub const IMPORT_QUEUE: Bounds = Bounds {
    name: "imports",
    work: "imports",
    // A second lets a small import pass a long one.
    at_once: 2,
    of_an_owner: Load::new(8, 512 * MIB),
    in_all: Load::new(32, 1024 * MIB),
};

/// Overlays, previews, trials, boards and downloads.
pub const VIEW_QUEUE: Bounds = Bounds {
    name: "views",
    work: "positions",
    at_once: 2,
    of_an_owner: Load::new(64, 0),
    in_all: Load::new(1024, 0),
};

/// Every uploaded file comes through here, and a record is read here.
pub const FILE_QUEUE: Bounds = Bounds {
    name: "files",
    work: "files",
    at_once: 2,
    of_an_owner: Load::new(16, OpenedModel::MAX_FILE_BYTES),
    in_all: Load::new(128, 2 * OpenedModel::MAX_FILE_BYTES),
};

pub const MESH_QUEUE: Bounds = Bounds {
    name: "meshes",
    work: "models",
    // One bounds the memory at work to that of one file.
    at_once: 1,
    of_an_owner: Load::new(8, OpenedModel::MAX_FILE_BYTES),
    in_all: Load::new(32, 2 * OpenedModel::MAX_FILE_BYTES),
};

pub const SCAN_QUEUE: Bounds = Bounds {
    name: "scans",
    work: "pictures",
    // So that only one is ever decoded.
    at_once: 1,
    of_an_owner: Load::new(8, 2 * MAX_PICTURE_BYTES),
    in_all: Load::new(64, 4 * MAX_PICTURE_BYTES),
};

/// Apart from the scans, so that a large photo never holds up a camera.
pub const FRAME_QUEUE: Bounds = Bounds {
    name: "frames",
    work: "frames",
    at_once: 1,
    of_an_owner: Load::new(CAMERAS, 8 * MAX_FRAME_BYTES),
    in_all: Load::new(64, 16 * MAX_FRAME_BYTES),
};
