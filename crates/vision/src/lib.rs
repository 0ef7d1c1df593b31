//! From a picture of a Go board to its position, and from a camera's frames to a game's moves.
//! Nothing here does I/O.
//!
//! This crate is internal: its API may change in any release.

mod annotate;
mod follow;
mod grid;
mod network;
mod picture;
mod pyramid;
mod reading;
mod scan;
mod stones;
mod track;

pub use annotate::annotate;
pub use follow::{Correction, CorrectionError, Doubt, Follower, Question, Transcript};
pub use picture::{Picture, PictureError, is_picture};
pub use reading::{Corners, PointReading, Reading, Sight};
pub use scan::{Hints, ScanError, scan};
pub use track::Tracker;
