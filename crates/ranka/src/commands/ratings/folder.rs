//! The files of a folder that may be records.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use ranka_game::library::is_hidden;

const ENDINGS: [&str; 9] = [
    "sgf", "sgfs", "gib", "ngf", "ugf", "ugi", "zip", "gz", "pgn",
];

/// A file with another ending is read to see what it is, unless it is larger than this.
const UNNAMED_BYTES: u64 = 256 << 10;

pub fn is_named_as_record(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ENDINGS
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
}

/// Each file in and under a folder in the order of their names, with why it is not to be read if
/// there is a reason. Hidden ones are left out, and links to folders are not followed.
pub fn walk(folder: &Path) -> Vec<(PathBuf, io::Result<()>)> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(&folder).and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            Ok(entries) => entries,
            Err(error) => {
                files.push((folder, Err(error)));
                continue;
            }
        };
        for entry in entries
            .iter()
            .filter(|entry| !is_hidden(&entry.file_name().to_string_lossy()))
        {
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                _ => files.push((entry.path(), check(&entry.path()))),
            }
        }
    }
    files.sort_by(|(one, _), (other, _)| one.cmp(other));
    files
}

fn check(path: &Path) -> io::Result<()> {
    let file = path.metadata()?;
    match file.is_file() && (file.len() <= UNNAMED_BYTES || is_named_as_record(path)) {
        true => Ok(()),
        false => Err(io::Error::other("this is not a game record")),
    }
}
