//! Generated pictures of Go boards whose true position is known: what the reader is trained and
//! tested on. Users never need it.
//!
//! This crate is internal: its API may change in any release.
//!
//! Lengths are in cells. `x` counts columns, `y` rows, and `z` is the height above the board.
//!
//! ```
//! use ranka_rules::Colour;
//!
//! let mut scene = ranka_scenes::Scene::plain(9);
//! scene.set(40, Some(Colour::Black));
//! let [x, y] = scene.pixel_of(40);
//! assert!(scene.render(0).get_pixel(x as u32, y as u32)[0] < 128);
//! ```

mod board;
mod camera;
mod canvas;
mod chance;
mod diagram;
pub mod film;
mod hand;
mod lettering;
mod light;
mod position;
mod scene;
mod sensor;
mod stone;
mod table;
pub mod window;

pub use camera::Camera;
pub use glam::{Vec2, Vec3A};
pub use hand::Hand;
pub use light::Light;
pub use position::Fill;
pub use scene::{Kind, Scene, Stone};
pub use sensor::jpeg;
