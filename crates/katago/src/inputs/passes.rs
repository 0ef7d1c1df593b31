//! What a game's passes mean to the network.

use ranka_rules::{Colour, Game, KoRule, Move, Scoring};

use crate::Customs;

/// The most moves that the network is shown.
pub(super) const HISTORY: usize = 5;

pub(super) struct Passes {
    pub button_holder: Option<Colour>,
    /// Whether the network is told that a pass now would stop play.
    pub would_end: bool,
    /// How many of the last moves it may be shown.
    pub history: usize,
}

impl Passes {
    pub fn of(game: &Game, customs: Customs) -> Passes {
        let (mut button_holder, mut in_a_row, mut history) = (None, 0, 0);
        let mut has_passed = false;
        for turn in game.turns() {
            history += 1;
            if turn.played != Move::Pass {
                in_a_row = 0;
            } else if customs.button && button_holder.is_none() {
                button_holder = Some(turn.colour);
            } else {
                in_a_row += 1;
                has_passed |= turn.colour == game.to_move();
            }
            // It has never seen a game go on after its end.
            if in_a_row >= 2 {
                history = 1;
            }
        }
        let in_a_row = game.passes_in_a_row().min(in_a_row);
        let repeats = has_passed && game.rules().ko == KoRule::Simple && has_passed_here(game);
        // Where dead stones go by agreement, the first pass is hidden: the network would otherwise
        // take a second to mean that every stone on the board lives.
        let is_hidden = customs.friendly_pass
            && game.rules().scoring == Scoring::Area
            && in_a_row == 1
            && !repeats;
        Passes {
            button_holder,
            would_end: (in_a_row >= 1 || repeats) && !is_hidden,
            history: if is_hidden { 0 } else { history.min(HISTORY) },
        }
    }
}

/// With no superko, passing twice in one position also stops play.
fn has_passed_here(game: &Game) -> bool {
    let mut earlier = game.clone();
    while let Some(turn) = earlier.undo() {
        if turn.played == Move::Pass
            && turn.colour == game.to_move()
            && earlier.position().key() == game.position().key()
        {
            return true;
        }
    }
    false
}
