//! The engine's estimates and hints. They queue for the same workers as its moves, but take only
//! one at a time, so that a game never waits behind them.

use std::sync::Arc;

use ranka_engine::{Decision, Network, Player, PlayerOptions, Search, Strength, capture_go};
use ranka_game::{
    Scene,
    wire::{ErrorCode, Estimate, Goal, Hint},
};
use ranka_rules::{Colour, Game, Move};
use tokio::{sync::Semaphore, task::spawn_blocking};

use crate::{
    engine::{Cancel, Engine},
    error::{ApiError, ApiResult},
};

const MOST_WAITING: usize = 32;
/// Visits on boards up to 19x19. Larger ones get fewer, and take about as long.
const ESTIMATE_VISITS: usize = 12;
const HINT_VISITS: usize = 64;

pub struct Adviser {
    places: Semaphore,
    turn: Arc<Semaphore>,
    workers: Arc<Semaphore>,
}

/// Stops a search when its request is dropped, as when the client hangs up.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Adviser {
    pub fn new(engine: &Engine) -> Adviser {
        Adviser {
            places: Semaphore::new(MOST_WAITING),
            turn: Arc::new(Semaphore::new(1)),
            workers: engine.workers(),
        }
    }

    /// Does a job when its turn comes, or refuses at once if too many are waiting.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> ApiResult<T> {
        let message = "The computer is busy. Try again in a moment.";
        let place = self.places.try_acquire();
        let _place = place.map_err(|_| ApiError::new(ErrorCode::Busy, message))?;
        let turn = self.turn.clone().acquire_owned().await;
        let worker = self.workers.clone().acquire_owned().await;
        let cancel = Cancel::default();
        let _guard = CancelOnDrop(cancel.clone());
        let work = move || {
            // Held by the thread, which may outlast the request.
            let _held = (turn, worker);
            job(&cancel)
        };
        Ok(spawn_blocking(work).await?)
    }
}

fn visits(game: &Game, usual: usize) -> u32 {
    (usual * 361 / game.board().point_count()).clamp(1, usual) as u32
}

pub fn estimate(scene: &Scene, cancel: &Cancel) -> Estimate {
    let game = &scene.game;
    let search = Search::new(Network::built_in(), game.board(), 1);
    let found = search.probe(game, visits(game, ESTIMATE_VISITS), &|| {
        cancel.is_cancelled()
    });
    let lead = match game.to_move() {
        Colour::Black => found.lead,
        Colour::White => -found.lead,
    };
    scene.estimate(&found.ownership, lead)
}

pub fn hint(scene: &Scene, cancel: &Cancel) -> Hint {
    let (game, stop) = (&scene.game, || cancel.is_cancelled());
    if scene.goal == Goal::Capture {
        return scene.hint(capture_go::hint(game));
    }
    let (network, visits) = (Network::built_in(), visits(game, HINT_VISITS));
    let options = PlayerOptions {
        strength: Strength::Visits(visits),
        threads: 1,
        seed: 0,
    };
    scene.hint(
        match Player::new(network.clone(), options).choose(game, &stop) {
            Decision::Play(played) => played,
            // Someone who asks for a hint wants to play on, however far behind.
            Decision::Resign => {
                let found = Search::new(network, game.board(), 1).probe(game, visits, &stop);
                found
                    .candidates
                    .first()
                    .map_or(Move::Pass, |best| best.played)
            }
        },
    )
}

#[cfg(test)]
mod tests {
    use std::{future::poll_fn, task::Poll, time::Duration};

    use tokio::{sync::oneshot, time::timeout};

    use super::*;

    #[tokio::test]
    async fn advice_leaves_a_worker_free_is_bounded_and_stops_when_dropped() {
        let engine = Engine::built_in();
        let adviser = Adviser::new(&engine);
        let (stopped, has_stopped) = oneshot::channel();
        let mut endless = Box::pin(adviser.run(|cancel| {
            while !cancel.is_cancelled() {
                std::thread::sleep(Duration::from_millis(5));
            }
            stopped.send(()).unwrap();
        }));
        let mut waiting: Vec<_> = (1..MOST_WAITING)
            .map(|_| Box::pin(adviser.run(|_| ())))
            .collect();
        let start_all = poll_fn(|context| {
            assert!(endless.as_mut().poll(context).is_pending());
            for job in &mut waiting {
                assert!(job.as_mut().poll(context).is_pending());
            }
            Poll::Ready(())
        });
        tokio::task::unconstrained(start_all).await;
        assert_eq!(engine.workers().available_permits(), 1);
        assert_eq!(adviser.run(|_| ()).await.unwrap_err().code, ErrorCode::Busy);

        drop((endless, waiting));
        let patience = Duration::from_secs(120);
        timeout(patience, has_stopped).await.unwrap().unwrap();
        assert_eq!(adviser.run(|_| 7).await.unwrap(), 7);
    }
}
