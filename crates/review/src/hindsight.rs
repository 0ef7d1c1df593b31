//! From the searches of single positions to what each move lost.

use ranka_engine::sign;
use ranka_game::wire::{Loss, Outlook};

use crate::{
    line::Line,
    loss::{self, outlook},
    notes::Notes,
};

/// How far a position's figures move towards those of the next, where that one knows better.
const TRUST: f32 = 0.5;

#[derive(Clone, Copy, Default)]
pub(crate) struct Measured {
    pub before: Option<Outlook>,
    pub after: Option<Outlook>,
    pub loss: Option<Loss>,
}

/// A move loses the difference between the positions around it. No move can gain, and the engine's
/// own can lose nothing, so where one seems to, the search before it had missed something. That is
/// carried back, towards the move that allowed it.
pub(crate) fn measure(line: &Line, notes: &Notes) -> Vec<Measured> {
    let mut all = vec![Measured::default(); line.plies.len()];
    for (index, ply) in line.plies.iter().enumerate().rev() {
        let next = line.plies.get(index + 1);
        let after = match next.filter(|next| next.before == ply.after) {
            Some(_) => all[index + 1].before,
            None => notes.get(ply.after).map(|note| note.outlook),
        };
        let note = notes.get(ply.before);
        let (mut before, mut loss) = (note.map(|note| note.outlook), None);
        if let (Some(note), Some(after)) = (note, after) {
            let (mover, seen) = (ply.turn.colour, note.outlook);
            let is_best = note.line.first() == Some(&ply.turn.played);
            if is_best || sign(mover) * loss::rise(seen, after) > 0.0 {
                before = Some(towards(seen, after));
            }
            loss = Some(match is_best {
                true => loss::of_best(after),
                false => loss::between(mover, seen, after),
            });
        }
        all[index] = Measured {
            before,
            after,
            loss,
        };
    }
    all
}

fn towards(from: Outlook, to: Outlook) -> Outlook {
    let mixed = |from: f32, to: f32| from + TRUST * (to - from);
    let lead = from.lead.zip(to.lead).map(|(from, to)| mixed(from, to));
    outlook(mixed(from.win_rate, to.win_rate), lead)
}
