//! Ranka's engine: a graph network, the search over it or over one of KataGo's,
//! the levels, dead stones and GTP.
//!
//! This crate is internal: its API may change in any release.

pub mod capture_go;
mod dead;
mod evaluation;
mod evaluator;
mod graph;
pub mod gtp;
mod handicap;
mod ladder;
mod network;
mod player;
mod search;

pub use dead::dead_stones;
pub use evaluation::{Evaluation, sign};
pub use evaluator::Evaluator;
pub use graph::backward::Gradient;
pub use graph::features::Features;
pub use graph::forward::Pass;
pub use graph::topology::Topology;
pub use graph::weights::{GraphError, GraphNetwork, OUTPUTS};
pub use handicap::free_handicap;
pub use network::{Network, NetworkError};
pub use player::{Decision, Player, PlayerOptions, Strength};
pub use ranka_katago::Precision;
pub use search::{Candidate, Findings, Search};
