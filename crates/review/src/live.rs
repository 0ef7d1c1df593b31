//! The moves worth weighing in one position.

use ranka_game::{
    Scene,
    wire::{Analysis, Candidate},
};

use crate::{
    Opinion, Suggestion,
    loss::{self, outlook},
    variation::{index, variation},
};

const MOST_CANDIDATES: usize = 8;
/// A move with a smaller share of the visits than one in so many was only glanced at.
const GLANCE: u32 = 200;

pub fn analysis(scene: &Scene, opinion: &Opinion) -> Analysis {
    let (game, mover) = (&scene.game, scene.game.to_move());
    let whole = outlook(opinion.win_rate, opinion.lead);
    let after = |suggestion: &Suggestion| outlook(suggestion.win_rate, suggestion.lead);
    let best = opinion.suggestions.first().map_or(whole, after);
    let ranked = opinion.suggestions.iter().enumerate();
    let candidates = ranked
        .filter(|(rank, suggestion)| *rank == 0 || suggestion.visits > opinion.visits / GLANCE)
        .map(|(rank, suggestion)| Candidate {
            point: index(suggestion.played),
            visits: suggestion.visits,
            outlook: after(suggestion),
            loss: match rank {
                0 => loss::of_best(best),
                _ => loss::between(mover, best, after(suggestion)),
            },
            variation: variation(game, &suggestion.line),
        });
    let owned = opinion.ownership.as_ref().zip(opinion.lead);
    Analysis {
        seq: scene.seq(),
        node: scene.node(),
        colour: mover.into(),
        visits: opinion.visits,
        outlook: whole,
        candidates: candidates.take(MOST_CANDIDATES).collect(),
        estimate: owned.map(|(ownership, lead)| scene.estimate(ownership, lead)),
    }
}
