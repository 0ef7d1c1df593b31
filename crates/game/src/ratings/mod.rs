//! A player's rank or rating over time.
//!
//! ```
//! let mut tally = ranka_game::ratings::Tally::new("heron");
//! tally.read(b"(;PB[Heron]BR[1k]DT[2025-03])(;PW[Heron]WR[1d?]DT[2026-01-10,11])");
//! let history = tally.finish()?;
//! assert_eq!(history.series[0].points[1].label, "1d");
//! assert!(history.svg(800).contains("Heron"));
//! # Ok::<(), ranka_game::Refusal>(())
//! ```

mod axes;
mod chart;
mod pgn;
mod strength;
#[cfg(test)]
mod tests;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use ranka_record::ErrorKind;
use ranka_rules::Colour;
use serde::{Serialize, Serializer};

pub use self::{
    chart::{USUAL_WIDTH, WIDTHS},
    strength::{Scale, strengths},
};
use crate::{
    Refusal,
    library::{Day, nearness, words},
    opened::one_line,
    wire::{ErrorCode, RatingChart},
};

const NEAR_NAMES: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct History {
    /// As most of the records spell it.
    pub player: String,
    /// How many games are charted.
    pub games: u32,
    /// How many more of the player's games lack a date or a rank.
    pub omitted: u32,
    /// One for each scale that occurs.
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Series {
    pub scale: Scale,
    /// One a game, the earliest first, and at least one.
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Point {
    #[serde(serialize_with = "as_text")]
    pub date: Day,
    pub value: f64,
    pub label: String,
    /// The time of day as written, which orders one day's games.
    #[serde(skip)]
    time: String,
}

fn as_text<S: Serializer>(day: &Day, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(day)
}

/// Gathers one player's games from any number of records.
pub struct Tally {
    wanted: String,
    words: Vec<String>,
    /// Every name met: whether it is the player's, and in how many games.
    names: HashMap<String, (bool, u32)>,
    points: BTreeMap<Scale, Vec<Point>>,
    games: u32,
    omitted: u32,
}

impl Tally {
    pub fn new(player: &str) -> Tally {
        Tally {
            wanted: one_line(player),
            words: words(player),
            names: HashMap::new(),
            points: BTreeMap::new(),
            games: 0,
            omitted: 0,
        }
    }

    /// Takes in a Go record in any format, a collection or chess PGN, and returns what was wrong
    /// with each game that could not be read.
    pub fn read(&mut self, file: &[u8]) -> Vec<ranka_record::Error> {
        let chess = pgn::narrowed(file);
        if !pgn::is_pgn(&chess) {
            let faults = ranka_record::games(file).filter_map(|game| {
                let add = |reading: ranka_record::Reading| self.add_record(&reading.record);
                game.map(add).err()
            });
            let faults: Vec<_> = faults.collect();
            let is_no_record = matches!(&faults[..], [one] if one.kind() == ErrorKind::NotARecord);
            if !(is_no_record && pgn::has_players(&chess)) {
                return faults;
            }
        }
        pgn::read(&chess, |tags| self.add_chess(tags));
        Vec::new()
    }

    fn add_record(&mut self, record: &ranka_record::Record) {
        let written = record.information("DT").unwrap_or_default();
        let time = written.rsplit(' ').next().filter(|time| time.contains(':'));
        for colour in Colour::BOTH {
            if self.meet(&record.player(colour).unwrap_or_default(), 1) {
                let found = strengths(&record.rank(colour).unwrap_or_default());
                self.plot(Day::find(&written), time.unwrap_or_default(), found);
            }
        }
    }

    fn add_chess(&mut self, tags: &pgn::Tags) {
        for (name, elo) in [("White", "WhiteElo"), ("Black", "BlackElo")] {
            if self.meet(tags.get(name), 1) {
                let dates = ["UTCDate", "Date", "EventDate"].into_iter();
                let dates = dates.filter_map(|tag| Day::find(tags.get(tag)));
                let most_exact = dates.min_by_key(|day| day.span().1);
                let elo = strength::rating(tags.get(elo).trim().trim_end_matches('?'));
                self.plot(
                    most_exact,
                    tags.get("UTCTime"),
                    elo.map(|elo| (Scale::Elo, elo)),
                );
            }
        }
    }

    /// Takes in one side of a game of Go.
    pub fn add(&mut self, name: &str, rank: &str, day: Option<Day>) {
        if self.meet(name, 1) {
            self.plot(day, "", strengths(rank));
        }
    }

    /// Notes a name that occurs in so many games, and returns whether it is the player's.
    pub fn meet(&mut self, name: &str, games: u32) -> bool {
        let name = one_line(name);
        if name.is_empty() || name == "?" {
            return false;
        }
        let entry = self.names.entry(name);
        let (is_wanted, count) = entry.or_insert_with_key(|name| (words(name) == self.words, 0));
        *count += games;
        *is_wanted
    }

    fn plot(
        &mut self,
        day: Option<Day>,
        time: &str,
        found: impl IntoIterator<Item = (Scale, f64)>,
    ) {
        let mut is_charted = false;
        for (date, (scale, value)) in found.into_iter().filter_map(|found| Some((day?, found))) {
            self.points.entry(scale).or_default().push(Point {
                date,
                value,
                label: scale.label(value),
                time: one_line(time),
            });
            is_charted = true;
        }
        self.games += u32::from(is_charted);
        self.omitted += u32::from(!is_charted);
    }

    /// Whether any game was the player's.
    pub fn has_met_player(&self) -> bool {
        self.games + self.omitted > 0
    }

    pub fn has_met_anyone(&self) -> bool {
        !self.names.is_empty()
    }

    /// What a page shows of a player who has been met.
    pub fn chart(self, width: u32) -> RatingChart {
        self.finish()
            .map_or(RatingChart::Unranked, |history| RatingChart::Chart {
                svg: history.svg(width),
                player: history.player,
                games: history.games,
                omitted: history.omitted,
            })
    }

    /// The names that may have been meant, or failing any, those that occur most.
    pub fn near_names(&self) -> Vec<String> {
        let others = self.names.iter().filter(|(_, (is_wanted, _))| !is_wanted);
        let mut names: Vec<_> = others
            .map(|(name, &(_, games))| (nearness(&self.wanted, name), Reverse(games), name))
            .collect();
        if names.iter().any(|(slips, ..)| slips.is_some()) {
            names.retain(|(slips, ..)| slips.is_some());
        }
        names.sort_unstable();
        let nearest = names.into_iter().take(NEAR_NAMES);
        nearest.map(|(.., name)| name.clone()).collect()
    }

    /// Refuses if there is nothing to draw, and says why.
    pub fn finish(self) -> Result<History, Refusal> {
        let spellings = self.names.iter().filter(|(_, (is_wanted, _))| *is_wanted);
        let usual = spellings.min_by_key(|&(name, &(_, games))| (Reverse(games), name));
        let Some((player, _)) = usual else {
            let near = self.near_names();
            let near: Vec<_> = near.iter().map(|name| format!("\"{name}\"")).collect();
            let hint = match near.is_empty() {
                true => "no game names its players".to_owned(),
                false => format!("did you mean {}?", near.join(" or ")),
            };
            let message = format!("nobody is called \"{}\": {hint}", self.wanted);
            return Err(Refusal::new(ErrorCode::NotFound, message));
        };
        if self.games == 0 {
            let message = format!(
                "no game of {player}'s gives both a date and a rank or rating ({} read)",
                self.omitted
            );
            return Err(Refusal::new(ErrorCode::NotFound, message));
        }
        let series = self.points.into_iter().map(|(scale, mut points)| {
            points.sort_by_cached_key(|point| {
                let (start, days) = point.date.span();
                (2 * start + days, point.time.clone())
            });
            Series { scale, points }
        });
        Ok(History {
            player: player.clone(),
            games: self.games,
            omitted: self.omitted,
            series: series.collect(),
        })
    }
}
