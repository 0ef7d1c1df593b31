//! A game of Go as a state machine: a command goes in, a numbered event comes out, and the state is
//! the fold of the events. Nothing here does I/O. Internal to Ranka.
//!
//! ```
//! use ranka_game::wire::{MoveRequest, NewGame};
//! use ranka_game::{Command, Document, Occasion, Verdict};
//!
//! let request = NewGame { board: "9".into(), ..NewGame::default() };
//! let occasion = Occasion { date: "2026-12-25".into(), takes_black: true };
//! let (game, created) = Document::create(&request, occasion)?;
//!
//! let first = MoveRequest { number: 1, at: "e5".into(), ..MoveRequest::default() };
//! let Verdict::New(moved) = game.decide(&Command::Move(game.people(), first), 0)? else { panic!() };
//!
//! let game = Document::replay(&[created, moved], None)?;
//! assert_eq!(game.view("id", Default::default()).moves, ["E5"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boards;
mod camera;
mod chat;
mod clock;
mod command;
mod consent;
pub mod diagram;
mod document;
pub mod editor;
mod estimate;
mod event;
mod export;
mod lens;
pub mod library;
mod meeting;
mod model;
mod online;
mod opened;
mod pace;
mod person;
mod play;
mod play_view;
mod position;
mod question;
pub mod ratings;
mod recording;
mod refusal;
mod scan;
mod scene;
mod settings;
mod telling;
mod trial;
pub mod wire;

pub use boards::{board_info, shapes};
pub use camera::{Camera, Glimpse, MAX_FRAME_BYTES};
pub use command::{Answer, Command, Verdict};
pub use document::{Document, Onlooker, Outcome};
pub use event::{Event, Person, Seat, Settings, Side, Stop, StoredSurface};
pub use lens::Lens;
pub use model::OpenedModel;
pub use online::Listing;
pub use person::{check_profile, check_rank};
pub use play::{Job, Seats};
pub use position::lift_smothered;
pub use ranka_record::limits::FILE_BYTES as MAX_FILE_BYTES;
pub use ranka_surface::is_mesh;
pub use ranka_vision::is_picture;
pub use recording::Revision;
pub use refusal::{Damaged, Refusal};
pub use scan::{MAX_PICTURE_BYTES, ScanQuery, check_picture, scan};
pub use scene::{Scene, stones_along};
pub use settings::{Occasion, defaults, listed_name};
pub use telling::Telling;
pub use trial::try_out;
