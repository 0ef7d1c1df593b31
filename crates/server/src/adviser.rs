//! The engine's estimates and hints. They have a queue apart from its moves, so that a game never
//! waits behind them.

use ranka_engine::{Decision, Network, Player, PlayerOptions, Search, Strength, capture_go};
use ranka_game::{
    Scene,
    wire::{Estimate, Goal, Hint},
};
use ranka_rules::{Colour, Game, Move};

use crate::{engine::Cancel, error::ApiResult, limits::stated, queue::FairQueue};

/// Visits on boards up to 19x19. Larger ones get fewer, and take about as long.
const ESTIMATE_VISITS: usize = 12;
const HINT_VISITS: usize = 64;

pub struct Adviser {
    pub queue: FairQueue,
}

/// Stops a search when its request is dropped, as when the client hangs up.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Adviser {
    pub fn new() -> Adviser {
        Adviser {
            queue: FairQueue::new(&stated::ADVICE_QUEUE),
        }
    }

    /// Does a job when its turn comes, or refuses at once if too many are waiting.
    pub async fn run<T: Send + 'static>(
        &self,
        owner: &str,
        job: impl FnOnce(&Cancel) -> T + Send + 'static,
    ) -> ApiResult<T> {
        run_cancellably(&self.queue, owner, job).await
    }
}

/// The job's `Cancel` is set when nobody waits for it any more.
pub async fn run_cancellably<T: Send + 'static>(
    queue: &FairQueue,
    owner: &str,
    job: impl FnOnce(&Cancel) -> T + Send + 'static,
) -> ApiResult<T> {
    let cancel = Cancel::default();
    let _guard = CancelOnDrop(cancel.clone());
    queue.run(owner, move || job(&cancel)).await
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
    use std::{sync::mpsc, thread, time::Duration};

    use futures_util::FutureExt;
    use tokio::time::timeout;

    use super::*;

    #[tokio::test]
    async fn advice_stops_when_its_request_is_dropped() {
        let (adviser, (began, has_begun)) = (Adviser::new(), mpsc::channel());
        let mut endless = Box::pin(adviser.run("one", move |cancel| {
            began.send(()).unwrap();
            while !cancel.is_cancelled() {
                thread::sleep(Duration::from_millis(5));
            }
        }));
        assert!((&mut endless).now_or_never().is_none());
        has_begun.recv().unwrap();
        drop(endless);
        let next = timeout(Duration::from_secs(120), adviser.run("other", |_| 7));
        assert_eq!(next.await.unwrap().unwrap(), 7);
    }
}
