//! Zip archives and gzipped files, unpacked a file at a time and within the [`limits`].
//!
//! [`games`](crate::games) and [`read`](crate::read) unpack by themselves. This is for a caller
//! that wants the files, or to know how many are left.
//!
//! ```
//! use ranka_record::archive::{Archive, is_archive};
//! # use std::io::Write;
//! # let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
//! # zip.start_file("club/first.sgf", zip::write::SimpleFileOptions::default())?;
//! # zip.write_all(b"(;SZ[9];B[ee])")?;
//! # let bytes = zip.finish()?.into_inner();
//!
//! assert!(is_archive(&bytes));
//! for entry in Archive::open(&bytes)? {
//!     assert_eq!(entry.name, "club/first.sgf");
//!     assert_eq!(ranka_record::read(&entry.bytes?)?.record.turns().count(), 1);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::CompressionMethod::{Deflated, Stored};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::{Error, ErrorKind, charset, limits};

const GZIP: &[u8] = b"\x1F\x8B\x08";
const ZIP_STARTS: [&[u8]; 3] = [b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"];

/// Archives that are only recognised: the offset of each one's mark, the mark and its name.
const UNKNOWN: [(usize, &[u8], &str); 7] = [
    (0, b"Rar!\x1A", "a RAR"),
    (0, b"7z\xBC\xAF\x27\x1C", "a 7z"),
    (0, b"\xFD7zXZ\0", "an xz"),
    (4, b"1AY&SY", "a bzip2"),
    (257, b"ustar\0", "a tar"),
    (257, b"ustar  \0", "a tar"),
    (4, b"-lh5-", "a Pandanet UGZ"),
];

/// Whether some bytes start as a zip archive or a gzipped file does.
pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(GZIP) || ZIP_STARTS.iter().any(|start| bytes.starts_with(start))
}

/// Names an archive that cannot be unpacked here.
pub(crate) fn refuse_unknown(bytes: &[u8]) -> Result<(), Error> {
    // A comment may hold a mark, and at just that place.
    if bytes.starts_with(b"(;") {
        return Ok(());
    }
    let has = |at: usize, mark| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    match UNKNOWN.iter().find(|&&(at, mark, _)| has(at, mark)) {
        Some((.., name)) => {
            let message = format!("this is {name} archive: unpack it first, or make a zip of it");
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        None => Ok(()),
    }
}

/// One file of an [`Archive`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its path in the archive, fit to show and not to write to. A gzipped file may have none.
    pub name: String,
    /// Its content, unless it is damaged, encrypted, too large or an archive itself.
    pub bytes: Result<Vec<u8>, Error>,
}

/// The files of an archive in its own order, without folders and what file managers hide in them.
#[derive(Debug)]
pub struct Archive<'a> {
    packed: Packed<'a>,
    /// The index and name of each file that is left.
    files: std::vec::IntoIter<(usize, String)>,
    largest_file: usize,
}

#[derive(Debug)]
enum Packed<'a> {
    Zip(ZipArchive<Cursor<&'a [u8]>>),
    Gzip(&'a [u8]),
}

impl<'a> Archive<'a> {
    /// Reads the list of files, and refuses one that is past the [`limits`]. No file is unpacked
    /// past the size that the list gives it.
    pub fn open(bytes: &'a [u8]) -> Result<Archive<'a>, Error> {
        if bytes.len() > limits::COLLECTION_BYTES {
            let most = limits::COLLECTION_BYTES >> 20;
            return Err(too_large(format!("an archive may be at most {most} MiB")));
        }
        let (files, packed) = if bytes.starts_with(GZIP) {
            let decoder = MultiGzDecoder::new(bytes);
            let name = decoder.header().and_then(|header| header.filename());
            let name = names(&[name.unwrap_or_default()]).remove(0);
            (vec![(0, name)], Packed::Gzip(bytes))
        } else {
            let zip = open_zip(bytes)?;
            (list(&zip)?, Packed::Zip(zip))
        };
        Ok(Archive {
            packed,
            files: files.into_iter(),
            largest_file: limits::COLLECTION_BYTES,
        })
    }

    pub(crate) fn with_largest_file(self, largest_file: usize) -> Self {
        Archive {
            largest_file,
            ..self
        }
    }

    fn unpack(&mut self, index: usize) -> Result<Vec<u8>, Error> {
        let bytes = match &mut self.packed {
            Packed::Zip(zip) => unzip(zip, index, self.largest_file)?,
            Packed::Gzip(bytes) => gunzip(bytes, self.largest_file)?,
        };
        if is_archive(&bytes) {
            let message = "this is an archive inside an archive: unpack the outer one first";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        refuse_unknown(&bytes)?;
        Ok(bytes)
    }
}

impl Iterator for Archive<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        self.nth(0)
    }

    /// Files that are passed over are not unpacked.
    fn nth(&mut self, skipped: usize) -> Option<Entry> {
        let (index, name) = self.files.nth(skipped)?;
        let bytes = self.unpack(index);
        Some(Entry { name, bytes })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.files.size_hint()
    }
}

impl ExactSizeIterator for Archive<'_> {}

fn open_zip(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, Error> {
    // Counted by their marks before the list is built, since the list takes memory.
    let mut listed = memchr::memmem::find_iter(bytes, b"PK\x01\x02");
    if listed.nth(limits::ARCHIVE_ENTRIES).is_some() {
        let what = "files in the archive";
        return Err(Error::too_many(limits::ARCHIVE_ENTRIES, what));
    }
    let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| match error {
        ZipError::UnsupportedArchive(cause) => unsupported(cause),
        _ => Error::new(ErrorKind::Malformed, "the archive is damaged or cut off"),
    })?;
    if zip.has_duplicate_names() {
        // Only the last file of each name could be reached, and the others would be lost unseen.
        let message = "the archive has two files of one name: unpack it first";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    Ok(zip)
}

fn list(zip: &ZipArchive<Cursor<&[u8]>>) -> Result<Vec<(usize, String)>, Error> {
    let raw: Vec<_> = zip.file_names_raw().collect();
    let mut files: Vec<_> = names(&raw).into_iter().enumerate().collect();
    files.retain(|(_, name)| !name.ends_with('/') && !is_clutter(name));
    let size = |&(index, _): &(usize, _)| zip.by_index_data(index).map_or(0, |file| file.size());
    if files.iter().map(size).fold(0, u64::saturating_add) > limits::UNPACKED_BYTES as u64 {
        let most = limits::UNPACKED_BYTES >> 20;
        let message = format!("the archive unpacks to more than {most} MiB");
        return Err(too_large(message));
    }
    Ok(files)
}

/// Windows writes names in the machine's own charset, which is guessed from all of them together.
fn names(raw: &[&[u8]]) -> Vec<String> {
    let is_legacy = |name: &&[u8]| str::from_utf8(name).is_err();
    let legacy: Vec<_> = raw.iter().copied().filter(is_legacy).collect();
    let encoding = charset::likeliest(&legacy.join(&b'\n'), None);
    let decode = |name: &&[u8]| {
        let text = match str::from_utf8(name) {
            Ok(text) => text.into(),
            Err(_) => encoding.decode_without_bom_handling(name).0,
        };
        text.replace(char::is_control, " ").replace('\\', "/")
    };
    raw.iter().map(decode).collect()
}

fn is_clutter(path: &str) -> bool {
    let names = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"];
    path.split('/').any(|part| {
        part.starts_with("._") || names.iter().any(|name| part.eq_ignore_ascii_case(name))
    })
}

fn unzip(zip: &mut ZipArchive<Cursor<&[u8]>>, index: usize, most: usize) -> Result<Vec<u8>, Error> {
    let listed = zip.by_index_data(index).map_err(|_| damaged())?;
    if listed.encrypted() {
        let message = "the file is encrypted: unpack it with its password first";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    if ![Stored, Deflated].contains(&listed.compression()) {
        return Err(unsupported("it is not Deflate"));
    }
    let (size, packed_size) = (listed.size(), listed.compressed_size());
    if size > most as u64 {
        return Err(unpacks_past(most));
    }
    // Packing adds little to any file. Without this, many small files could share one long stream.
    if packed_size > 2 * size + 1024 {
        return Err(damaged());
    }
    let file = zip.by_index(index).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    match file.take(size + 1).read_to_end(&mut bytes) {
        Ok(read) if read as u64 <= size => Ok(bytes),
        _ => Err(damaged()),
    }
}

fn gunzip(packed: &[u8], most: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut limited = MultiGzDecoder::new(packed).take(most as u64 + 1);
    match limited.read_to_end(&mut bytes) {
        Ok(read) if read > most => Err(unpacks_past(most)),
        Ok(_) => Ok(bytes),
        // What came before the cut is sound, and its own format tells that it is cut off.
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof && !bytes.is_empty() => {
            Ok(bytes)
        }
        Err(_) => Err(damaged()),
    }
}

fn too_large(message: String) -> Error {
    Error::new(ErrorKind::TooLarge, message)
}

fn unpacks_past(most: usize) -> Error {
    too_large(format!("the file unpacks to more than {} MiB", most >> 20))
}

fn damaged() -> Error {
    let message = "the file is damaged: it does not unpack to what the archive says";
    Error::new(ErrorKind::Malformed, message)
}

fn unsupported(cause: &str) -> Error {
    let message = format!("this way of packing cannot be read ({cause}): unpack the archive first");
    Error::new(ErrorKind::Unsupported, message)
}
