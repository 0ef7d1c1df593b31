//! Games between outside programs that speak GTP.

mod game;
mod process;
mod tally;

pub use game::{check_board, opening, play_game};
pub use process::Process;
pub use tally::Tally;
