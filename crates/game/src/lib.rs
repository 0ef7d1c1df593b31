//! A game of Go in progress, as a state machine. Internal to Ranka.

pub mod wire;
