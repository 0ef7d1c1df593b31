//! The board that a command was given: a flat size, a built-in shape or a mesh file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ranka_rules::Board;
use ranka_surface::{Model, ParseBoardError, Source};

use crate::input;

/// A smaller file is done before a progress bar could be read.
const SLOW_FILE_BYTES: usize = 1 << 20;
const PROGRESS_STEPS: f32 = 1000.0;

pub struct Loaded {
    pub board: Arc<Board>,
    /// What a mesh file held.
    pub source: Option<Source>,
}

/// Makes the board, remeshing a file to `points` if given. A size or a shape comes before a
/// file of the same name. Progress and notes go to standard error.
pub fn load(argument: impl AsRef<Path>, points: Option<usize>) -> Result<Loaded> {
    let path = argument.as_ref();
    let text = path.to_string_lossy();
    match ranka_surface::parse_board(&text) {
        Ok(board) => {
            ensure!(
                points.is_none(),
                "{text}: --points is for mesh files; a size or a shape has its points already"
            );
            let source = None;
            Ok(Loaded { board, source })
        }
        Err(_) if text == "-" || path.exists() => {
            load_file(path, points).with_context(|| input::name(path))
        }
        Err(ParseBoardError::Unknown(_)) if text.contains(['.', '/', '\\']) => {
            bail!("{text}: there is no such file")
        }
        Err(error @ ParseBoardError::Unknown(_)) => bail!("{error}, or name a mesh file"),
        Err(error) => Err(error.into()),
    }
}

fn load_file(path: &Path, points: Option<usize>) -> Result<Loaded> {
    ensure!(!path.is_dir(), "this is a folder, not a mesh file");
    let is_piped = path.as_os_str() == "-";
    let bytes = if is_piped {
        read_to_limit(io::stdin().lock(), 0)?
    } else {
        read_file(path)?
    };
    let bar = progress_bar(bytes.len());
    let progress = |done: f32| bar.set_position((done * PROGRESS_STEPS) as u64);
    let files = |name: &str| (!is_piped).then(|| side_file(path, name))?;
    bar.set_message("Reading");
    let model = Model::read(&bytes, &files, &progress)?;
    drop(bytes);
    bar.set_message("Remeshing");
    let stem = path.file_stem().filter(|_| !is_piped);
    let name = stem.map_or("model".into(), |stem| stem.to_string_lossy());
    let board = model.board(&name, points, &progress)?;
    bar.finish_and_clear();
    for note in model.notes() {
        eprintln!("note: {}: {note}", input::name(path));
    }
    let source = Some(model.source());
    Ok(Loaded { board, source })
}

/// A bar that shows only on a terminal.
pub fn progress_bar(file_bytes: usize) -> ProgressBar {
    if file_bytes < SLOW_FILE_BYTES {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{msg:9} {bar:40} {percent:>3}%");
    let bar = ProgressBar::new(PROGRESS_STEPS as u64)
        .with_style(style.expect("the template is sound"))
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// A plain file in the model's folder or below it, even once links are followed.
pub fn side_file(model: &Path, name: &str) -> Option<Vec<u8>> {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(name).components().all(is_plain) {
        return None;
    }
    let model = model.canonicalize().ok()?;
    let folder = model.parent()?;
    let path = folder.join(name).canonicalize().ok()?;
    (path.starts_with(folder) && path.is_file()).then(|| read_file(&path).ok())?
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    ensure!(
        length <= Model::MAX_FILE_BYTES as u64,
        ranka_surface::Error::TooLarge
    );
    Ok(read_to_limit(file, length as usize)?)
}

/// One byte past the limit is enough for the reader to refuse the file.
fn read_to_limit(source: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    let limit = Model::MAX_FILE_BYTES as u64 + 1;
    source.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
