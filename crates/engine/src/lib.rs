//! Ranka's engine: a graph network, the search over it, the levels, dead stones and GTP.
//!
//! This crate is internal: its API may change in any release.

pub mod capture_go;
mod dead;
mod evaluation;
pub mod gtp;
mod handicap;
mod ladder;
mod network;
mod player;
mod search;

pub use dead::dead_stones;
pub use evaluation::{Evaluation, Evaluator, sign};
pub use handicap::free_handicap;
pub use network::backward::Gradient;
pub use network::features::Features;
pub use network::forward::Pass;
pub use network::topology::Topology;
pub use network::weights::{Network, NetworkError, OUTPUTS};
pub use player::{Decision, Player, PlayerOptions, Strength};
pub use search::{Candidate, Findings, Search};
