//! What the host's page does with networks. One download runs at a time, and outlasts the page.

use std::{
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

use ranka_game::wire::{ErrorCode, NetworkDownload, NeuralNetworks};

use super::{Chosen, Download, Fault, Offer, Progress, Result, Shelf};
use crate::{
    Cancel,
    error::{ApiError, ApiResult},
    limits::stated,
    locked,
    queue::FairQueue,
};

pub struct Keeper {
    pub chosen: Arc<Chosen>,
    pub queue: FairQueue,
    latest: Mutex<Option<Job>>,
}

struct Job {
    name: &'static str,
    cancel: Cancel,
    state: Arc<Mutex<State>>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
struct State {
    progress: Progress,
    failure: Option<String>,
}

impl Job {
    fn is_running(&self) -> bool {
        !self.thread.is_finished() && !self.cancel.is_cancelled()
    }

    fn view(&self) -> Option<NetworkDownload> {
        // Asked first, so that a failure just now is not missed.
        let is_running = self.is_running();
        let State { progress, failure } = &*locked(&self.state);
        let has_failed = failure.is_some() && !self.cancel.is_cancelled();
        (is_running || has_failed).then(|| NetworkDownload {
            name: self.name.to_owned(),
            bytes: progress.bytes,
            total: progress.total,
            checking: progress.is_checking,
            failure: failure.clone(),
        })
    }
}

impl Keeper {
    /// It begins to load the chosen network, so that no move waits for that.
    pub fn new(shelf: Shelf) -> Keeper {
        let chosen = Arc::new(Chosen::new(shelf));
        if chosen.shelf.chosen() != super::BUILT_IN {
            let loading = chosen.clone();
            thread::spawn(move || loading.in_use());
        }
        Keeper {
            chosen,
            queue: FairQueue::new(&stated::NETWORK_QUEUE),
            latest: Mutex::default(),
        }
    }

    pub fn view(&self) -> Result<NeuralNetworks> {
        // Before the rest, so that a download that has ended is among those kept.
        let download = locked(&self.latest).as_ref().and_then(Job::view);
        let (shelf, in_use) = (&self.chosen.shelf, self.chosen.in_use());
        Ok(NeuralNetworks {
            in_use: in_use.name,
            problem: in_use.problem,
            kept: shelf.kept()?,
            offered: shelf.offered(),
            download,
        })
    }

    /// Fetches a network and then chooses it. Asking again while it runs changes nothing.
    pub fn download(&self, offer: &'static Offer) -> ApiResult<()> {
        let mut latest = locked(&self.latest);
        match latest.as_ref().filter(|job| job.is_running()) {
            Some(job) if job.name == offer.name => return Ok(()),
            Some(job) => {
                let message = format!("{} is being downloaded. Wait, or cancel it.", job.name);
                return Err(ApiError::new(ErrorCode::TooMany, message));
            }
            None => self.chosen.shelf.check_free(offer.name)?,
        }
        let (cancel, state) = (Cancel::default(), Arc::<Mutex<State>>::default());
        let earlier = latest.take().filter(|job| job.name == offer.name);
        let (chosen, stop, shown) = (self.chosen.clone(), cancel.clone(), state.clone());
        let thread = thread::spawn(move || {
            // One that was cancelled holds the file until its last read returns.
            drop(earlier.map(|job| job.thread.join()));
            let goes_on = |progress| {
                locked(&shown).progress = progress;
                !stop.is_cancelled()
            };
            let added = Download::of(&chosen.shelf, &offer.url()).run(offer.name, &goes_on);
            let done = added.and_then(|added| match stop.is_cancelled() {
                true => Err(Fault::Stopped),
                false => chosen.choose(&added.kept.name, added.network),
            });
            locked(&shown).failure = done.err().map(|fault| fault.sentence());
        });
        *latest = Some(Job {
            name: offer.name,
            cancel,
            state,
            thread,
        });
        Ok(())
    }

    /// What has come so far is kept for another try.
    pub fn cancel(&self, name: &str) {
        if let Some(job) = locked(&self.latest).as_ref().filter(|job| job.name == name) {
            job.cancel.cancel();
        }
    }
}
