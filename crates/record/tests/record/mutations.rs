//! The laws, on seeded damage to a sample of each format.

use crate::archives::gzip;
use crate::collections::RICH;
use crate::formats::{GIB, NGF, RELAY_NGF, UGF, UGI};
use crate::laws;

const KITE: &str = include_str!("fixtures/kite.sgf");

/// The sample with a few pieces overwritten, removed, copied from elsewhere in it or cut off.
fn damaged(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.usize(1..4) {
        let mut span = |length: usize| {
            let start = random.usize(..=length);
            start..length.min(start + random.usize(..24))
        };
        let (here, there) = (span(bytes.len()), span(sample.len()));
        match random.u8(..8) {
            0 => bytes.truncate(here.start),
            1 | 2 => drop(bytes.drain(here)),
            3 | 4 => drop(bytes.splice(here.start..here.start, sample[there].to_vec())),
            _ => {
                let byte = random.choice(b"()[];:,\\\n\r 019ABWYaz-\xE9\0").unwrap();
                bytes
                    .get_mut(here.start)
                    .into_iter()
                    .for_each(|old| *old = *byte);
            }
        }
    }
    bytes
}

#[test]
fn any_damaged_record_keeps_the_laws() {
    let mut random = fastrand::Rng::with_seed(11);
    for sample in [RICH, KITE, &RICH.repeat(2), GIB, NGF, RELAY_NGF, UGF, UGI] {
        laws::packing(sample.as_bytes());
        for _ in 0..100 {
            laws::any_file(&damaged(sample.as_bytes(), &mut random));
        }
    }
}

#[test]
fn any_damaged_archive_keeps_the_laws() {
    let mut random = fastrand::Rng::with_seed(12);
    let zip = laws::zip(&[("a.sgf", b"(;SZ[9];B[ee])"), ("b/c.ugi", UGI.as_bytes())]);
    for sample in [zip, gzip(RICH.as_bytes())] {
        for _ in 0..200 {
            laws::any_archive(&damaged(&sample, &mut random));
        }
    }
}
