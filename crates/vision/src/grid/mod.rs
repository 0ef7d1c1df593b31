//! Finding where a board's points are in a picture.

mod extent;
mod grow;
mod lattice;
mod least_squares;
mod marks;
mod search;
mod survey;

pub(crate) use extent::Extent;
pub(crate) use lattice::Lattice;
pub(crate) use search::{Found, USUAL_SIZES, search};
pub(crate) use survey::{Cell, Survey};
