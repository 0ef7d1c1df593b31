//! A folder, an archive or a collection named on the command line, which is imported.

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ranka_game::{library::find_games, wire::ImportProgress};
use ranka_record::limits::COLLECTION_BYTES;

use crate::{commands::ratings::folder, input};

/// A folder goes in parts of about this size, so that it is never all in memory.
const FILES_AT_ONCE: usize = 1000;
const BYTES_AT_ONCE: u64 = 16 << 20;

const STEPS: f64 = 1000.0;

/// Each file's name and content.
pub type Files = Vec<(String, Vec<u8>)>;

pub enum Many {
    File(Files),
    Folder(Vec<(PathBuf, io::Result<()>)>),
}

impl Many {
    /// Refuses a file in which no game can be read.
    pub fn file(name: &str, bytes: Vec<u8>) -> Result<Many> {
        let files = vec![(name.to_owned(), bytes)];
        first_game(&files).map_err(|fault| anyhow!(fault))?;
        Ok(Many::File(files))
    }

    /// Refuses a folder in which no game can be read.
    pub fn folder(path: &Path) -> Result<Many> {
        let files = folder::walk(path);
        let mut readable = files.iter().filter(|(_, readable)| readable.is_ok());
        let has_game =
            readable.any(|(path, _)| read(path).is_ok_and(|file| first_game(&vec![file]).is_ok()));
        ensure!(has_game, "this folder holds no game record");
        Ok(Many::Folder(files))
    }

    /// Hands the files to an importer, and says on standard error how it goes.
    pub fn import(
        self,
        mut send: impl FnMut(Files, &mut dyn FnMut(ImportProgress)) -> Result<()>,
    ) -> Result<()> {
        let mut report = Report::new();
        let mut send = |report: &mut Report, files, from: f64, to: f64| {
            let mut last = ImportProgress::default();
            send(files, &mut |progress| {
                report.add(&progress, from + (to - from) * progress.done);
                last = progress;
            })?;
            match last.error {
                Some(error) => bail!(error.message),
                None if !last.finished => {
                    bail!("the import was cut off; run it again to add the rest")
                }
                None => Ok(()),
            }
        };
        match self {
            Many::File(files) => send(&mut report, files, 0.0, 1.0)?,
            Many::Folder(paths) => {
                let (count, mut paths) = (paths.len() as f64, paths.into_iter().peekable());
                while paths.peek().is_some() {
                    let from = 1.0 - paths.len() as f64 / count;
                    let files = next_part(&mut paths, &mut report);
                    send(&mut report, files, from, 1.0 - paths.len() as f64 / count)?;
                }
            }
        }
        report.finish();
        Ok(())
    }
}

fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let (bytes, name) = (
        input::read_bytes(path, COLLECTION_BYTES)?,
        input::name(path),
    );
    let most = COLLECTION_BYTES >> 20;
    ensure!(
        bytes.len() <= COLLECTION_BYTES,
        "{name}: a file may be at most {most} MiB"
    );
    Ok((name, bytes))
}

/// At least one path is taken. A large file is a part by itself.
fn next_part(
    paths: &mut std::iter::Peekable<impl Iterator<Item = (PathBuf, io::Result<()>)>>,
    report: &mut Report,
) -> Files {
    let (mut files, mut bytes) = (Files::new(), 0);
    let size = |path: &Path| path.metadata().map_or(0, |file| file.len());
    while files.len() < FILES_AT_ONCE
        && let Some((path, readable)) =
            paths.next_if(|(path, _)| files.is_empty() || bytes + size(path) <= BYTES_AT_ONCE)
    {
        let readable = readable.map_err(|error| anyhow!("{}: {error}", path.display()));
        match readable.and_then(|()| read(&path)) {
            Ok(file) => {
                bytes += file.1.len() as u64;
                files.push(file);
            }
            Err(error) => report.skip(&error.to_string()),
        }
    }
    files
}

/// Otherwise the first fault.
fn first_game(files: &Files) -> Result<(), String> {
    let mut fault = None;
    let search = find_games(files, |found| match found.game {
        Ok(_) => ControlFlow::Break(()),
        Err(problem) => {
            fault.get_or_insert(problem);
            ControlFlow::Continue(())
        }
    });
    search.break_value().ok_or(fault.unwrap_or_default())
}

struct Report {
    bar: ProgressBar,
    added: u32,
    known: u32,
    unreadable: u32,
}

impl Report {
    fn new() -> Report {
        let style = ProgressStyle::with_template("Importing {bar:40} {percent:>3}%");
        let bar = ProgressBar::new(STEPS as u64).with_style(style.expect("the template is sound"));
        Report {
            bar: bar.with_finish(ProgressFinish::AndClear),
            added: 0,
            known: 0,
            unreadable: 0,
        }
    }

    fn add(&mut self, progress: &ImportProgress, done: f64) {
        self.bar.set_position((done * STEPS) as u64);
        self.added += progress.added;
        for skipped in &progress.skipped {
            match &skipped.problem {
                Some(problem) => self.skip(&format!("{}: {problem}", skipped.name)),
                None => self.known += 1,
            }
        }
        for game in &progress.repaired {
            for warning in &game.warnings {
                self.warn(&format!("{}: {warning}", game.name));
            }
        }
    }

    fn skip(&mut self, why: &str) {
        self.unreadable += 1;
        self.warn(why);
    }

    fn warn(&self, why: &str) {
        let why = why.replace(char::is_control, " ");
        let _ = self
            .bar
            .suspend(|| writeln!(io::stderr(), "warning: {why}"));
    }

    fn finish(self) {
        let Report {
            bar,
            added,
            known,
            unreadable,
        } = self;
        bar.finish_and_clear();
        let _ = writeln!(
            io::stderr(),
            "Imported: {added} new, {known} in the library already, {unreadable} not readable."
        );
    }
}
