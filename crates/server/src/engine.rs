//! Runs the engine on worker threads, a few jobs at a time and in the order they came.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::available_parallelism,
};

use ranka_engine::{
    Decision, Network, Player, PlayerOptions, Strength, capture_go, dead_stones, free_handicap,
};
use ranka_game::{Answer, Document, Job};
use ranka_rules::Game;
use tokio::{sync::Semaphore, task::spawn_blocking};

use crate::{error::ApiResult, secret};

/// Each search uses every core. A second lets a quick job pass a slow one.
const JOBS_AT_ONCE: usize = 2;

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
    workers: Arc<Semaphore>,
}

impl Engine {
    pub fn new(new_mind: impl Fn() -> Mind + Send + Sync + 'static) -> Engine {
        Engine {
            new_mind: Arc::new(new_mind),
            workers: Arc::new(Semaphore::new(JOBS_AT_ONCE)),
        }
    }

    pub fn built_in() -> Engine {
        Engine::new(built_in_mind)
    }

    /// The places of the jobs that may run at once.
    pub fn workers(&self) -> Arc<Semaphore> {
        self.workers.clone()
    }

    pub fn thinker(&self, _owner: &str) -> Thinker {
        Thinker {
            engine: self.clone(),
            mind: Arc::default(),
        }
    }
}

/// The engine's place in one game.
pub struct Thinker {
    engine: Engine,
    mind: Arc<Mutex<Option<Mind>>>,
}

impl Thinker {
    /// Does the document's job, unless it is cancelled before a worker is free.
    pub async fn answer(
        &self,
        document: Arc<Document>,
        cancel: Cancel,
    ) -> ApiResult<Option<Answer>> {
        let _worker = self.engine.workers.acquire().await;
        let (kept, new_mind) = (self.mind.clone(), self.engine.new_mind.clone());
        let think = move || {
            let (job, game) = document.job().filter(|_| !cancel.is_cancelled())?;
            let kept = || kept.lock().unwrap_or_else(PoisonError::into_inner);
            // Taken out while it thinks, so that one that panics is not used again.
            let remembered = kept().take();
            let mut mind = remembered.unwrap_or_else(|| new_mind());
            let answer = mind(job, game, &cancel);
            *kept() = Some(mind);
            Some(answer)
        };
        Ok(spawn_blocking(think).await?)
    }
}

fn built_in_mind() -> Mind {
    let network = Network::built_in();
    let mut player = None;
    Box::new(move |job, game, cancel| match job {
        Job::Move { level } => {
            let player = player.get_or_insert_with(|| {
                let options = PlayerOptions {
                    strength: Strength::Level(level),
                    threads: available_parallelism().map_or(1, usize::from),
                    seed: secret::random_number(),
                };
                Player::new(network.clone(), options)
            });
            match player.choose(game, &|| cancel.is_cancelled()) {
                Decision::Play(played) => Answer::Move(played),
                Decision::Resign => Answer::Resign,
            }
        }
        Job::CaptureMove { level } => Answer::Move(capture_go::gentle_move(
            game,
            level,
            secret::random_number(),
        )),
        Job::Handicap { stones } => Answer::Handicap(free_handicap(&network, game.board(), stones)),
        Job::DeadStones => Answer::DeadStones(dead_stones(&network, game)),
    })
}
