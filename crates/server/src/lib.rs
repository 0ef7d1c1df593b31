//! Ranka's HTTP server, its store and its engine workers. Internal to Ranka.
//!
//! Take a [`DataFolder`], [`start`](Server::start) a [`Server`] in it, and [`run`](Server::run) it.

mod adviser;
mod cameras;
mod certificate;
mod clock;
mod door;
mod engine;
mod error;
mod folder;
mod guard;
mod identity;
mod listen;
mod models;
mod network;
mod online;
mod pictures;
mod qr;
mod room;
mod rooms;
mod routes;
mod secret;
mod store;
#[cfg(test)]
mod tests;

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
};

use ranka_game::{Document, Event, OpenedModel};
use tokio::runtime::Runtime;

pub use error::StartError;
pub use folder::{Claim, DataFolder, Running};
pub use listen::DEFAULT_PORT;
pub use qr::qr_lines;
pub use routes::page::{Asset, Page};
pub use secret::HostKey;

use crate::{
    adviser::Adviser,
    cameras::Cameras,
    certificate::Certificate,
    door::{Door, Scheme},
    engine::Engine,
    guard::Hosts,
    identity::HOST,
    models::Models,
    network::Network,
    online::People,
    pictures::{Pictures, Queue},
    rooms::Rooms,
    store::Store,
};

pub struct Options {
    /// The name or address to listen on.
    pub host: String,
    /// The port to insist on; otherwise the first free one from [`DEFAULT_PORT`].
    pub port: Option<u16>,
    /// Whether to serve HTTPS too, on the same port.
    pub lan: bool,
    pub page: Page,
}

/// What every request can reach.
struct App {
    key: HostKey,
    hosts: Hosts,
    network: Network,
    page: Page,
    store: Store,
    rooms: Rooms,
    people: People,
    adviser: Adviser,
    models: Arc<Models>,
    pictures: Arc<Pictures>,
    scans: Queue,
    /// Apart from `scans`, so that a large photo never holds up a camera.
    frames: Queue,
    cameras: Cameras,
}

/// A server whose store is ready and whose port is bound.
pub struct Server {
    runtime: Runtime,
    app: Arc<App>,
    listener: TcpListener,
    certificate: Option<Certificate>,
    address: String,
    folder: DataFolder,
}

impl Server {
    pub fn start(folder: DataFolder, options: Options) -> Result<Server, StartError> {
        let runtime = Runtime::new()?;
        let store = runtime.block_on(Store::open(&folder.database()))?;
        let key = folder.key()?;
        let people = runtime.block_on(People::load(&store, &key, &folder))?;
        let listener = listen::bind(&options.host, options.port)?;
        let bound = listener.local_addr()?;
        let address = listen::address(bound);
        let network = Network {
            bound,
            lan: options.lan,
        };
        let certificate = options
            .lan
            .then(|| certify(&folder, &options.host, &network));
        let certificate = certificate.transpose()?;
        folder.announce(&address)?;
        let engine = Engine::built_in();
        let app = Arc::new(App {
            key,
            hosts: Hosts::new(&options.host, bound.ip()),
            network,
            page: options.page,
            adviser: Adviser::new(&engine),
            models: Models::new(),
            pictures: Arc::default(),
            scans: Queue::new(),
            frames: Queue::new(),
            cameras: Cameras::default(),
            rooms: Rooms::new(store.clone(), engine),
            people,
            store,
        });
        Ok(Server {
            runtime,
            app,
            listener,
            certificate,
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

    /// The same as another device reaches it, if any can.
    pub fn on_network(&self) -> Option<Running> {
        Some(Running {
            address: format!("http://{}", self.app.network.address()?),
            key: self.app.key.clone(),
        })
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

    /// Holds a picture for the host's page to fetch, and returns its id.
    pub fn keep_picture(&self, file: Vec<u8>) -> Result<String, StartError> {
        let _inside = self.runtime.enter();
        let held = self.app.pictures.hold(HOST, file);
        held.map_err(|error| StartError::Keep(error.to_string()))
    }

    /// Serves until the process is asked to stop.
    pub fn run(self) -> io::Result<()> {
        let Server {
            runtime,
            app,
            listener,
            certificate,
            folder,
            ..
        } = self;
        let served = runtime.block_on(serve(app, listener, certificate));
        // Waiting for a search would be pointless: the next start takes up its turn again.
        runtime.shutdown_background();
        drop(folder);
        served
    }
}

/// Makes the certificate now if it must, so that a failure is seen at the start.
fn certify(folder: &DataFolder, host: &str, network: &Network) -> Result<Certificate, StartError> {
    let mut certificate = Certificate::kept_at(folder.certificate(), host);
    let address = network
        .address()
        .map_or(Ipv4Addr::LOCALHOST.into(), |at| at.ip());
    match certificate.config(address, clock::now()) {
        Ok(_) => Ok(certificate),
        Err(cause) => Err(StartError::Certificate {
            path: folder.certificate(),
            cause: cause.to_string(),
        }),
    }
}

async fn serve(
    app: Arc<App>,
    listener: TcpListener,
    certificate: Option<Certificate>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let door = Door::new(tokio::net::TcpListener::from_std(listener)?, certificate);
    let service = routes::router(app.clone()).into_make_service_with_connect_info::<Scheme>();
    tokio::spawn(online::attend(app.clone()));
    let served = tokio::select! {
        served = axum::serve(door, service) => served,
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
