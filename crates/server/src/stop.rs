//! Stopping when asked, without cutting anyone off.

use std::{io, time::Duration};

use tokio::time::{sleep, timeout};

use crate::{App, limits::stated};

/// Ctrl+C, or what a service manager sends. None is missed once this exists.
#[cfg(unix)]
pub struct Signals(tokio::signal::unix::Signal, tokio::signal::unix::Signal);

#[cfg(unix)]
impl Signals {
    pub fn new() -> io::Result<Signals> {
        use tokio::signal::unix::{SignalKind, signal};
        let interrupt = signal(SignalKind::interrupt())?;
        Ok(Signals(interrupt, signal(SignalKind::terminate())?))
    }
}

#[cfg(windows)]
pub struct Signals(
    tokio::signal::windows::CtrlC,
    tokio::signal::windows::CtrlClose,
);

#[cfg(windows)]
impl Signals {
    pub fn new() -> io::Result<Signals> {
        use tokio::signal::windows::{ctrl_c, ctrl_close};
        Ok(Signals(ctrl_c()?, ctrl_close()?))
    }
}

impl Signals {
    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}

/// Tells connections and sockets to finish, waits a while for them, and closes the store.
pub async fn wind_down(app: &App) {
    let open = || app.limits.connections.taken();
    tracing::info!(connections = open(), "stopping");
    app.stop.send_replace(true);
    let finished = async {
        while open() > 0 {
            sleep(Duration::from_millis(10)).await;
        }
    };
    if timeout(stated::STOP_PATIENCE, finished).await.is_err() {
        tracing::warn!(connections = open(), "not waiting for requests any longer");
    }
    match timeout(stated::CLOSE_PATIENCE, app.store.close()).await {
        Ok(()) => tracing::info!("stopped"),
        Err(_) => tracing::warn!("not waiting for the database any longer"),
    }
}
