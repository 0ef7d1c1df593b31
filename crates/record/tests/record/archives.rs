use std::io::Write;

use ranka_record::archive::{Archive, is_archive};
use ranka_record::{Error, ErrorKind, games, limits, read};

use crate::formats::NGF;
use crate::laws::zip;
use crate::{moves, reading, record, warnings};

const GAME: &[u8] = b"(;SZ[9];B[ee])";
/// Where a file's flags and unpacked size are in the archive's list.
const FLAGS: usize = 8;
const SIZE: usize = 24;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Overwrites bytes at an offset from each place where a mark stands.
fn patched(mut bytes: Vec<u8>, mark: &[u8], offset: usize, patch: &[u8]) -> Vec<u8> {
    let places: Vec<_> = memchr::memmem::find_iter(&bytes, mark).collect();
    for place in places {
        bytes[place + offset..][..patch.len()].copy_from_slice(patch);
    }
    bytes
}

fn listed_with(bytes: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    patched(bytes, b"PK\x01\x02", field, value)
}

fn assert_refused(error: Error, kind: ErrorKind, cause: &str) {
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn an_archive_gives_its_files_without_clutter() {
    let bytes = zip(&[
        ("club/", b""),
        ("__MACOSX/club/._a.sgf", b"\0\x05"),
        ("club/.DS_Store", b"\0"),
        ("club/read me.txt", b"Our games"),
        ("club/a.sgf", b"(;SZ[9];B[ee])(;SZ[9];B[pd])"),
        ("club\\b.txt", NGF.as_bytes()),
    ]);
    let archive = Archive::open(&bytes).unwrap();
    assert_eq!(archive.len(), 3);
    let names: Vec<_> = archive.map(|entry| entry.name).collect();
    assert_eq!(names, ["club/read me.txt", "club/a.sgf", "club/b.txt"]);

    let outcomes: Vec<_> = games(&bytes)
        .map(|game| game.map(|game| game.record.turns().count()))
        .map(|game| game.map_err(|error| error.entry().unwrap().to_owned()))
        .collect();
    let named = |index: usize| Err(names[index].clone());
    assert_eq!(outcomes, [named(0), Ok(1), named(1), Ok(5)]);

    let first = reading(&bytes);
    assert_eq!(moves(&first.record), "B E5");
    assert!(warnings(&first).starts_with("club/a.sgf: line 1, column 15: the file holds more"));
}

#[test]
fn the_first_game_is_the_first_that_can_be_read() {
    let bytes = zip(&[("a", b"(;SZ[9];B[pd])"), ("b", GAME), ("c", GAME)]);
    let said = warnings(&reading(bytes));
    assert!(
        said.starts_with("a: line 1") && said.contains("more files"),
        "{said}"
    );
    let bad = zip(&[("a", b"text"), ("b", b"(;SZ[9];B[pd])"), ("c", b"text")]);
    assert_refused(read(&bad).unwrap_err(), ErrorKind::Malformed, "b: line 1");
    assert_refused(
        read(&zip(&[])).unwrap_err(),
        ErrorKind::NotARecord,
        "no files",
    );
}

#[test]
fn a_gzipped_record_reads_as_it_would_unpacked() {
    let packed = gzip(GAME);
    assert!(is_archive(&packed) && !is_archive(GAME));
    assert_eq!(record(&packed).to_sgf(), record(GAME).to_sgf());
    assert_eq!(warnings(&reading(&packed)), "");
}

#[test]
fn a_cut_gzip_gives_the_moves_before_the_cut_and_a_cut_zip_is_refused() {
    let long = crate::collections::RICH;
    let packed = gzip(long.as_bytes());
    let cut = reading(&packed[..packed.len() - 14]);
    assert!(cut.record.turns().count() == 3 && warnings(&cut).contains("cut"));

    let packed = zip(&[("a", GAME), ("b", long.as_bytes())]);
    let list = memchr::memmem::find(&packed, b"PK\x01\x02").unwrap();
    let error = read(&packed[..list]).unwrap_err();
    assert_refused(error, ErrorKind::Malformed, "cut off");
}

#[test]
fn names_may_be_in_a_legacy_charset() {
    for (name, encoding) in [
        ("本因坊戦の棋譜・第一局.sgf", encoding_rs::SHIFT_JIS),
        ("한국기원 바둑 대회 결승.gib", encoding_rs::EUC_KR),
        ("围棋联赛第一轮黑胜.sgf", encoding_rs::GBK),
    ] {
        let legacy = encoding.encode(name).0;
        let blank = "x".repeat(legacy.len());
        let bytes = patched(zip(&[(&blank, GAME)]), blank.as_bytes(), 0, &legacy);
        assert_eq!(Archive::open(&bytes).unwrap().next().unwrap().name, name);
    }
}

#[test]
fn a_comment_is_not_taken_for_an_archives_mark() {
    assert!(ranka_record::read(b"(;C[1AY&SY];B[aa])").is_ok());
}

#[test]
fn what_cannot_be_unpacked_is_named() {
    let mut tar = vec![0; 512];
    tar[257..262].copy_from_slice(b"ustar");
    let one = || zip(&[("a.sgf", GAME)]);
    for (bytes, cause) in [
        (
            zip(&[("in.zip", &one())]),
            "in.zip: this is an archive inside",
        ),
        (
            listed_with(one(), FLAGS, &[1]),
            "a.sgf: the file is encrypted",
        ),
        (
            listed_with(one(), FLAGS + 2, &[14]),
            "a.sgf: this way of packing",
        ),
        (
            patched(zip(&[("a.sgf", GAME), ("b.sgf", GAME)]), b"b.sgf", 0, b"a"),
            "one name",
        ),
        (gzip(&tar), "a tar archive"),
    ] {
        assert_refused(read(&bytes).unwrap_err(), ErrorKind::Unsupported, cause);
    }
}

#[test]
fn limits_hold_whatever_the_list_says() {
    let claiming = |files: &[(&str, &[u8])], size: usize| {
        listed_with(zip(files), SIZE, &(size as u32).to_le_bytes())
    };
    let three = [("a", GAME), ("b", GAME), ("c", GAME)];
    let error = Archive::open(&claiming(&three, limits::UNPACKED_BYTES / 2)).unwrap_err();
    assert_refused(error, ErrorKind::TooLarge, "unpacks to more than 512 MiB");

    let large = claiming(&three[..1], limits::COLLECTION_BYTES + 1);
    let error = games(&large).next().unwrap().unwrap_err();
    assert_refused(
        error,
        ErrorKind::TooLarge,
        "a: the file unpacks to more than 256 MiB",
    );

    let understated = claiming(&[("a", &GAME.repeat(5000))], 1000);
    assert_refused(
        read(&understated).unwrap_err(),
        ErrorKind::Malformed,
        "damaged",
    );

    let endless = gzip(&vec![b' '; 1 << 20]).repeat((limits::FILE_BYTES >> 20) + 1);
    assert_refused(
        read(&endless).unwrap_err(),
        ErrorKind::TooLarge,
        "more than 32 MiB",
    );

    let crowded = [zip(&[]), b"PK\x01\x02".repeat(limits::ARCHIVE_ENTRIES + 1)].concat();
    assert_refused(
        Archive::open(&crowded).unwrap_err(),
        ErrorKind::TooLarge,
        "250000 files",
    );
}
