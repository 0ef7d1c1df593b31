//! The rules of Go on any board.
//!
//! A [`Board`] is a graph, of which the 19x19 grid is one. A [`Position`] holds the stones on
//! it and knows chains and captures. A [`Game`] adds what depends on the past and on the
//! [`Rules`]: turns, ko, prisoners, undo and the count.
//!
//! ```
//! use ranka_rules::{Board, Colour, Game, Illegal, RuleSet};
//!
//! let board = Board::grid(9, 9)?;
//! let mut game = Game::new(board.clone(), RuleSet::Japanese.rules());
//! for name in ["A2", "A1", "B1"] {
//!     game.play(board.parse_move(name)?)?;
//! }
//! assert_eq!(game.prisoners()[Colour::Black], 1);
//! assert_eq!(game.play(board.parse_move("A1")?), Err(Illegal::Suicide));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Game::count`] scores a game, [`Influence`] shows where each side is strong, and
//! [`Board::surface`] makes a board from a 3D model's polygons. Nothing here does I/O. The
//! `ranka-record` crate reads and writes games.
#![warn(missing_docs)]

mod board;
mod colour;
mod count;
mod diagram;
mod game;
mod grid;
mod influence;
mod life;
mod outcome;
mod point;
mod position;
mod regions;
mod rules;
mod seki;
mod surface;
mod totals;

pub use board::{Board, BoardError};
pub use colour::{ByColour, Colour};
pub use count::Count;
pub use game::{Ending, Game, HandicapError, Turn};
pub use grid::Grid;
pub use influence::Influence;
pub use outcome::{Outcome, ParseOutcomeError};
pub use point::{Move, ParseMoveError, Point};
pub use position::{Illegal, Position};
pub use rules::{HandicapBonus, KoRule, ParseRuleSetError, RuleSet, Rules, Scoring};
pub use surface::Surface;
