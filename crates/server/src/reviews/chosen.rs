//! What analysis must allow for when the host's network may be slow, and may change.

use std::time::{Duration, Instant};

use ranka_record::Record;
use ranka_review::{Analyser, BuiltIn, FIRST_VISITS, MAX_MOVES, Opinion};
use ranka_rules::Game;

use crate::neural::{BUILT_IN, InUse};

/// What a review's first pass aims to stay within.
const FIRST_PASS: Duration = Duration::from_secs(30);
/// With fewer, a search names no move.
const FEWEST_VISITS: u32 = 2;
/// Begins the note that says which network made the others. A reviewer passes over it.
const MAKER: &str = "network ";

/// Gives each search its own time, so that the first of a request leaves some for the rest.
struct Timed(BuiltIn, Duration);

impl Analyser for Timed {
    fn analyse(
        &mut self,
        game: &Game,
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Opinion, String> {
        let (Timed(search, limit), began) = (self, Instant::now());
        search.analyse(game, visits, &|| stop() || began.elapsed() > *limit)
    }
}

impl InUse {
    pub(super) fn analyser(&self, limit: Duration) -> Box<dyn Analyser> {
        let search = BuiltIn::new(self.network.clone());
        match self.visit_time {
            Some(_) => Box::new(Timed(search, limit)),
            None => Box::new(search),
        }
    }

    /// For each position of this record's first pass. None if it is too slow to make one.
    pub(super) fn first_visits(&self, record: &Record, threads: usize) -> Option<u32> {
        let (board, network) = (record.board(), &self.network);
        let stands_aside = network.katago().is_some() && network.katago_on(board).is_none();
        let Some(on_19x19) = self.visit_time.filter(|_| !stands_aside) else {
            return Some(FIRST_VISITS);
        };
        let positions = record.turns().take(MAX_MOVES).count() + 1;
        let visit = on_19x19.as_secs_f64() * board.point_count() as f64 / 361.0;
        let affordable = FIRST_PASS.as_secs_f64() * threads as f64 / (visit * positions as f64);
        Some(FIRST_VISITS.min(affordable as u32)).filter(|&visits| visits >= FEWEST_VISITS)
    }

    /// To go with the notes that it has made.
    pub(super) fn signature(&self) -> Option<String> {
        (self.name != BUILT_IN).then(|| format!("{MAKER}{}", self.name))
    }

    /// Two networks' figures differ, and side by side would make mistakes of good moves.
    pub(super) fn has_made(&self, notes: &[String]) -> bool {
        notes.iter().find(|note| note.starts_with(MAKER)) == self.signature().as_ref()
    }
}

#[cfg(test)]
mod tests {
    use ranka_engine::Network;

    use super::*;

    #[test]
    fn a_slow_network_gives_a_long_game_a_lighter_first_pass_or_none() {
        let visits = |milliseconds, moves: usize| {
            let sgf = format!("(;SZ[19]{})", ";B[];W[]".repeat(moves / 2));
            let record = ranka_record::read(sgf.as_bytes()).unwrap().record;
            let in_use = InUse {
                name: "slow".into(),
                network: Network::built_in(),
                visit_time: Some(Duration::from_millis(milliseconds)),
                problem: None,
            };
            in_use.first_visits(&record, 2)
        };
        let found = [
            visits(6, 250),
            visits(50, 250),
            visits(170, 250),
            visits(170, 20),
        ];
        assert_eq!(found, [Some(16), Some(4), None, Some(16)]);
    }
}
