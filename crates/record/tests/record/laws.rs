//! What holds for any bytes at all. The fuzz targets check the same laws.

use std::io::{Cursor, Write};

use ranka_record::archive::{Archive, is_archive};
use ranka_record::{Node, Property, Record};

/// Reading never panics, and every game that it gives can be replayed, saved and read back.
pub fn any_file(bytes: &[u8]) {
    let games: Vec<_> = ranka_record::games(bytes).take(64).collect();
    let first = games.first().expect("a file gives a game or an error");
    if !is_archive(bytes) {
        let alone = ranka_record::read(bytes).map(|reading| reading.record.to_sgf());
        let first = first.as_ref().map(|reading| reading.record.to_sgf());
        assert_eq!(alone, first.map_err(Clone::clone));
    }
    let mut collection = String::new();
    for reading in games.iter().flatten() {
        replays_alike(&reading.record);
        collection += &comes_back(&reading.record);
    }
    if games.iter().flatten().count() > 1 {
        let again = ranka_record::games(collection.as_bytes());
        let again: String = again.map(|game| game.unwrap().record.to_sgf()).collect();
        assert_eq!(again, collection);
    }
}

/// An archive gives as many files as it says, and none of them is an archive.
pub fn any_archive(bytes: &[u8]) {
    if let Ok(archive) = Archive::open(bytes) {
        let promised = archive.len();
        let files = archive.inspect(|entry| {
            assert!(!entry.name.contains(char::is_control));
            assert!(!entry.bytes.as_deref().is_ok_and(is_archive));
        });
        assert_eq!(files.count(), promised);
    }
    any_file(bytes);
}

/// Packing a file changes none of its games.
pub fn packing(bytes: &[u8]) {
    let texts = |bytes: &[u8]| -> Vec<_> {
        let games = ranka_record::games(bytes).take(64);
        games.map(|game| Some(game.ok()?.record.to_sgf())).collect()
    };
    if !is_archive(bytes) {
        assert_eq!(texts(&zip(&[("game", bytes)])), texts(bytes));
    }
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The two ways of playing through a record reach the same stones.
fn replays_alike(record: &Record) {
    let replay = record.replay();
    let mut stones = std::collections::BTreeMap::new();
    for node in record.main_line() {
        let step = replay.step(node.id());
        for (point, colour) in step.removed {
            assert_eq!(stones.remove(point), Some(*colour));
        }
        stones.extend(step.added.iter().copied());
    }
    assert!(record.game().position().stones().eq(stones));
    let _ = (record.result(), record.marked_dead(), record.end().marks());
}

/// What is written reads back with the same board, nodes, numbering and properties.
fn comes_back(record: &Record) -> String {
    let text = record.to_sgf();
    let again = match ranka_record::read(text.as_bytes()) {
        Ok(reading) => reading.record,
        Err(error) => panic!("{error}: {text:?}"),
    };
    assert_eq!(again.board(), record.board());
    assert_eq!(again.to_sgf(), text);
    assert!(
        again.nodes().map(facts).eq(record.nodes().map(facts)),
        "{text:?}"
    );
    text
}

fn facts(node: Node<'_>) -> (Option<usize>, Vec<&Property>) {
    let parent = node.parent().map(|parent| parent.id().index());
    let is_header = |name| parent.is_none() && ["GM", "FF", "CA"].contains(&name);
    let kept = node.properties().filter(|p| !is_header(p.name()));
    (parent, kept.collect())
}
