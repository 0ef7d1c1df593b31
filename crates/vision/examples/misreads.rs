//! Reads a folder of pictures whose positions are known, and says how good the doubts are.
//!
//!     cargo run --release -p ranka-vision --example misreads -- FOLDER [--corners] [NAME…]
//!
//! The folder is laid out as `ranka-scenes photos` writes one.

use std::error::Error;
use std::fs;
use std::path::Path;

use ranka_vision::{Hints, Picture, Reading, scan};

#[derive(Debug, Default)]
struct Totals {
    pictures: usize,
    right: usize,
    /// Refused, invented or of the wrong size.
    missed: usize,
    wrong_points: usize,
    wrong_and_doubtful: usize,
    doubtful: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let gives_corners = arguments.extract_if(.., |word| word == "--corners").count() > 0;
    let (folder, names) = arguments.split_first().ok_or("name a folder")?;
    let mut totals = Totals::default();
    for line in fs::read_to_string(Path::new(folder).join("index.tsv"))?
        .lines()
        .skip(1)
    {
        let [name, _, size, corners, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few columns in {line}").into());
        };
        if !names.is_empty() && !names.iter().any(|part| name.contains(part)) {
            continue;
        }
        let numbers: Vec<f32> = corners.split([' ', ',']).flat_map(str::parse).collect();
        let corners = numbers
            .as_chunks()
            .0
            .try_into()
            .ok()
            .filter(|_| gives_corners);
        let hints = Hints {
            size: corners.and(size.parse().ok()),
            corners,
        };
        let path = Path::new(folder).join(name);
        let truth = fs::read_to_string(path.with_extension("txt"))?;
        let truth: Vec<u8> = truth
            .bytes()
            .filter(|letter| !letter.is_ascii_whitespace())
            .collect();
        totals.pictures += 1;
        match scan(&Picture::decode(&fs::read(path)?)?, &hints) {
            Ok(reading) if reading.points.len() == truth.len() => {
                compare(name, &reading, truth, &mut totals)
            }
            Err(_) if truth.is_empty() => totals.right += 1,
            other => {
                totals.missed += 1;
                println!("{name}: {:?}", other.map(|reading| reading.size));
            }
        }
    }
    println!("{totals:?}");
    Ok(())
}

/// Takes whichever way up fits best.
fn compare(name: &str, reading: &Reading, truth: Vec<u8>, totals: &mut Totals) {
    let (size, read) = (reading.size, reading.rows().concat().into_bytes());
    let turned = |truth: &Vec<u8>| {
        Some(
            (0..read.len())
                .map(|i| truth[(size - 1 - i % size) * size + i / size])
                .collect(),
        )
    };
    let faults = |truth: Vec<u8>| -> Vec<usize> {
        (0..read.len()).filter(|&i| read[i] != truth[i]).collect()
    };
    let wrong = std::iter::successors(Some(truth), turned)
        .take(4)
        .map(faults)
        .min_by_key(Vec::len)
        .unwrap_or_default();
    let doubtful = reading.doubtful();
    totals.right += usize::from(wrong.is_empty());
    totals.wrong_points += wrong.len();
    totals.wrong_and_doubtful += wrong
        .iter()
        .filter(|index| doubtful.contains(index))
        .count();
    totals.doubtful += doubtful.len();
    if !wrong.is_empty() {
        println!("{name}: {} wrong, {} doubtful", wrong.len(), doubtful.len());
    }
    for point in wrong.iter().take(4).map(|&index| reading.points[index]) {
        println!("    at {:.0?}: {:.3?}", point.at, point.sight);
    }
}
