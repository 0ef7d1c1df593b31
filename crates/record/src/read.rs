//! From the bytes of a file to records: the kind of file, its charset, then its format's reader.

use std::borrow::Cow;
use std::iter::FusedIterator;

use crate::allowance::Allowance;
use crate::archive::{self, Archive};
use crate::problem::Locator;
use crate::{Error, ErrorKind, Record, Warning, charset, foreign, limits, quoting, sgf};

/// A record, with what had to be repaired to read it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// What was repaired, guessed or left out.
    pub warnings: Vec<Warning>,
}

/// Reads the first game of a file, and warns if more follow.
///
/// The content says whether the file is SGF, Tygem GIB, WBaduk NGF, Pandanet UGF or an
/// [`archive`] of those.
///
/// ```
/// let error = ranka_record::read(b"(;SZ[9]\n;B[ee];W[pd])").unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "line 2, column 7: the move W[pd] is not on this 9x9 board"
/// );
/// ```
pub fn read(bytes: &[u8]) -> Result<Reading, Error> {
    Games::within(bytes, limits::FILE_BYTES).only_first()
}

/// Reads every game of a file, or none if one of them is bad; there is at least one. Together
/// they are held to the [`limits`] of one game. [`games`] reads larger collections.
///
/// ```
/// let games = ranka_record::read_collection(b"(;SZ[9];B[ee])(;SZ[13])")?;
/// assert_eq!(games.len(), 2);
/// assert_eq!(games[1].record.board().point_count(), 169);
/// # Ok::<(), ranka_record::Error>(())
/// ```
pub fn read_collection(bytes: &[u8]) -> Result<Vec<Reading>, Error> {
    let (mut nodes, mut values) = (0, 0);
    let counted = |game: Result<Reading, Error>| {
        let game = game?;
        let properties = game.record.nodes().flat_map(|node| node.properties());
        values += properties.map(|p| p.values().len()).sum::<usize>();
        nodes += game.record.nodes().len();
        match (nodes > limits::NODES, values > limits::VALUES) {
            (true, _) => Err(Error::too_many(limits::NODES, "nodes")),
            (_, true) => Err(Error::too_many(limits::VALUES, "property values")),
            _ => Ok(game),
        }
    };
    let games = Games::within(bytes, limits::FILE_BYTES);
    games.map(counted).collect()
}

/// Reads the games of a file or an archive one at a time, and goes on past those that are bad.
///
/// There is at least one item: a file with no game in it gives an error, as does each such file
/// of an archive. Warnings about a whole file come with its first good game.
///
/// ```
/// let file = b"(;SZ[9];B[ee]) (;SZ[9];B[pd]) (;SZ[13])";
/// let games: Vec<_> = ranka_record::games(file).collect();
/// assert!(matches!(games[..], [Ok(_), Err(_), Ok(_)]));
/// ```
pub fn games(bytes: &[u8]) -> Games<'_> {
    Games::within(bytes, limits::COLLECTION_BYTES)
}

/// The iterator that [`games`] returns.
pub struct Games<'a> {
    refusal: Option<Error>,
    file: Option<File<'a>>,
    archive: Option<Archive<'a>>,
    allowance: Allowance,
}

impl<'a> Games<'a> {
    fn within(bytes: &'a [u8], most_bytes: usize) -> Self {
        let mut games = Games {
            refusal: None,
            file: None,
            archive: None,
            allowance: Allowance::new(),
        };
        games.refusal = games.open(bytes, most_bytes).err();
        games
    }

    fn open(&mut self, bytes: &'a [u8], most_bytes: usize) -> Result<(), Error> {
        if bytes.len() > most_bytes {
            let message = format!("a record may be at most {} MiB", most_bytes >> 20);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if !archive::is_archive(bytes) {
            self.file = Some(File::open(Cow::Borrowed(bytes), None)?);
            return Ok(());
        }
        let archive = Archive::open(bytes)?.with_largest_file(most_bytes);
        if archive.len() == 0 {
            let message = "the archive holds no files";
            return Err(Error::new(ErrorKind::NotARecord, message));
        }
        self.archive = Some(archive);
        Ok(())
    }

    /// The first game, with a warning if more follow, as [`read`] gives it. An archive's files
    /// are passed over until one of them holds a game.
    pub fn only_first(mut self) -> Result<Reading, Error> {
        let mut failure: Option<Error> = None;
        let is_record = |error: &Error| error.kind() != ErrorKind::NotARecord;
        while let Some(game) = self.next() {
            match game {
                Ok(mut reading) => {
                    let skipped = failure.filter(is_record).map(Error::into_warning);
                    reading
                        .warnings
                        .extend(skipped.into_iter().chain(self.rest()));
                    return Ok(reading);
                }
                Err(error) if self.archive.is_none() || error.kind() == ErrorKind::TooLarge => {
                    return Err(error);
                }
                Err(error) if failure.as_ref().is_some_and(is_record) => drop(error),
                Err(error) => failure = Some(error),
            }
        }
        Err(failure.unwrap_or_else(|| Error::new(ErrorKind::NotARecord, "no games are left")))
    }

    /// A warning of what has not been read.
    fn rest(&mut self) -> Option<Warning> {
        if let Some(file) = &mut self.file
            && let Some(start) = file.reader.next_start()
        {
            let mut warning = Warning::new("the file holds more games; only the first was read");
            warning.place = Some(file.locator.locate(&file.text, start));
            warning.entry = file.name.clone();
            return Some(warning);
        }
        let message = "the archive holds more files; only the first game was read";
        (self.archive.as_ref()?.len() > 0).then(|| Warning::new(message))
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Reading, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(refusal) = self.refusal.take() {
            return Some(Err(refusal));
        }
        loop {
            let file = self.file.as_mut();
            if let Some(game) = file.and_then(|file| file.next(&mut self.allowance)) {
                return Some(game);
            }
            self.file = None;
            let entry = self.archive.as_mut()?.next()?;
            let name = (!entry.name.is_empty()).then(|| entry.name.into_boxed_str());
            let open = |bytes| File::open(Cow::Owned(bytes), name.clone());
            match entry.bytes.and_then(open) {
                Ok(file) => self.file = Some(file),
                Err(error) => return Some(Err(error.within(name))),
            }
        }
    }
}

impl FusedIterator for Games<'_> {}

impl std::fmt::Debug for Games<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Games").finish_non_exhaustive()
    }
}

/// The decoded text of a file that holds at least one game, and how far it has been read.
struct File<'a> {
    text: Cow<'a, str>,
    /// Its name in an archive.
    name: Option<Box<str>>,
    /// What was done to the file as a whole.
    text_notes: Vec<String>,
    locator: Locator,
    reader: Reader,
}

enum Reader {
    Sgf(sgf::Reader),
    Foreign(foreign::Reader),
}

impl Reader {
    /// The reader of whichever format starts first.
    fn of(text: &str) -> Option<Reader> {
        let sgf = sgf::Reader::new(text);
        let before = sgf.as_ref().and_then(sgf::Reader::next_start);
        let foreign = foreign::Reader::new(text, before.unwrap_or(text.len()));
        foreign.map(Reader::Foreign).or(sgf.map(Reader::Sgf))
    }

    fn next_start(&self) -> Option<usize> {
        match self {
            Reader::Sgf(reader) => reader.next_start(),
            Reader::Foreign(reader) => reader.next_start(),
        }
    }
}

impl<'a> File<'a> {
    fn open(bytes: Cow<'a, [u8]>, name: Option<Box<str>>) -> Result<Self, Error> {
        archive::refuse_unknown(&bytes)?;
        let (mut text, mut text_notes) = match bytes {
            Cow::Borrowed(bytes) => decode(bytes),
            Cow::Owned(bytes) => {
                let (text, notes) = decode(&bytes);
                (Cow::Owned(text.into_owned()), notes)
            }
        };
        let mut reader = Reader::of(&text);
        for depth in 0..quoting::DEPTH {
            let start = reader.as_ref().and_then(Reader::next_start);
            let Some(bare) = quoting::unquoted(&text, start) else {
                break;
            };
            text_notes.extend((depth == 0).then(|| quoting::NOTE.to_owned()));
            (reader, text) = (Reader::of(&bare), Cow::Owned(bare));
        }
        let reader = reader.ok_or_else(|| why_no_game(&text))?;
        Ok(File {
            text,
            name,
            text_notes,
            locator: Locator::new(),
            reader,
        })
    }

    fn next(&mut self, allowance: &mut Allowance) -> Option<Result<Reading, Error>> {
        let text = &*self.text;
        let game = match &mut self.reader {
            Reader::Sgf(reader) => reader.next(text, allowance),
            Reader::Foreign(reader) => reader.next(text, allowance),
        };
        Some(match game? {
            Ok((record, notes)) => {
                let mut warnings: Vec<_> = self.text_notes.drain(..).map(Warning::new).collect();
                warnings.extend(notes.into_warnings(text, &mut self.locator));
                for warning in &mut warnings {
                    warning.entry = self.name.clone();
                }
                Ok(Reading { record, warnings })
            }
            Err(fault) => Err(fault
                .located(text, &mut self.locator)
                .within(self.name.clone())),
        })
    }
}

fn decode(bytes: &[u8]) -> (Cow<'_, str>, Vec<String>) {
    match foreign::charset_label(bytes) {
        Some(label) => charset::decode(bytes, Some(label)),
        None => sgf::decode(bytes),
    }
}

fn why_no_game(text: &str) -> Error {
    let message = match text.trim_start() {
        "" => "the file is empty",
        _ => "this is not an SGF, GIB, NGF or UGF game record: no game starts in it",
    };
    Error::new(ErrorKind::NotARecord, message)
}
