//! `ranka serve`, tested through the real binary on loopback.

mod access;
mod engine;
mod harness;
mod insight;
mod interface;
mod lan;
mod launch;
mod library;
mod models;
mod news;
mod page;
mod pictures;
mod recordings;
mod surfaces;
