//! The arithmetic under Ranka's networks, and the only code in the project that handles pointers.
//!
//! This crate is internal: its API may change in any release.
//!
//! Each kernel is written once over a vector type. [`Kernels`] picks the processor's best
//! instructions at run time, and checks every shape before a kernel sees a pointer.
#![allow(unsafe_code)]

mod activate;
#[cfg(target_arch = "x86_64")]
mod brief;
mod dispatch;
mod filter;
mod lanewise;
mod matrix;
mod multiply;
mod normalise;
mod rounded;
mod rounding;
mod simd;
mod sparse;
mod stored;

pub use activate::Activation;
pub use dispatch::Kernels;
pub use filter::{Filter, Precision, Workspace};
pub use matrix::Matrix;
pub use multiply::Start;
pub use rounded::Rounded;
pub use sparse::Sparse;
pub use stored::{from_halves, from_singles};
