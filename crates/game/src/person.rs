//! Names and ranks, and the handicap between two ranks.

use crate::{
    Person, Refusal,
    wire::{ColourChoice, ErrorCode, LobbyTerms, PersonView, Profile},
};

const MAX_NAME_CHARACTERS: usize = 40;
const MAX_SUGGESTED_STONES: u32 = 9;

/// Text that shows as one line and cannot turn its neighbours round, without the space around it.
pub(crate) fn one_line(text: &str, most: usize) -> Option<String> {
    let is_unruly =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.trim();
    let fits = (1..=most).contains(&text.chars().count());
    (fits && !text.contains(is_unruly)).then(|| text.to_owned())
}

/// The name and the rank, as they are kept.
pub fn check_profile(profile: &Profile) -> Result<(String, String), Refusal> {
    let name = one_line(&profile.name, MAX_NAME_CHARACTERS).ok_or_else(|| {
        let message = format!("A name is one line of 1 to {MAX_NAME_CHARACTERS} characters.");
        Refusal::new(ErrorCode::BadSettings, message)
    })?;
    Ok((
        name,
        check_rank(profile.rank.as_deref().unwrap_or_default())?,
    ))
}

pub fn check_rank(rank: &str) -> Result<String, Refusal> {
    let rank = rank.trim().to_ascii_lowercase();
    if rank.is_empty() || strength(&rank).is_some() {
        return Ok(rank);
    }
    let message = "A rank is from 30k to 1k, 1d to 9d or 1p to 9p.";
    Err(Refusal::new(ErrorCode::BadSettings, message))
}

/// In stones, with 1 kyu at 0. Professionals differ by less than a stone a rank.
fn strength(rank: &str) -> Option<i32> {
    let (number, grade) = rank.split_at_checked(rank.len().checked_sub(1)?)?;
    let is_plain = number.starts_with(|first| ('1'..='9').contains(&first));
    match (number.parse().ok().filter(|_| is_plain)?, grade) {
        (kyu @ 1..=30, "k") => Some(1 - kyu),
        (dan @ 1..=9, "d") => Some(dan),
        (dan @ 1..=9, "p") => Some(8 + dan / 4),
        _ => None,
    }
}

impl LobbyTerms {
    /// The colour and handicap of someone of this rank who joins.
    pub fn for_rank(&self, rank: &str) -> (ColourChoice, u32) {
        let ranks = strength(&self.challenger.rank).zip(strength(rank));
        let Some((challenger, joiner)) = ranks.filter(|_| self.by_rank) else {
            let colour = match self.colour {
                ColourChoice::Black => ColourChoice::White,
                ColourChoice::White => ColourChoice::Black,
                ColourChoice::Random => ColourChoice::Random,
            };
            return (colour, self.handicap);
        };
        let colour = match joiner - challenger {
            ..0 => ColourChoice::Black,
            0 => ColourChoice::Random,
            1.. => ColourChoice::White,
        };
        // A stone a rank on 19x19, and fewer in proportion to the points on a smaller board.
        let stones = (joiner.abs_diff(challenger) * self.points.min(361) + 180) / 361;
        (
            colour,
            stones.min(MAX_SUGGESTED_STONES).min(self.max_handicap),
        )
    }
}

impl From<&Person> for PersonView {
    fn from(person: &Person) -> PersonView {
        PersonView {
            handle: person.handle.clone(),
            name: person.name.clone(),
            rank: person.rank.clone(),
        }
    }
}
