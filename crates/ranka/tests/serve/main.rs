//! `ranka serve`, tested through the real binary on loopback.

mod access;
mod engine;
mod harness;
mod insight;
mod interface;
mod launch;
mod library;
mod models;
mod page;
mod surfaces;
