//! From files, archives and collections to the games in them, one at a time.

use std::ops::ControlFlow;

use ranka_record::archive::{Archive, is_archive};

use super::Catalogued;
use crate::{Document, Event, MAX_FILE_BYTES, Refusal, opened::stem, wire::ErrorCode};

/// Of a name in a report. The end of a path says the most.
const NAME_CHARACTERS: usize = 300;

/// A game that is ready for a library.
pub struct Arrival {
    pub document: Document,
    pub first: Event,
    pub entry: Catalogued,
    /// Of its file, or of its part of a collection.
    pub warnings: Vec<String>,
}

impl Arrival {
    /// The first game of a file. The name may be empty.
    pub fn open(name: &str, file: Vec<u8>) -> Result<Arrival, Refusal> {
        let (document, first) = Document::open(name, file)?;
        let entry = document.catalogued();
        let entry =
            entry.map_err(|damaged| Refusal::new(ErrorCode::Internal, damaged.to_string()))?;
        Ok(Arrival {
            warnings: document.warnings().to_vec(),
            document,
            first,
            entry,
        })
    }

    pub fn size(&self) -> usize {
        self.document.file().map_or(0, <[u8]>::len)
    }

    /// Whether it is a bare board, which is opened to begin something new.
    pub fn is_blank(&self) -> bool {
        let is_bare = |record: &ranka_record::Record| {
            record.nodes().len() == 1 && record.root().setup().next().is_none()
        };
        self.entry.marks.notes == 0 && self.document.opened().is_some_and(is_bare)
    }
}

pub struct Found {
    /// Its file's path, after that of its archive and before its number in a collection.
    pub name: String,
    /// The game, or why there is none.
    pub game: Result<Box<Arrival>, String>,
    /// How much of all the files has been read, from 0 to 1.
    pub done: f64,
}

/// Whether a file is an archive or a collection, and so is to be imported and not opened.
pub fn holds_many(file: &[u8]) -> bool {
    is_archive(file) || ranka_record::games(file).nth(1).is_some()
}

/// What a system or a program keeps beside people's files, which is passed over without a word.
pub fn is_hidden(name: &str) -> bool {
    let is_clutter = ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name);
    is_clutter || name.starts_with('.') && !name.trim_matches('.').is_empty()
}

/// Hands over each game of these named files, until it is told to stop.
pub fn find_games(
    files: &[(String, Vec<u8>)],
    mut each: impl FnMut(Found) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let all: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let mut before = 0;
    for (name, bytes) in files {
        in_any_file(name, bytes, &mut |name, game, share| {
            let done = (before as f64 + share * bytes.len() as f64) / all.max(1) as f64;
            let excess = name.chars().count().saturating_sub(NAME_CHARACTERS);
            let name = name.chars().skip(excess).collect();
            each(Found { name, game, done })
        })?;
        before += bytes.len();
    }
    ControlFlow::Continue(())
}

/// Takes a name, a game, and the share of its file that has been read.
type Each<'a> = dyn FnMut(&str, Result<Box<Arrival>, String>, f64) -> ControlFlow<()> + 'a;

fn in_any_file(name: &str, bytes: &[u8], each: &mut Each) -> ControlFlow<()> {
    if !is_archive(bytes) {
        return in_record(name, bytes, each);
    }
    let archive = match Archive::open(bytes) {
        Ok(archive) if archive.len() > 0 => archive,
        Ok(_) => return each(name, Err("the archive holds no records".into()), 1.0),
        Err(error) => return each(name, Err(error.to_string()), 1.0),
    };
    let count = archive.len() as f64;
    for (index, entry) in archive.enumerate() {
        let path = format!("{name}/{}", entry.name);
        let path = path
            .strip_prefix('/')
            .filter(|_| name.is_empty())
            .unwrap_or(path.trim_end_matches('/'));
        let mut each =
            |name: &str, game, share: f64| each(name, game, (index as f64 + share) / count);
        match entry.bytes {
            Ok(bytes) => in_record(path, &bytes, &mut each)?,
            Err(error) => each(path, Err(error.to_string()), 1.0)?,
        }
    }
    ControlFlow::Continue(())
}

fn in_record(path: &str, bytes: &[u8], each: &mut Each) -> ControlFlow<()> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let open = |name: &str, file| {
        Arrival::open(name, file)
            .map(Box::new)
            .map_err(|refusal| refusal.message)
    };
    let mut games = ranka_record::games(bytes).peekable();
    let first = games.next();
    if games.peek().is_none() {
        // One game is kept as its file was, byte for byte.
        let game = match first {
            Some(Err(error)) => Err(error.to_string()),
            _ => open(name, bytes[..bytes.len().min(MAX_FILE_BYTES + 1)].to_vec()),
        };
        return each(path, game, 1.0);
    }
    let mut written = 0;
    for (number, game) in (1..).zip(first.into_iter().chain(games)) {
        let game = game.map_err(|error| error.to_string()).and_then(|reading| {
            let file = reading.record.to_sgf().into_bytes();
            written += file.len();
            let mut game = open(&format!("{} {number}.sgf", stem(name)), file)?;
            game.warnings = reading.warnings.iter().map(ToString::to_string).collect();
            Ok(game)
        });
        let share = (written as f64 / bytes.len() as f64).min(1.0);
        each(&format!("{path} #{number}"), game, share)?;
    }
    ControlFlow::Continue(())
}
