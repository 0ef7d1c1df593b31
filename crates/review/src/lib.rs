//! Analysis of positions and reviews of whole games. Nothing here does I/O. Internal to Ranka.
//!
//! A [`Reviewer`] has a record's main line and notes on its positions. All figures are worked out
//! from the notes, which are plain text: whoever holds them can go on with the review.

mod analyser;
mod built_in;
mod hindsight;
mod judging;
mod line;
mod live;
mod loss;
mod notes;
mod report;
mod reviewer;
mod saving;
#[cfg(test)]
mod tests;
mod variation;
pub mod words;

pub use analyser::{Analyser, Opinion, Suggestion};
pub use built_in::BuiltIn;
pub use judging::Case;
pub use line::MAX_MOVES;
pub use live::analysis;
pub use reviewer::{FIRST_VISITS, MAX_VISITS, Pace, Reviewer, USUAL_VISITS};
