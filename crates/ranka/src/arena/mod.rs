//! Games between outside programs that speak GTP.

mod game;
mod tally;

pub use game::{check_board, opening, play_game};
pub use ranka_server::outside::Process;
pub use tally::Tally;
