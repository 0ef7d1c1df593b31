//! Analysis of positions and reviews of whole games. Nothing here does I/O. Internal to Ranka.

mod analyser;

pub use analyser::{Analyser, Opinion, Suggestion};
