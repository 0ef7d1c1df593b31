//! What a library knows of a document, and how it finds, compares and names them.

mod day;
mod file_names;
mod marks;
mod names;
mod reading;
mod search;
#[cfg(test)]
mod tests;

use ranka_rules::{ByColour, Colour};

pub use self::{
    day::Day,
    file_names::{FileNames, file_stem},
    marks::{Catalogued, Likeness, Marks},
    names::{fold, words},
    reading::{Arrival, Found, find_games, holds_many, is_hidden},
    search::{Phrase, SUGGESTED_PLAYERS, Search},
};
pub(crate) use self::{
    day::{Number, short_month},
    names::nearness,
};
use crate::{
    Damaged, Document, boards, opened,
    wire::{GameSummary, Kind, Phase},
};

impl Document {
    /// Its line in a list, without what only the store knows: the id, the times and the seat.
    pub fn summary(&self) -> GameSummary {
        let (kind, board, players, moves, phase, result, date) = match (self.play(), self.opened())
        {
            (Some(play), _) => (
                play.kind(),
                play.settings.board.clone(),
                play.players(),
                play.steps.len(),
                play.phase(),
                play.result(),
                Some(play.settings.date.clone()),
            ),
            (None, record) => {
                let record = record.expect("a document is a game or a record");
                let date = record.information("DT").and_then(|text| Day::find(&text));
                (
                    Kind::Record,
                    boards::short_name(record.board()),
                    ByColour::from_fn(|colour| opened::player(record, colour)),
                    record.turns().count(),
                    Phase::Finished,
                    opened::result(record),
                    date.map(|day| day.to_string()),
                )
            }
        };
        GameSummary {
            id: String::new(),
            kind,
            title: self.title().to_owned(),
            board,
            players: players.into(),
            move_count: moves as u32,
            phase,
            result,
            date,
            online: self.is_online(),
            seat: None,
            created_at: 0,
            updated_at: 0,
        }
    }

    /// What a library compares it by.
    pub fn catalogued(&self) -> Result<Catalogued, Damaged> {
        let marks = Marks::of(&*self.to_record()?);
        let changed_from = self.file().filter(|_| self.seq() > 1);
        let first = changed_from.and_then(|file| ranka_record::read(file).ok());
        Ok(Catalogued {
            summary: self.summary(),
            marks,
            first_digest: first.map_or(marks, |first| Marks::of(&first.record)).digest,
        })
    }
}

impl GameSummary {
    /// The seat of the one person in a game against an engine.
    pub fn seat_against_engine(&self) -> Option<Colour> {
        match (self.players.black.level, self.players.white.level) {
            (None, Some(_)) => Some(Colour::Black),
            (Some(_), None) => Some(Colour::White),
            _ => None,
        }
    }
}
