//! Runs analysis and reviews, apart from the engine's moves and its hints.
//!
//! Nothing here outlives a request but a few searches, which only save time.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    thread::available_parallelism,
    time::{Duration, Instant},
};

use ranka_engine::Network;
use ranka_game::wire::ErrorCode;
use ranka_review::{Analyser, BuiltIn, Opinion, Pace, Reviewer};
use ranka_rules::Game;

use crate::{
    adviser::run_cancellably,
    error::{ApiError, ApiResult},
    limits::stated,
    locked,
    outside::Outsider,
    queue::FairQueue,
};

/// A review begins no search after this, so that its figures reach the page and others get a turn.
const BATCH: Duration = Duration::from_millis(600);
/// A request's searches answer with what they have by then.
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_THREADS: usize = 8;
/// Each holds its tree and up to 16 MiB of evaluations.
const SEARCHES_KEPT: usize = 4;

pub struct Reviews {
    pub queue: FairQueue,
    /// Where work for outside engines waits, so that one that hangs holds up none of Ranka's own.
    outside_queue: FairQueue,
    /// The live analyses of the latest askers, the newest last.
    searches: Arc<Mutex<VecDeque<(String, BuiltIn)>>>,
}

/// What a job has to work with.
pub struct Bench<'a> {
    searches: &'a Mutex<VecDeque<(String, BuiltIn)>>,
    owner: &'a str,
    outsider: Option<Outsider>,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl Reviews {
    pub fn new(outside_queue: FairQueue) -> Reviews {
        Reviews {
            outside_queue,
            queue: FairQueue::new(&stated::REVIEW_QUEUE),
            searches: Arc::default(),
        }
    }

    /// Does a job in its turn, with an outside engine or else Ranka's own. It is told to stop when
    /// its request is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        owner: &str,
        outsider: Option<Outsider>,
        job: impl FnOnce(&Bench) -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let (searches, name) = (self.searches.clone(), owner.to_owned());
        let queue = match outsider {
            Some(_) => &self.outside_queue,
            None => &self.queue,
        };
        let done = run_cancellably(queue, owner, move |cancel| {
            let began = Instant::now();
            job(&Bench {
                searches: &searches,
                owner: &name,
                outsider,
                stop: &|| cancel.is_cancelled() || began.elapsed() > PATIENCE,
            })
        });
        done.await?
    }
}

fn threads() -> usize {
    available_parallelism()
        .map_or(1, usize::from)
        .min(MOST_THREADS)
}

pub fn engine_failed(message: String) -> ApiError {
    ApiError::new(ErrorCode::EngineFailed, format!("{message}."))
}

impl Bench<'_> {
    pub fn analyser(&self) -> Box<dyn Analyser> {
        match &self.outsider {
            Some(outsider) => Box::new(outsider.clone()),
            None => Box::new(BuiltIn::new(Network::built_in())),
        }
    }

    /// Goes on from this owner's last search, if that is still kept.
    pub fn deepen(&self, game: &Game, visits: u32) -> ApiResult<Opinion> {
        if self.outsider.is_some() {
            return (self.analyser().analyse(game, visits, self.stop)).map_err(engine_failed);
        }
        let kept = {
            let mut searches = locked(self.searches);
            let place = searches.iter().rposition(|(owner, _)| owner == self.owner);
            place.and_then(|place| searches.remove(place))
        };
        let new = || BuiltIn::deepening(Network::built_in(), threads());
        let mut search = kept.map_or_else(new, |(_, search)| search);
        let opinion = search.analyse(game, visits, self.stop);
        let mut searches = locked(self.searches);
        searches.push_back((self.owner.to_owned(), search));
        if searches.len() > SEARCHES_KEPT {
            searches.pop_front();
        }
        opinion.map_err(engine_failed)
    }

    /// One batch of a review.
    pub fn advance(&self, reviewer: &mut Reviewer, visits: u32) -> ApiResult<()> {
        let mut crew = match self.outsider {
            Some(_) => vec![self.analyser()],
            None => BuiltIn::crew(&Network::built_in(), threads()),
        };
        let began = Instant::now();
        let pace = Pace {
            rests: &|_, _| began.elapsed() > BATCH,
            stop: self.stop,
        };
        let has_seen_all = reviewer.first_pass(&mut crew, visits, &pace);
        if has_seen_all.map_err(engine_failed)? && began.elapsed() < BATCH / 2 {
            (reviewer.deepen(&mut crew, visits, &pace)).map_err(engine_failed)?;
        }
        Ok(())
    }
}
