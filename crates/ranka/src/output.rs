//! Writes the files that a command was asked for.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes a file whole or not at all, or standard output for `-`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard(path) {
        return Ok(io::stdout().write_all(bytes)?);
    }
    let written = if is_device(path) {
        fs::write(path, bytes)
    } else {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let draft = draft(&target);
        let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &target));
        written.inspect_err(|_| _ = fs::remove_file(&draft))
    };
    written.with_context(|| path.display().to_string())
}

/// Fails now if writing would fail after long work, or would replace what was read.
pub fn check(path: &Path, input: &Path) -> Result<()> {
    if is_standard(path) || is_device(path) {
        return Ok(());
    }
    let name = path.display();
    ensure!(
        !path.is_dir(),
        "{name}: this is a folder: name a file to write"
    );
    let both = path.canonicalize().ok().zip(input.canonicalize().ok());
    ensure!(
        both.is_none_or(|(output, input)| output != input),
        "{name}: this is the file being read: name another to write"
    );
    let draft = draft(path);
    let tried = fs::write(&draft, []).and_then(|()| fs::remove_file(&draft));
    tried.with_context(|| name.to_string())
}

/// A pipe or `/dev/null` must be written to, not replaced.
fn is_device(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| !file.is_file() && !file.is_dir())
}

fn draft(path: &Path) -> PathBuf {
    path.with_file_name(format!(".ranka-{}.partial", std::process::id()))
}
