//! The store's own thread, where a commit never waits behind sockets and requests.

use std::{fs::File, pin::pin, sync::Arc, thread};

use tokio::{
    runtime,
    sync::{Notify, mpsc, oneshot, watch},
};

use super::{
    State,
    checkpoint::Checkpoints,
    heartbeat,
    listener::Listener,
    location::{Location, Place},
    queue::Waiting,
    uptime::Uptime,
    writer::{GROUP, Writer},
};
use crate::StartError;

/// The thread also stops when this is dropped.
pub struct Background {
    stop: watch::Sender<bool>,
    /// Closed once the thread has let go of the database.
    running: watch::Receiver<()>,
}

impl Background {
    /// Returns once the uptime is right, and other servers are being heard.
    pub async fn start(
        location: &Location,
        claim: Option<File>,
        state: &Arc<State>,
        writes: mpsc::Receiver<Waiting>,
    ) -> Result<Background, StartError> {
        let checkpoints = Checkpoints::new(location);
        let checkpoints = checkpoints.map_err(|cause| location.unusable(cause.into()))?;
        let runtime = runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (stop, stopping) = watch::channel(false);
        let (alive, running) = watch::channel(());
        let (ready, readiness) = oneshot::channel();
        let (place, state) = (location.clone(), state.clone());
        thread::Builder::new().name("store".into()).spawn(move || {
            let chores = do_chores(&place, &state, ready, stopping);
            runtime.block_on(write_during(chores, &place, &state, writes, &checkpoints));
            runtime.shutdown_background();
            drop((checkpoints, claim));
            drop(alive);
        })?;
        let started = readiness.await.unwrap_or(Err(sqlx::Error::WorkerCrashed));
        started.map_err(|cause| location.unusable(cause))?;
        Ok(Background { stop, running })
    }

    pub fn while_open<F: Future>(&self, work: F) -> impl Future<Output = ()> + use<F> {
        let stopping = self.stop.subscribe();
        async {
            tokio::select! {
                _ = work => (),
                () = stopped(stopping) => (),
            }
        }
    }

    pub async fn stop(&self) {
        self.stop.send_replace(true);
        let _ = self.running.clone().changed().await;
    }
}

async fn stopped(mut stopping: watch::Receiver<bool>) {
    let _ = stopping.wait_for(|&stop| stop).await;
}

/// Keeps the uptime, and hears other servers, until the store is closed.
async fn do_chores(
    location: &Location,
    state: &State,
    ready: oneshot::Sender<sqlx::Result<()>>,
    stopping: watch::Receiver<bool>,
) {
    let Place::Postgres(options) = location.place() else {
        state.with_uptime(Uptime::hold);
        let _ = ready.send(Ok(()));
        tokio::select! {
            () = heartbeat::run(state) => (),
            () = stopped(stopping) => (),
        }
        return heartbeat::finish(state);
    };
    let listener = Listener::new(options, state);
    let mut session = match listener.connect().await {
        Ok(session) => session,
        Err(cause) => return drop(ready.send(Err(cause))),
    };
    let has_company = session.found_others;
    let settle = async {
        if !(has_company && listener.hears_another().await) {
            state.with_uptime(Uptime::hold);
        }
        let _ = ready.send(Ok(()));
    };
    let work = async { tokio::join!(settle, heartbeat::run(state), listener.run(&mut session)) };
    tokio::select! {
        _ = work => (),
        () = stopped(stopping) => (),
    }
    heartbeat::finish(state);
    session.close().await;
}

/// Commits writes until the chores are over, and then those that are still waiting.
async fn write_during(
    chores: impl Future<Output = ()>,
    location: &Location,
    state: &State,
    mut writes: mpsc::Receiver<Waiting>,
    checkpoints: &Checkpoints,
) {
    let over = Notify::new();
    let mut writer = Writer::new(location, state);
    let write = async {
        let mut over = pin!(over.notified());
        loop {
            let mut group = Vec::new();
            tokio::select! {
                biased;
                () = &mut over, if !writes.is_closed() => writes.close(),
                taken = writes.recv_many(&mut group, GROUP) => {
                    if taken == 0 {
                        return;
                    }
                    let _turn = checkpoints.turn_for(&group).await;
                    if !writer.commit(group).await {
                        // On a full disk, this lets the log's space be used again.
                        checkpoints.request();
                    }
                }
            }
        }
    };
    let chores = async {
        chores.await;
        over.notify_one();
    };
    let mut checkpointer = None;
    tokio::select! {
        _ = async { tokio::join!(write, chores) } => (),
        () = checkpoints.run(location, &mut checkpointer) => (),
    }
    if let Some(link) = checkpointer {
        let _ = link.close().await;
    }
    writer.close().await;
}
