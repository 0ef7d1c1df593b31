//! Ranka's own search as an analyser.

use std::sync::Arc;

use ranka_engine::{Network, Search, sign};
use ranka_rules::Game;

use crate::{Analyser, Opinion, Suggestion};

pub struct BuiltIn {
    network: Arc<Network>,
    threads: usize,
    keeps_tree: bool,
    search: Option<Search>,
}

impl BuiltIn {
    /// It searches each position afresh, so that all are measured alike.
    pub fn new(network: Arc<Network>) -> BuiltIn {
        BuiltIn {
            network,
            threads: 1,
            keeps_tree: false,
            search: None,
        }
    }

    /// Asked for more visits of the same position, it goes on from those that it has.
    pub fn deepening(network: Arc<Network>, threads: usize) -> BuiltIn {
        BuiltIn {
            threads,
            keeps_tree: true,
            ..BuiltIn::new(network)
        }
    }

    /// One for each thread of a review.
    pub fn crew(network: &Arc<Network>, threads: usize) -> Vec<Box<dyn Analyser>> {
        let member = |_| Box::new(BuiltIn::new(network.clone())) as _;
        (0..threads).map(member).collect()
    }
}

impl Analyser for BuiltIn {
    fn analyse(
        &mut self,
        game: &Game,
        visits: u32,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Opinion, String> {
        self.search.take_if(|search| search.board() != game.board());
        let new = || Search::new(self.network.clone(), game.board(), self.threads);
        let search = self.search.get_or_insert_with(new);
        let found = match self.keeps_tree {
            true => search.run(game, visits, stop),
            false => search.probe(game, visits, stop),
        };
        let mover = sign(game.to_move());
        let for_black = |win_rate: f32| 0.5 + mover * (win_rate - 0.5);
        let suggestions = found.candidates.into_iter().map(|candidate| Suggestion {
            played: candidate.played,
            visits: candidate.visits,
            win_rate: for_black(candidate.win_rate),
            lead: Some(mover * candidate.lead),
            line: candidate.line,
        });
        Ok(Opinion {
            visits: found.visits,
            win_rate: for_black(found.win_rate),
            lead: Some(mover * found.lead),
            suggestions: suggestions.collect(),
            ownership: Some(found.ownership),
        })
    }
}
