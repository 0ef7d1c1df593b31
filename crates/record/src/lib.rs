//! Go game records: a game tree, readers that repair what they can, and an SGF writer.
//!
//! [`read`] takes the bytes of an SGF, Tygem GIB, WBaduk NGF or Pandanet UGF file in any charset.
//! It returns the [`Record`] with a list of what it repaired, or an [`Error`] with the line, column
//! and cause. [`games`] reads a collection or an [`archive`] a game at a time.
//!
//! ```
//! use ranka_rules::Colour;
//!
//! let reading = ranka_record::read(b"(;SZ[3]KM[6,5]PB[Heron];B[ba];W[aa];B[ab])")?;
//! assert_eq!(
//!     reading.warnings[0].to_string(),
//!     "line 1, column 2: the komi \"6,5\" was read as 6.5"
//! );
//!
//! let record = reading.record;
//! assert_eq!(record.player(Colour::Black).as_deref(), Some("Heron"));
//! assert_eq!(record.komi(), Some(6.5));
//!
//! let game = record.game();
//! assert_eq!(game.position().rows(), [".X.", "X..", "..."]);
//! assert_eq!(game.prisoners()[Colour::Black], 1);
//! # Ok::<(), ranka_record::Error>(())
//! ```
//!
//! A record can also be built, and [`Record::to_sgf`] writes it.
//!
//! ```
//! use ranka_record::{NodeId, Record};
//! use ranka_rules::{Board, Colour, Turn};
//!
//! let board = Board::grid(9, 9)?;
//! let mut record = Record::new(board.clone())?;
//! let played = board.parse_move("E5")?;
//! let node = record.add_move(NodeId::ROOT, Turn { colour: Colour::Black, played });
//! record.set_comment(node, "the centre [tengen]");
//! assert!(record.to_sgf().ends_with(";B[ee]C[the centre [tengen\\]])\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here recurses, so a tree may be as deep as it has nodes. Nothing does I/O.
#![warn(missing_docs)]

mod allowance;
pub mod archive;
mod arrange;
mod boards;
mod charset;
mod coordinates;
pub mod diagram;
mod edit;
mod foreign;
mod information;
pub mod limits;
mod markup;
mod node;
mod notes;
mod problem;
mod quoting;
mod read;
mod record;
mod replay;
mod sgf;
mod tree;

/// The guide's examples run with the crate's own.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/toolkit.md")]
mod guide {}

pub use markup::{Mark, Shape};
pub use node::Node;
pub use problem::{Error, ErrorKind, Place, Warning};
pub use read::{Games, Reading, games, read, read_collection};
pub use record::Record;
pub use replay::{Replay, Step};
pub use tree::{NodeId, Property};
