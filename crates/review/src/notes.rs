//! What a review remembers of each position, and the line of text that holds it.

use std::collections::HashMap;

use ranka_game::wire::Outlook;
use ranka_rules::{Board, Move};

use crate::{Opinion, line::Key, loss::outlook, variation::LONGEST};

/// No board is worth so many points.
const MAX_LEAD: f32 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    /// Those asked for, so that an engine that gives fewer is not asked for ever.
    pub visits: u32,
    pub outlook: Outlook,
    /// The engine's move and what follows.
    pub line: Vec<Move>,
}

impl Note {
    pub fn new(visits: u32, opinion: &Opinion) -> Note {
        let best = opinion.suggestions.first().into_iter();
        Note {
            visits,
            outlook: outlook(opinion.win_rate, opinion.lead),
            line: best
                .flat_map(|best| &best.line)
                .copied()
                .take(LONGEST)
                .collect(),
        }
    }

    /// `KEY VISITS WIN_RATE LEAD MOVE MOVE …`. Saved records hold this.
    pub fn write(&self, key: Key, board: &Board) -> String {
        let Outlook { win_rate, lead } = self.outlook;
        let lead = lead.map_or("-".to_owned(), |lead| lead.to_string());
        let mut text = format!("{:x} {} {win_rate} {lead}", key.0, self.visits);
        for &played in &self.line {
            text.extend([" ", &board.move_name(played)]);
        }
        text
    }

    fn read(text: &str, board: &Board) -> Option<(Key, Note)> {
        let mut words = text.split_whitespace();
        let key = Key(u64::from_str_radix(words.next()?, 16).ok()?);
        let visits = words.next()?.parse().ok()?;
        let win_rate = words.next()?.parse().ok();
        let win_rate = win_rate.filter(|rate| (0.0..=1.0).contains(rate))?;
        let lead = match words.next()? {
            "-" => None,
            word => Some(word.parse().ok().filter(|l: &f32| l.abs() <= MAX_LEAD)?),
        };
        let moves = words.map_while(|word| board.parse_move(word).ok());
        let note = Note {
            visits,
            outlook: Outlook { win_rate, lead },
            line: moves.take(LONGEST).collect(),
        };
        Some((key, note))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Notes(HashMap<Key, Note>);

impl Notes {
    pub fn get(&self, key: Key) -> Option<&Note> {
        self.0.get(&key)
    }

    pub fn visits(&self, key: Key) -> u32 {
        self.get(key).map_or(0, |note| note.visits)
    }

    /// Of two notes on one position, the deeper stays.
    pub fn add(&mut self, key: Key, note: Note) {
        if note.visits > self.visits(key) {
            self.0.insert(key, note);
        }
    }

    /// Text that is no note is passed over, and its position is searched again.
    pub fn read<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>, board: &Board) {
        let notes = texts.into_iter().filter_map(|text| Note::read(text, board));
        notes.for_each(|(key, note)| self.add(key, note));
    }
}
