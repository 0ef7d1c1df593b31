//! What the server and the offline app both do for a request, apart from carrying and storing it.
//! Nothing here does I/O. Internal to Ranka.

pub mod advice;
pub mod arriving;
mod calendar;
pub mod form;
mod machine;
mod mind;
mod packer;
pub mod reviewing;

pub use calendar::date;
pub use machine::{Machine, Stop};
pub use mind::{Mind, Patience};
pub use packer::Packer;
