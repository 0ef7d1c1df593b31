//! Runs the engine in its queue, a few jobs at a time and for each owner in turn.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread::available_parallelism,
    time::Instant,
};

use ranka_engine::{
    Decision, Network, Player, PlayerOptions, Strength, capture_go, dead_stones, free_handicap,
};
use ranka_game::{Answer, Document, Job};
use ranka_rules::Game;

use crate::{
    error::ApiResult, limits::stated, locked, neural::Chosen, outside::Outsiders, queue::FairQueue,
    secret,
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

/// `strongest` gives the network of the top level, and is asked at each of its moves. All else is
/// done by the built-in network, on which the levels were fitted.
pub fn mind(strongest: impl Fn() -> Arc<Network> + Send + 'static) -> Mind {
    let built_in = Network::built_in();
    let mut kept: Option<(Arc<Network>, Player)> = None;
    Box::new(move |job, game, cancel| match job {
        Job::Move { level } => {
            let strength = Strength::Level(level);
            let network = match strength == Strength::FULL {
                true => strongest(),
                false => built_in.clone(),
            };
            kept.take_if(|(before, _)| !Arc::ptr_eq(before, &network));
            let is_built_in = Arc::ptr_eq(&network, &built_in);
            let (_, player) = kept.get_or_insert_with(|| {
                let options = PlayerOptions {
                    strength,
                    threads: available_parallelism().map_or(1, usize::from),
                    seed: secret::random_number(),
                };
                (network.clone(), Player::new(network, options))
            });
            let decision = match is_built_in {
                true => player.choose(game, &|| cancel.is_cancelled()),
                false => choose_in_time(player, game, cancel),
            };
            match decision {
                Decision::Play(played) => Answer::Move(played),
                Decision::Resign => Answer::Resign,
            }
        }
        Job::CaptureMove { level } => Answer::Move(capture_go::gentle_move(
            game,
            level,
            secret::random_number(),
        )),
        Job::Handicap { stones } => {
            Answer::Handicap(free_handicap(&built_in, game.board(), stones))
        }
        Job::DeadStones => Answer::DeadStones(dead_stones(&built_in, game)),
    })
}

/// A large network would take minutes over the level's visits.
fn choose_in_time(player: &mut Player, game: &Game, cancel: &Cancel) -> Decision {
    let stop_after = |time| {
        let began = Instant::now();
        move || cancel.is_cancelled() || began.elapsed() > time
    };
    let (visits, search) = (player.strength().visits(), player.search(game.board()));
    let findings = search.run(game, visits, &stop_after(stated::MOVE_SEARCH));
    player.decide(game, &findings, &stop_after(stated::MOVE_CHECK))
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
