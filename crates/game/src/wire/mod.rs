//! What clients send and receive, as JSON. The page's TypeScript types are generated from these.
//!
//! Requests name points (`"Q16"`). What is meant for drawing uses their indexes, which count row by
//! row from the top left of a flat board; [`BoardInfo::point_names`] turns one into the other.

mod adaptive;
mod camera;
mod clock;
mod convert;
mod diagram;
mod editor;
mod engines;
mod insight;
mod library;
mod network;
mod neural;
mod online;
mod request;
mod review;
mod socket;
mod surface;
#[cfg(test)]
mod typescript;
mod view;

pub use adaptive::*;
pub use camera::*;
pub use clock::*;
pub(crate) use convert::index;
pub use diagram::*;
pub use editor::*;
pub use engines::*;
pub use insight::*;
pub use library::*;
pub use network::*;
pub use neural::*;
pub use online::*;
pub use request::*;
pub use review::*;
pub use socket::*;
pub use surface::*;
pub use view::*;
