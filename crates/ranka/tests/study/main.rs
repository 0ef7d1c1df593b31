//! The study room through the real binary: its commands and its routes.

mod convert;
mod diagram;
mod editor;
mod engines;
#[allow(dead_code)]
#[path = "../serve/harness.rs"]
mod harness;
mod library;
mod peers;
mod review;
mod running;
mod terminal;
