//! From the bytes of a file to records: the kind of file, its charset, then its format's reader.

use crate::{Error, ErrorKind, Record, Warning, charset, limits, sgf};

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
/// ```
/// let error = ranka_record::read(b"(;SZ[9]\n;B[ee];W[pd])").unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "line 2, column 7: the move W[pd] is not on this 9x9 board"
/// );
/// ```
pub fn read(bytes: &[u8]) -> Result<Reading, Error> {
    read_games(bytes, 1).map(|mut games| games.swap_remove(0))
}

/// Reads every game of a file; there is at least one. Warnings about the whole file come with
/// the first.
///
/// ```
/// let games = ranka_record::read_collection(b"(;SZ[9];B[ee])(;SZ[13])")?;
/// assert_eq!(games.len(), 2);
/// assert_eq!(games[1].record.board().point_count(), 169);
/// # Ok::<(), ranka_record::Error>(())
/// ```
pub fn read_collection(bytes: &[u8]) -> Result<Vec<Reading>, Error> {
    read_games(bytes, usize::MAX)
}

fn read_games(bytes: &[u8], most: usize) -> Result<Vec<Reading>, Error> {
    if bytes.len() > limits::FILE_BYTES {
        let message = format!("a record may be at most {} MiB", limits::FILE_BYTES >> 20);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    if [
        b"PK\x03\x04",
        b"\x1F\x8B\x08\x00",
        b"\x1F\x8B\x08\x08",
        b"Rar!",
    ]
    .iter()
    .any(|m| bytes.starts_with(*m))
    {
        return Err(Error::new(
            ErrorKind::NotARecord,
            "this is a compressed archive: unpack it first",
        ));
    }
    let (text, notes) = charset::decode(bytes, sgf::charset_label(bytes));
    let mut games = sgf::read(&text, most)?;
    let first = games.first_mut().ok_or_else(|| why_no_game(&text))?;
    first.warnings.splice(
        0..0,
        notes.into_iter().map(|message| Warning {
            place: None,
            message,
        }),
    );
    Ok(games)
}

fn why_no_game(text: &str) -> Error {
    let is_ngf_move = |line: &str| {
        let line = line.trim().as_bytes();
        line.starts_with(b"PM") && (7..=9).contains(&line.len()) && matches!(line[4], b'B' | b'W')
    };
    let format = match text.trim_start() {
        "" => return Error::new(ErrorKind::NotARecord, "the file is empty"),
        start if start.starts_with("\\HS") => "Tygem GIB",
        start if start.starts_with("[Header]") => "Pandanet UGF",
        start if start.lines().take(40).any(is_ngf_move) => "WBaduk NGF",
        _ => {
            let message = "this is not an SGF game record: no game starts with \"(;\" in it";
            return Error::new(ErrorKind::NotARecord, message);
        }
    };
    let message = format!("this is a {format} record, and only SGF can be read: save it as SGF");
    Error::new(ErrorKind::Unsupported, message)
}
