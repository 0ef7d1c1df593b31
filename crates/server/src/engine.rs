//! Runs the engine in its queue, a few jobs at a time and for each owner in turn.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering},
};

use ranka_engine::Network;
use ranka_game::{Answer, Document, Job};
use ranka_rules::Game;
use ranka_service::Patience;

use crate::{
    clock::machine, error::ApiResult, limits::stated, locked, neural::Chosen, outside::Outsiders,
    queue::FairQueue,
};

/// Tells a job that its answer is no longer wanted.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

/// Does the jobs of one game, and may remember its search from one to the next.
pub type Mind = Box<dyn FnMut(Job, &Game, &Cancel) -> Answer + Send>;

#[derive(Clone)]
pub struct Engine {
    new_mind: Arc<dyn Fn() -> Mind + Send + Sync>,
    pub queue: FairQueue,
    pub outsiders: Arc<Outsiders>,
}

impl Engine {
    pub fn new(new_mind: impl Fn() -> Mind + Send + Sync + 'static) -> Engine {
        Engine {
            new_mind: Arc::new(new_mind),
            queue: FairQueue::new(&stated::ENGINE_QUEUE),
            outsiders: Arc::new(Outsiders::new([])),
        }
    }

    pub fn built_in(chosen: Arc<Chosen>, outsiders: Outsiders) -> Engine {
        let new_mind = move || {
            let chosen = chosen.clone();
            mind(move || chosen.in_use().network)
        };
        Engine {
            outsiders: Arc::new(outsiders),
            ..Engine::new(new_mind)
        }
    }

    pub fn thinker(&self, owner: &str) -> Thinker {
        Thinker {
            engine: self.clone(),
            owner: owner.to_owned(),
            mind: Arc::default(),
        }
    }
}

/// The engine's place in one game.
pub struct Thinker {
    engine: Engine,
    owner: String,
    mind: Arc<Mutex<Option<Mind>>>,
}

impl Thinker {
    /// Does the document's job, unless it is cancelled before its turn. A full queue is an error.
    pub async fn answer(
        &self,
        document: Arc<Document>,
        cancel: Cancel,
    ) -> ApiResult<Option<Answer>> {
        if let Some(name) = document.outside_engine_to_move() {
            // Whether its owner may use it was settled when the game was made.
            let outsider = self.engine.outsiders.find(name, true)?;
            let think = move || {
                let job = document.job().filter(|_| !cancel.is_cancelled());
                job.map(|(_, game)| outsider.choose(game)).transpose()
            };
            return Ok(self
                .engine
                .outsiders
                .queue
                .run(&self.owner, think)
                .await??);
        }
        let (kept, new_mind) = (self.mind.clone(), self.engine.new_mind.clone());
        let think = move || {
            let (job, game) = document.job().filter(|_| !cancel.is_cancelled())?;
            // Taken out while it thinks, so that one that panics is not used again.
            let remembered = locked(&kept).take();
            let mut mind = remembered.unwrap_or_else(|| new_mind());
            let answer = mind(job, game, &cancel);
            *locked(&kept) = Some(mind);
            Some(answer)
        };
        self.engine.queue.run(&self.owner, think).await
    }
}

/// `strongest` gives the network of the top level, and is asked at each of its moves.
pub fn mind(strongest: impl Fn() -> Arc<Network> + Send + 'static) -> Mind {
    let mut mind = ranka_service::Mind::new(machine());
    Box::new(move |job, game, cancel| {
        let chosen = ranka_service::Mind::is_for_the_strongest(job).then(&strongest);
        let network = chosen.unwrap_or_else(Network::built_in);
        // A large network would take minutes over the level's visits.
        let patience = (!Arc::ptr_eq(&network, &Network::built_in())).then_some(Patience {
            search: stated::MOVE_SEARCH,
            check: stated::MOVE_CHECK,
        });
        mind.answer((job, game), network, patience, &|| cancel.is_cancelled())
    })
}

#[cfg(test)]
mod tests {
    use ranka_rules::{Board, Grid, RuleSet};

    use super::*;

    #[test]
    fn the_chosen_network_plays_the_top_level_alone() {
        let board = Board::from_grid("2".parse::<Grid>().unwrap());
        let game = Game::new(board, RuleSet::Chinese.rules());
        for (level, is_chosen) in [(9, false), (10, true)] {
            let chosen = Arc::new(Network::clone(&Network::built_in()));
            let given = chosen.clone();
            let mut mind = mind(move || given.clone());
            mind(Job::Move { level }, &game, &Cancel::default());
            let is_held_by_a_search = Arc::strong_count(&chosen) > 2;
            assert_eq!(is_held_by_a_search, is_chosen);
        }
    }
}
