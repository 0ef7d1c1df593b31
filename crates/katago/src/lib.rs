//! Reads the networks of the KataGo project, and runs them on flat boards up to 19×19.
//!
//! This crate is internal: its API may change in any release.

mod customs;
mod file;
mod inputs;
mod model;
mod runner;

pub use customs::{Customs, Tax};
pub use file::ModelError;
pub use model::{Model, VERSIONS};
pub use ranka_tensor::Precision;
pub use runner::{Output, Runner, SYMMETRIES, View, plays_on};
