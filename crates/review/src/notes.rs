//! What a review remembers of each position, and the line of text that holds it.

use std::collections::HashMap;

use ranka_game::wire::Outlook;
use ranka_rules::{Board, Game, Move};

use crate::{
    Opinion,
    line::{Key, after},
    loss::outlook,
    variation::LONGEST,
};

/// No board is worth so many points.
const MAX_LEAD: f32 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    /// Those asked for, so that an engine that gives fewer is not asked for ever.
    pub visits: u32,
    pub outlook: Outlook,
    pub choice: Option<Choice>,
}

/// The engine's move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    /// The position after it.
    pub leads_to: Key,
    /// Never empty.
    pub line: Vec<Move>,
}

impl Note {
    pub fn new(game: &Game, visits: u32, opinion: &Opinion) -> Note {
        let choice = opinion.suggestions.first().map(|best| {
            let onward = best.line.iter().skip(1).copied();
            Choice {
                leads_to: Key::of(&after(game, best.played)),
                line: [best.played]
                    .into_iter()
                    .chain(onward)
                    .take(LONGEST)
                    .collect(),
            }
        });
        Note {
            visits,
            outlook: outlook(opinion.win_rate, opinion.lead),
            choice,
        }
    }

    /// `KEY VISITS WIN_RATE LEAD`, and then for a choice `KEY MOVE MOVE …`. Saved records hold this.
    pub fn write(&self, key: Key, board: &Board) -> String {
        let Outlook { win_rate, lead } = self.outlook;
        let lead = lead.map_or("-".to_owned(), |lead| lead.to_string());
        let mut text = format!("{:x} {} {win_rate} {lead}", key.0, self.visits);
        if let Some(Choice { leads_to, line }) = &self.choice {
            text += &format!(" {:x}", leads_to.0);
            for &played in line {
                text.extend([" ", &board.move_name(played)]);
            }
        }
        text
    }

    fn read(text: &str, board: &Board) -> Option<(Key, Note)> {
        let mut words = text.split_whitespace();
        let read_key = |word| u64::from_str_radix(word, 16).ok().map(Key);
        let (key, visits) = (read_key(words.next()?)?, words.next()?.parse().ok()?);
        let win_rate = words.next()?.parse().ok();
        let win_rate = win_rate.filter(|rate| (0.0..=1.0).contains(rate))?;
        let lead = match words.next()? {
            "-" => None,
            word => Some(word.parse().ok().filter(|l: &f32| l.abs() <= MAX_LEAD)?),
        };
        let leads_to = words.next().and_then(read_key);
        let moves = words.map_while(|word| board.parse_move(word).ok());
        let line = Vec::from_iter(moves.take(LONGEST));
        let leads_to = leads_to.filter(|_| !line.is_empty());
        let note = Note {
            visits,
            outlook: Outlook { win_rate, lead },
            choice: leads_to.map(|leads_to| Choice { leads_to, line }),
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

    /// The engine's move in this position. One from a damaged note is forgotten, since no search
    /// would ever reach the position that it names.
    pub fn checked_choice(&mut self, key: Key, game: &Game) -> Option<Move> {
        let choice = &mut self.0.get_mut(&key)?.choice;
        choice.take_if(|choice| Key::of(&after(game, choice.line[0])) != choice.leads_to);
        choice.as_ref().map(|choice| choice.line[0])
    }

    /// Text that is no note is passed over, and its position is searched again.
    pub fn read<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>, board: &Board) {
        let notes = texts.into_iter().filter_map(|text| Note::read(text, board));
        notes.for_each(|(key, note)| self.add(key, note));
    }
}
