//! The pictures in a folder, as frames.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use ranka_vision::{Picture, is_picture};

use crate::photo;

/// Gives `take` each picture in name order, and returns a warning for each that is unreadable.
pub fn read(
    folder: &Path,
    progress: &ProgressBar,
    take: &mut dyn FnMut(&Picture) -> Result<()>,
) -> Result<Vec<String>> {
    let paths = pictures(folder).with_context(|| folder.display().to_string())?;
    progress.set_length(paths.len() as u64);
    let mut warnings = Vec::new();
    for path in &paths {
        match photo::load(path) {
            Ok(picture) => take(&picture)?,
            Err(error) => warnings.push(format!("{error:#}")),
        }
        progress.inc(1);
    }
    match warnings.first() {
        _ if warnings.len() < paths.len() => Ok(warnings),
        Some(first) => bail!("{first}"),
        None => bail!(
            "{}: this folder has no JPEG, PNG or WebP pictures",
            folder.display()
        ),
    }
}

fn pictures(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let mut start = Vec::new();
        let mut peek = || File::open(&path)?.take(64).read_to_end(&mut start);
        // A file that cannot be opened may be a frame, so it is kept for its warning.
        if path.is_file() && (peek().is_err() || is_picture(&start)) {
            paths.push(path);
        }
    }
    paths.sort_by_cached_key(|path| {
        let stem = path.file_stem().unwrap_or_default();
        (name_order(&stem.to_string_lossy()), path.clone())
    });
    Ok(paths)
}

/// Sorts as a file manager does: in any case, and with `frame2` before `frame10`.
fn name_order(name: &str) -> String {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let key = |run: &[char]| {
        let text = String::from_iter(run);
        let digits = text.trim_start_matches('0');
        match run[0].is_ascii_digit() {
            true => format!("{:03}{digits}", digits.len()),
            false => text,
        }
    };
    runs.map(key).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_in_names_sort_by_value() {
        let names = [
            "0", "2", "010", "a", "a2", "A3", "a10", "a10-2", "a10-11", "b1",
        ];
        assert!(names.is_sorted_by_key(|name| super::name_order(name)));
    }
}
