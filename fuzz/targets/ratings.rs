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
            // A month or a year stands at its middle, so only whole dates sort as text does.
            let dates = series.points.iter().map(|point| point.date.to_string());
            assert!(
                dates
                    .filter(|date| date.matches('-').count() == 2)
                    .is_sorted()
            );
        }
        assert!(!history.svg(USUAL_WIDTH).contains("<script"));
    }
});
