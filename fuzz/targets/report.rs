//! An outside engine's analysis: whatever it says, what is kept is in range and legal.
#![no_main]

// By its path, since the rest of the server would take minutes to build and adds nothing here.
#[path = "../../crates/server/src/outside/report.rs"]
mod report;

use std::sync::LazyLock;

use ranka_rules::Game;
use report::{Dialect, read_report};

static GAME: LazyLock<Game> =
    LazyLock::new(|| ranka_record::read(b"(;SZ[2];B[aa])").unwrap().record.game());

libfuzzer_sys::fuzz_target!(|line: &str| {
    let dialects = [Dialect::KataGo, Dialect::LeelaZero].into_iter();
    for opinion in dialects.filter_map(|dialect| read_report(line, dialect, &GAME)) {
        assert!((0.0..=1.0).contains(&opinion.win_rate));
        assert!(opinion.lead.is_none_or(f32::is_finite));
        for suggestion in &opinion.suggestions {
            assert!((0.0..=1.0).contains(&suggestion.win_rate));
            assert!(GAME.check(suggestion.played).is_ok());
            assert_eq!(suggestion.line.first(), Some(&suggestion.played));
        }
        if let Some(ownership) = opinion.ownership {
            assert_eq!(ownership.len(), GAME.board().point_count());
            assert!(ownership.iter().all(|value| value.abs() <= 1.0));
        }
    }
});
