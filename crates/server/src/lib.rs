//! Ranka's HTTP server, its store and its engine workers. Internal to Ranka.
//!
//! Take a [`DataFolder`], [`start`](Server::start) a [`Server`] in it, and [`run`](Server::run) it.

mod adviser;
mod clock;
mod engine;
mod error;
mod folder;
mod guard;
mod identity;
mod listen;
mod models;
mod room;
mod rooms;
mod routes;
mod schema;
mod secret;
mod sql;
mod store;
#[cfg(test)]
mod tests;

use std::{io, net::TcpListener, sync::Arc};

use axum::serve::ListenerExt;
use ranka_game::{Document, Event, OpenedModel};
use tokio::runtime::Runtime;

pub use error::StartError;
pub use folder::{Claim, DataFolder, Running};
pub use listen::DEFAULT_PORT;
pub use routes::page::{Asset, Page};
pub use secret::HostKey;

use crate::{
    adviser::Adviser, engine::Engine, guard::Hosts, identity::HOST, models::Models, rooms::Rooms,
    store::Store,
};

pub struct Options {
    /// The name or address to listen on.
    pub host: String,
    /// The port to insist on; otherwise the first free one from [`DEFAULT_PORT`].
    pub port: Option<u16>,
    pub page: Page,
}

/// What every request can reach.
struct App {
    key: HostKey,
    hosts: Hosts,
    page: Page,
    store: Store,
    rooms: Rooms,
    adviser: Adviser,
    models: Arc<Models>,
}

/// A server whose store is ready and whose port is bound.
pub struct Server {
    runtime: Runtime,
    app: Arc<App>,
    listener: TcpListener,
    address: String,
    folder: DataFolder,
}

impl Server {
    pub fn start(folder: DataFolder, options: Options) -> Result<Server, StartError> {
        let runtime = Runtime::new()?;
        let store = runtime.block_on(Store::open(&folder.database()))?;
        let key = folder.key()?;
        let listener = listen::bind(&options.host, options.port)?;
        let bound = listener.local_addr()?;
        let address = listen::address(bound);
        folder.announce(&address)?;
        let engine = Engine::built_in();
        let app = Arc::new(App {
            key,
            hosts: Hosts::new(&options.host, bound.ip()),
            page: options.page,
            adviser: Adviser::new(&engine),
            models: Models::new(),
            rooms: Rooms::new(store.clone(), engine),
            store,
        });
        Ok(Server {
            runtime,
            app,
            listener,
            address,
            folder,
        })
    }

    /// Where it listens, and the key that makes a visitor the host.
    pub fn running(&self) -> Running {
        Running {
            address: self.address.clone(),
            key: self.app.key.clone(),
        }
    }

    /// Adds an opened record to the host's library, and returns its id.
    pub fn keep(&self, document: &Document, first: &Event) -> Result<String, StartError> {
        let kept = self
            .runtime
            .block_on(self.app.rooms.create(HOST, document, first));
        kept.map(|created| created.id)
            .map_err(|error| StartError::Keep(error.to_string()))
    }

    /// Keeps a model for the host to preview, and returns its id.
    pub fn keep_model(&self, model: OpenedModel) -> String {
        self.app.models.keep(HOST, model)
    }

    /// Serves until the process is asked to stop.
    pub fn run(self) -> io::Result<()> {
        let Server {
            runtime,
            app,
            listener,
            folder,
            ..
        } = self;
        let served = runtime.block_on(serve(app, listener));
        // Waiting for a search would be pointless: the next start takes up its turn again.
        runtime.shutdown_background();
        drop(folder);
        served
    }
}

async fn serve(app: Arc<App>, listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
        // Without this a small message can wait tens of milliseconds for company.
        let _ = stream.set_nodelay(true);
    });
    let resuming = app.clone();
    tokio::spawn(async move { resuming.rooms.resume_engine_turns().await });
    let served = tokio::select! {
        served = axum::serve(listener, routes::router(app.clone())) => served,
        stopped = stop_signal() => stopped,
    };
    app.store.close().await;
    served
}

#[cfg(unix)]
async fn stop_signal() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
