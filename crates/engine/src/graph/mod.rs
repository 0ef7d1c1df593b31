//! The graph network: its inputs, its weights, and the passes through it.

pub mod backward;
mod dragons;
pub mod features;
pub mod forward;
pub mod topology;
pub mod weights;
