//! Runs analysis and reviews, apart from the engine's moves and its hints.
//!
//! Nothing here outlives a request but a few searches, which only save time.

mod chosen;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use ranka_engine::Network;
use ranka_game::wire::Review;
use ranka_record::Record;
use ranka_review::{Analyser, BuiltIn, Opinion, Reviewer};
use ranka_rules::Game;
use ranka_service::reviewing::{Batch, PATIENCE, engine_failed};

use crate::{
    adviser::run_cancellably,
    clock::machine,
    error::ApiResult,
    limits::stated,
    locked,
    neural::{Chosen, InUse},
    outside::Outsider,
    queue::FairQueue,
};

/// With a chosen network, for each search of a review's step, which has two.
const REVIEW_SEARCH: Duration = Duration::from_secs(9);
/// The same for a judgement, which has up to six.
const JUDGING_SEARCH: Duration = Duration::from_secs(3);
const MOST_THREADS: usize = 8;
/// Each holds its tree and up to 16 MiB of evaluations.
const SEARCHES_KEPT: usize = 4;

/// A live analysis, with its owner and its network.
type Kept = (String, Arc<Network>, BuiltIn);

pub struct Reviews {
    chosen: Arc<Chosen>,
    pub queue: FairQueue,
    /// Where work for outside engines waits, so that one that hangs holds up none of Ranka's own.
    outside_queue: FairQueue,
    /// The live analyses of the latest askers, the newest last.
    searches: Arc<Mutex<VecDeque<Kept>>>,
}

enum Thinker {
    Outside(Outsider),
    Own(InUse),
}

/// What a job has to work with.
pub struct Bench<'a> {
    searches: &'a Mutex<VecDeque<Kept>>,
    owner: &'a str,
    thinker: Thinker,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl Reviews {
    pub fn new(chosen: Arc<Chosen>, outside_queue: FairQueue) -> Reviews {
        Reviews {
            chosen,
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
        let chosen = self.chosen.clone();
        let queue = match outsider {
            Some(_) => &self.outside_queue,
            None => &self.queue,
        };
        let done = run_cancellably(queue, owner, move |cancel| {
            let thinker = outsider.map_or_else(|| Thinker::Own(chosen.in_use()), Thinker::Outside);
            let began = Instant::now();
            job(&Bench {
                searches: &searches,
                owner: &name,
                thinker,
                stop: &|| cancel.is_cancelled() || began.elapsed() > PATIENCE,
            })
        });
        done.await?
    }
}

fn threads() -> usize {
    machine().threads.min(MOST_THREADS)
}

impl Bench<'_> {
    /// For judging one move.
    pub fn analyser(&self) -> Box<dyn Analyser> {
        match &self.thinker {
            Thinker::Outside(outsider) => Box::new(outsider.clone()),
            Thinker::Own(in_use) => in_use.analyser(JUDGING_SEARCH),
        }
    }

    /// Goes on from this owner's last search, if that is still kept.
    pub fn deepen(&self, game: &Game, visits: u32) -> ApiResult<Opinion> {
        let Thinker::Own(InUse { network, .. }) = &self.thinker else {
            let opinion = self.analyser().analyse(game, visits, self.stop);
            return Ok(opinion.map_err(engine_failed)?);
        };
        let kept = {
            let mut searches = locked(self.searches);
            searches.retain(|(_, used, _)| Arc::ptr_eq(used, network));
            let place = searches.iter().rposition(|(owner, ..)| owner == self.owner);
            place.and_then(|place| searches.remove(place))
        };
        let new = || BuiltIn::deepening(network.clone(), threads());
        let mut search = kept.map_or_else(new, |(.., search)| search);
        let opinion = search.analyse(game, visits, self.stop);
        let mut searches = locked(self.searches);
        searches.push_back((self.owner.to_owned(), network.clone(), search));
        if searches.len() > SEARCHES_KEPT {
            searches.pop_front();
        }
        Ok(opinion.map_err(engine_failed)?)
    }

    /// One batch of a review, which goes on from these notes unless another network made them.
    pub fn advance(
        &self,
        (record, seq): (&Record, u32),
        engine: Option<&str>,
        notes: &[String],
        visits: u32,
    ) -> ApiResult<Review> {
        let (crew, notes, first_visits, signature) = match &self.thinker {
            Thinker::Outside(_) => (vec![self.analyser()], notes, Some(visits), None),
            Thinker::Own(in_use) => (
                Vec::from_iter((0..threads()).map(|_| in_use.analyser(REVIEW_SEARCH))),
                if in_use.has_made(notes) { notes } else { &[] },
                in_use.first_visits(record, threads()),
                in_use.signature(),
            ),
        };
        let mut reviewer = Reviewer::new(record, engine, notes);
        let batch = Batch {
            crew,
            visits,
            first_visits,
            machine: machine(),
            stop: self.stop,
        };
        batch.advance(&mut reviewer)?;
        let mut review = reviewer.report(seq, visits);
        review.notes.extend(signature);
        Ok(review)
    }
}
