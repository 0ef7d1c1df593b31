//! Reads the record that a command was given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow};
use ranka_record::{Reading, limits};

/// What to call a path in a message.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

/// Reads the first game of a file, or of standard input for `-`, and prints its warnings to
/// standard error. An error is one line with the file, the place and the cause.
pub fn read_record(path: &Path) -> Result<Reading> {
    parse_record(path, &read_bytes(path, limits::COLLECTION_BYTES)?)
}

/// As [`read_record`], for bytes that are read already.
pub fn parse_record(path: &Path, bytes: &[u8]) -> Result<Reading> {
    let name = name(path);
    let reading = ranka_record::games(bytes)
        .only_first()
        .map_err(|error| anyhow!("{name}: {error}"))?;
    for warning in &reading.warnings {
        eprintln!("warning: {name}: {warning}");
    }
    Ok(reading)
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The bytes of a file, or of standard input for `-`, up to one past a limit.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_to_limit(path, limit).map_err(|error| anyhow!("{}: {error}", name(path)))
}

fn read_to_limit(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin().lock())
    } else if path.is_dir() {
        return Err(io::Error::other("this is a folder, not a game record"));
    } else {
        Box::new(File::open(path)?)
    };
    // One byte past the limit is enough for the reader to refuse the file.
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
