//! Where all heavy work waits: bounded, taken from each owner in turn, and done on threads that
//! give way to those that answer requests.

use std::{
    collections::{HashMap, VecDeque},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex},
    thread,
};

use ranka_game::wire::ErrorCode;
use thread_priority::{ThreadPriority, set_current_thread_priority};
use tokio::sync::oneshot;

use crate::{
    error::{ApiError, ApiResult},
    locked,
};

/// Of 99, where 50 is usual: on Linux a niceness of 9. The very lowest would leave the engine
/// almost no time beside a browser that draws in software.
const PRIORITY: u8 = 25;

pub struct Bounds {
    /// For its threads and its metrics.
    pub name: &'static str,
    /// What a refusal says that there are too many of.
    pub work: &'static str,
    pub at_once: usize,
    pub of_an_owner: Load,
    pub in_all: Load,
}

/// Jobs that are arriving, waiting or running, and the bytes that they hold.
#[derive(Clone, Copy, Default)]
pub struct Load {
    jobs: usize,
    bytes: usize,
}

impl Load {
    pub const fn new(jobs: usize, bytes: usize) -> Load {
        Load { jobs, bytes }
    }

    fn has_room(self, bytes: usize, most: Load) -> bool {
        self.jobs < most.jobs && self.bytes + bytes <= most.bytes
    }
}

#[derive(Clone)]
pub struct FairQueue {
    bounds: &'static Bounds,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// Of the owners who hold a ticket.
    lines: HashMap<Arc<str>, Line>,
    /// The owners who have a job waiting, the next first.
    turns: VecDeque<Arc<str>>,
    load: Load,
    threads: usize,
    joined: u64,
    refused: u64,
}

#[derive(Default)]
struct Line {
    load: Load,
    /// With their tickets' numbers.
    waiting: VecDeque<(u64, Job)>,
}

/// It holds its ticket, so it is never dropped while the state is locked.
type Job = Box<dyn FnOnce() + Send>;

pub struct QueueStats {
    pub name: &'static str,
    pub jobs: usize,
    pub running: usize,
    pub joined: u64,
    pub refused: u64,
}

/// A place for one job, until that is done or this is dropped.
pub struct Ticket {
    queue: FairQueue,
    owner: Arc<str>,
    number: u64,
    bytes: usize,
}

impl FairQueue {
    pub fn new(bounds: &'static Bounds) -> FairQueue {
        FairQueue {
            bounds,
            state: Arc::default(),
        }
    }

    /// Makes room for a job that holds so many bytes, or says at once that there is none.
    pub fn join(&self, owner: &str, bytes: usize) -> ApiResult<Ticket> {
        let (bounds, state) = (self.bounds, &mut *locked(&self.state));
        let own = state.lines.get(owner).map(|line| line.load);
        let refusal = if !own.unwrap_or_default().has_room(bytes, bounds.of_an_owner) {
            Some((ErrorCode::TooMany, "You have"))
        } else if !state.load.has_room(bytes, bounds.in_all) {
            Some((ErrorCode::Busy, "Ranka has"))
        } else {
            None
        };
        if let Some((code, who)) = refusal {
            state.refused += 1;
            let message = format!(
                "{who} too many {} waiting. Try again in a moment.",
                bounds.work
            );
            return Err(ApiError::new(code, message).retry_after(1));
        }
        let owner: Arc<str> = owner.into();
        let line = state.lines.entry(owner.clone()).or_default();
        for load in [&mut line.load, &mut state.load] {
            *load = Load::new(load.jobs + 1, load.bytes + bytes);
        }
        state.joined += 1;
        Ok(Ticket {
            queue: self.clone(),
            owner,
            number: state.joined,
            bytes,
        })
    }

    /// Joins with no bytes, and does the job in its turn.
    pub async fn run<T: Send + 'static>(
        &self,
        owner: &str,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> ApiResult<T> {
        self.join(owner, 0)?.run(job).await
    }

    pub fn stats(&self) -> QueueStats {
        let state = locked(&self.state);
        QueueStats {
            name: self.bounds.name,
            jobs: state.load.jobs,
            running: state.threads,
            joined: state.joined,
            refused: state.refused,
        }
    }

    fn push(&self, owner: &Arc<str>, number: u64, job: Job) -> ApiResult<()> {
        let state = &mut *locked(&self.state);
        let waiting = &mut state.lines.entry(owner.clone()).or_default().waiting;
        waiting.push_back((number, job));
        if waiting.len() == 1 {
            state.turns.push_back(owner.clone());
        }
        if state.threads < self.bounds.at_once {
            let (queue, name) = (self.clone(), format!("ranka-{}", self.bounds.name));
            let started = thread::Builder::new().name(name).spawn(|| queue.work());
            started.map_err(|error| {
                tracing::error!("cannot start a thread: {error}");
                ApiError::new(ErrorCode::Busy, "Ranka is busy. Try again in a moment.")
            })?;
            state.threads += 1;
        }
        Ok(())
    }

    /// A thread lasts while there are jobs. On Linux and macOS those that it starts inherit its
    /// priority.
    fn work(self) {
        if let Ok(priority) = PRIORITY.try_into() {
            // Where that is not allowed, the work is still to be done.
            let _ = set_current_thread_priority(ThreadPriority::Crossplatform(priority));
        }
        while let Some(job) = self.next() {
            job();
        }
    }

    fn next(&self) -> Option<Job> {
        let state = &mut *locked(&self.state);
        let job = state.turns.pop_front().and_then(|owner| {
            let waiting = &mut state.lines.get_mut(&owner)?.waiting;
            let (_, job) = waiting.pop_front()?;
            if !waiting.is_empty() {
                state.turns.push_back(owner);
            }
            Some(job)
        });
        state.threads -= usize::from(job.is_none());
        job
    }

    fn withdraw(&self, owner: &Arc<str>, number: u64) -> Option<Job> {
        let state = &mut *locked(&self.state);
        let waiting = &mut state.lines.get_mut(owner)?.waiting;
        let place = waiting.iter().position(|(found, _)| *found == number)?;
        if waiting.len() == 1 {
            state.turns.retain(|other| other != owner);
        }
        waiting.remove(place).map(|(_, job)| job)
    }
}

/// Takes a job that has not begun out of its line, when nobody waits for it any more.
struct Wanted(FairQueue, Arc<str>, u64);

impl Drop for Wanted {
    fn drop(&mut self) {
        drop(self.0.withdraw(&self.1, self.2));
    }
}

impl Ticket {
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> ApiResult<T> {
        let wanted = Wanted(self.queue.clone(), self.owner.clone(), self.number);
        let (done, result) = oneshot::channel();
        let job = move || {
            let outcome = catch_unwind(AssertUnwindSafe(job));
            // The place is free by the time that anyone hears of the result.
            drop(self);
            if let Ok(value) = outcome {
                let _ = done.send(value);
            }
        };
        wanted.0.push(&wanted.1, wanted.2, Box::new(job))?;
        result.await.map_err(|_| ApiError::own_fault())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let state = &mut *locked(&self.queue.state);
        let less = |load: Load| Load::new(load.jobs - 1, load.bytes - self.bytes);
        state.load = less(state.load);
        if let Some(line) = state.lines.get_mut(&self.owner) {
            line.load = less(line.load);
            if line.load.jobs == 0 {
                state.lines.remove(&self.owner);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    const BOUNDS: Bounds = Bounds {
        name: "test",
        work: "jobs",
        at_once: 1,
        of_an_owner: Load::new(30, 100),
        in_all: Load::new(40, 150),
    };

    /// Keeps the one thread busy until what it gives is dropped.
    fn occupy(queue: &FairQueue) -> mpsc::Sender<()> {
        let ((release, released), (began, has_begun)) = (mpsc::channel(), mpsc::channel());
        let mut job = Box::pin(queue.run("first", move || (began.send(()), released.recv())));
        assert!((&mut job).now_or_never().is_none());
        has_begun.recv().unwrap();
        release
    }

    #[tokio::test]
    async fn owners_take_turns_however_many_jobs_one_has() {
        let (queue, order) = (FairQueue::new(&BOUNDS), Arc::new(Mutex::new(String::new())));
        let busy = occupy(&queue);
        let mut jobs = Vec::new();
        for owner in [["a"; 30].as_slice(), &["b", "b", "c"]].concat() {
            let order = order.clone();
            let mut job = Box::pin(queue.run(owner, move || locked(&order).push_str(owner)));
            assert!((&mut job).now_or_never().is_none());
            jobs.push(job);
        }
        drop(busy);
        for job in jobs {
            job.await.unwrap();
        }
        assert_eq!(*locked(&order), format!("abcab{}", "a".repeat(28)));
        assert!(locked(&queue.state).lines.is_empty());
    }

    #[test]
    fn jobs_and_bytes_are_bounded_for_each_and_in_all() {
        let queue = FairQueue::new(&BOUNDS);
        let refusal = |owner, bytes| queue.join(owner, bytes).err().map(|error| error.code);
        let fill = |owner| Vec::from_iter(std::iter::from_fn(|| queue.join(owner, 0).ok()));
        let tickets = [fill("a"), fill("b")];
        assert_eq!(tickets.each_ref().map(Vec::len), [30, 10]);
        assert_eq!(refusal("a", 0), Some(ErrorCode::TooMany));
        assert_eq!(refusal("c", 0), Some(ErrorCode::Busy));
        drop(tickets);

        let _large = queue.join("a", 100).unwrap();
        assert_eq!(refusal("a", 1), Some(ErrorCode::TooMany));
        assert_eq!(refusal("b", 51), Some(ErrorCode::Busy));
        assert_eq!(refusal("b", 50), None);
    }

    #[tokio::test]
    async fn a_job_that_is_given_up_frees_its_place_and_a_panic_ends_only_its_own() {
        let queue = FairQueue::new(&BOUNDS);
        let busy = occupy(&queue);
        assert!(queue.run("a", || ()).now_or_never().is_none());
        assert_eq!(queue.stats().jobs, 1);
        drop(busy);
        let failed = queue.run("a", || panic!("as this test intends")).await;
        assert_eq!(failed.unwrap_err().code, ErrorCode::Internal);
        assert_eq!(queue.run("a", || 7).await.unwrap(), 7);
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn jobs_and_the_threads_that_they_start_give_way_to_requests() {
        use std::io::Write;
        fn niceness() -> i32 {
            let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
            let mut fields = stat.rsplit(") ").next().unwrap().split(' ');
            fields.nth(16).unwrap().parse().unwrap()
        }
        let own = niceness();
        if own >= 9 {
            let _ = writeln!(
                std::io::stderr(),
                "SKIPPED: the tests run at a low priority"
            );
            return;
        }
        let job = || [niceness(), thread::spawn(niceness).join().unwrap()];
        assert_eq!(FairQueue::new(&BOUNDS).run("a", job).await.unwrap(), [9; 2]);
        assert_eq!(niceness(), own);
    }
}
