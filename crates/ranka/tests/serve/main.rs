//! `ranka serve`, tested through the real binary on loopback.

mod access;
mod adaptive;
mod connections;
mod engine;
mod harness;
mod insight;
mod interface;
mod lan;
mod launch;
mod library;
mod limits;
mod line;
mod models;
mod neural;
mod news;
mod page;
mod pictures;
mod proxy;
mod recordings;
mod reports;
mod surfaces;
