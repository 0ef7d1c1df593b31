//! Shapes and mesh files, tested through the crate's API.

mod files;
mod formats;
mod gltf;
mod hostile;
mod shapes;
mod welding;
