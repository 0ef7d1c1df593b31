//! Chess PGN and the spellings of ranks: values are finite and in order, and can be charted.
#![no_main]

use ranka_game::ratings::{Tally, USUAL_WIDTH, strengths};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for line in String::from_utf8_lossy(bytes).lines() {
        for (scale, value) in strengths(line) {
            assert!(value.is_finite() && !scale.label(value).is_empty());
        }
    }
    let mut tally = Tally::new("heron");
    tally.read(bytes);
    if let Ok(history) = tally.finish() {
        for series in &history.series {
            assert!(series.points.iter().all(|point| point.value.is_finite()));
            assert!(series.points.is_sorted_by_key(|point| point.date));
        }
        assert!(!history.svg(USUAL_WIDTH).contains("<script"));
    }
});
