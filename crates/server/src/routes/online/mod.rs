//! The routes of online play.

pub mod host;
pub mod me;
pub mod table;
