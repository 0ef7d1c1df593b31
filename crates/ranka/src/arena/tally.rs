//! The score of a match, and what it says of the difference in strength.

use std::collections::HashSet;
use std::fmt;

use ranka_rules::{Colour, Outcome, Turn};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// Results for the first engine. A game that repeats another is not counted again.
#[derive(Debug, Default)]
pub struct Tally {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub repeats: u32,
    seen: HashSet<(Colour, Vec<Turn>)>,
}

/// A difference in Elo with its 95% interval. A clean sweep leaves one side infinite.
#[derive(Debug)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Tally {
    pub fn add(&mut self, first_engine: Colour, turns: Vec<Turn>, outcome: Outcome) {
        let is_new = self.seen.insert((first_engine, turns));
        *match outcome.winner() {
            _ if !is_new => &mut self.repeats,
            Some(winner) if winner == first_engine => &mut self.wins,
            Some(_) => &mut self.losses,
            None => &mut self.draws,
        } += 1;
    }

    /// From Wilson's interval for the share of the points, which holds up for short matches.
    pub fn elo(&self) -> Elo {
        let games = f64::from(self.wins + self.losses + self.draws);
        let share = (f64::from(self.wins) + f64::from(self.draws) / 2.0) / games;
        let centre = share + Z * Z / (2.0 * games);
        let reach = Z * (share * (1.0 - share) / games + (Z / (2.0 * games)).powi(2)).sqrt();
        let bound = |edge: f64| edge / (1.0 + Z * Z / games);
        let elo = |share: f64| 400.0 * (share / (1.0 - share)).log10();
        Elo {
            estimate: elo(share),
            low: elo(if share == 0.0 {
                0.0
            } else {
                bound(centre - reach)
            }),
            high: elo(if share == 1.0 {
                1.0
            } else {
                bound(centre + reach)
            }),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "won {}, lost {}, drew {}",
            self.wins, self.losses, self.draws
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fifteen_of_twenty_gives_wilsons_interval() {
        // The shares are 0.531 and 0.888.
        let elo = Tally {
            wins: 15,
            losses: 5,
            ..Tally::default()
        }
        .elo();
        assert_eq!(
            [elo.low, elo.estimate, elo.high].map(f64::round),
            [22.0, 191.0, 360.0]
        );
    }

    #[test]
    fn a_sweep_has_only_a_lower_bound() {
        let elo = Tally {
            wins: 20,
            ..Tally::default()
        }
        .elo();
        assert_eq!((elo.low.round(), elo.high), (287.0, f64::INFINITY));
    }

    #[test]
    fn a_repeated_game_counts_once() {
        let mut tally = Tally::default();
        for colour in [Colour::Black, Colour::White, Colour::Black] {
            tally.add(colour, Vec::new(), Outcome::Resignation(Colour::Black));
        }
        assert_eq!((tally.wins, tally.losses, tally.repeats), (1, 1, 1));
    }
}
