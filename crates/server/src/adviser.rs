//! The queue of estimates and hints, apart from the engine's moves so that a game never waits
//! behind them.

use crate::{engine::Cancel, error::ApiResult, limits::stated, queue::FairQueue};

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
