//! Kept networks: `ranka model`, its downloads, and the host's routes.

mod command;
mod routes;
mod site;
#[path = "../../../../katago/tests/katago/writer.rs"]
mod writer;

/// A tiny network, which calls itself `seeded-vVERSION`.
fn network(version: usize) -> Vec<u8> {
    writer::gzipped(&writer::network(version, true))
}
