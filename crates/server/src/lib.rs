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
mod imports;
mod limits;
mod listen;
mod metrics;
mod models;
mod network;
pub mod neural;
mod online;
pub mod outside;
mod peer;
mod pictures;
mod public;
mod qr;
mod queue;
mod reviews;
mod room;
mod rooms;
mod routes;
mod secret;
mod stop;
mod store;
#[cfg(test)]
mod tests;

use std::{
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::http::HeaderMap;
use ranka_game::{Document, Event, OpenedModel};
use tokio::{
    net::TcpListener,
    runtime::{self, Runtime},
    sync::{Semaphore, mpsc, watch},
};

pub use clock::occasion;
pub use engine::{Cancel, mind};
pub use error::StartError;
pub use folder::{Claim, DataFolder, Running};
pub use listen::DEFAULT_PORT;
pub use public::{Proxy, PublicUrl};
pub use qr::qr_lines;
pub use routes::page::{Asset, Page};
pub use secret::HostKey;
pub use store::{Location, backup};

use crate::{
    adviser::Adviser,
    cameras::Cameras,
    certificate::Certificate,
    door::{Door, Switch},
    engine::Engine,
    identity::HOST,
    imports::Imports,
    limits::{Limits, stated},
    metrics::Requests,
    models::Models,
    network::Network,
    neural::Keeper,
    online::People,
    outside::{Named, Outsiders},
    pictures::Pictures,
    queue::FairQueue,
    reviews::Reviews,
    rooms::Rooms,
    stop::Signals,
    store::Store,
};

/// Heavy work has threads of its own. These do short jobs, and more would only take memory.
const BLOCKING_THREADS: usize = 64;
const SPECTATORS_AT_ONCE: usize = 16;

pub struct Options {
    /// The name or address to insist on; otherwise loopback, or every address while `lan` is on.
    pub host: Option<String>,
    /// The port to insist on; otherwise the first free one from [`DEFAULT_PORT`].
    pub port: Option<u16>,
    /// Whether to serve the local network from the start, with HTTPS on the same port.
    pub lan: bool,
    pub public_url: Option<PublicUrl>,
    /// Believed about their clients' addresses, as loopback is, when there is a public URL.
    pub trusted_proxies: Vec<Proxy>,
    /// A database's URL; otherwise the file in the data folder.
    pub database: Option<String>,
    /// Outside engines, besides those in the settings file.
    pub engines: Vec<Named>,
    pub page: Page,
}

/// What every request can reach.
struct App {
    key: HostKey,
    network: Network,
    switch: Switch,
    stop: watch::Sender<bool>,
    limits: Limits,
    requests: Requests,
    page: Page,
    store: Store,
    rooms: Rooms,
    people: People,
    /// The turns of spectators whose sockets have something to send.
    crowd: Semaphore,
    engine: Engine,
    neural: Keeper,
    adviser: Adviser,
    reviews: Reviews,
    imports: Imports,
    models: Arc<Models>,
    pictures: Arc<Pictures>,
    cameras: Cameras,
    views: FairQueue,
    files: FairQueue,
    scans: FairQueue,
    frames: FairQueue,
}

impl App {
    /// Turns true when the server begins to stop.
    fn stopping(&self) -> watch::Receiver<bool> {
        self.stop.subscribe()
    }

    /// The origin to give to others, such as `http://192.168.1.7:7361`.
    fn reach(&self, headers: &HeaderMap) -> Option<String> {
        self.network.shared(network::host_header(headers)).0
    }

    fn queues(&self) -> [&FairQueue; 11] {
        [
            &self.engine.queue,
            &self.engine.outsiders.queue,
            &self.neural.queue,
            &self.adviser.queue,
            &self.reviews.queue,
            &self.imports.queue,
            &self.models.queue,
            &self.views,
            &self.files,
            &self.scans,
            &self.frames,
        ]
    }
}

/// One request's panic is not to fail every later one.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A server whose store is ready and whose port is bound.
pub struct Server {
    app: Arc<App>,
    door: Arc<Door>,
    listener: TcpListener,
    switches: mpsc::Receiver<door::Request>,
    signals: Signals,
    address: String,
    runtime: Runtime,
    folder: DataFolder,
}

impl Server {
    pub fn start(folder: DataFolder, options: Options) -> Result<Server, StartError> {
        let runtime = runtime::Builder::new_multi_thread()
            .max_blocking_threads(BLOCKING_THREADS)
            .enable_all()
            .build()?;
        let connections = listen::room_for_connections();
        let location = Location::new(options.database.as_deref(), folder.database())?;
        let store = runtime.block_on(Store::open_at(&location))?;
        let key = folder.key()?;
        let people = runtime.block_on(People::load(&store, &key, &folder))?;
        let _inside = runtime.enter();
        let usual_host = listen::usual_host(options.lan).to_string();
        let host = options.host.as_ref().unwrap_or(&usual_host);
        let listener = listen::bind(host, options.port)?;
        let bound = listener.local_addr()?;
        let certificate = Certificate::kept_at(folder.certificate(), host);
        let outsiders = Outsiders::new([options.engines.clone(), folder.engines()?].concat());
        let neural = Keeper::new(folder.networks());
        let engine = Engine::built_in(neural.chosen.clone(), outsiders);
        let (switch, switches) = Switch::new();
        let app = Arc::new(App {
            key,
            network: Network::new(bound, &options),
            switch,
            stop: watch::Sender::new(false),
            limits: Limits::new(options.public_url.is_none(), connections),
            requests: Requests::default(),
            page: options.page,
            rooms: Rooms::new(store.clone(), engine.clone()),
            store,
            people,
            crowd: Semaphore::new(SPECTATORS_AT_ONCE),
            reviews: Reviews::new(neural.chosen.clone(), engine.outsiders.queue.clone()),
            engine,
            neural,
            adviser: Adviser::new(),
            imports: Imports::new(),
            models: Models::new(),
            pictures: Arc::default(),
            cameras: Cameras::default(),
            views: FairQueue::new(&stated::VIEW_QUEUE),
            files: FairQueue::new(&stated::FILE_QUEUE),
            scans: FairQueue::new(&stated::SCAN_QUEUE),
            frames: FairQueue::new(&stated::FRAME_QUEUE),
        });
        let door = Door::new(app.clone(), certificate);
        if options.lan {
            let path = folder.certificate();
            let certified = door.certify();
            certified.map_err(|cause| StartError::Certificate { path, cause })?;
        }
        let address = listen::address(bound);
        folder.announce(&address)?;
        let sockets = app.limits.sockets.most();
        tracing::info!(%bound, connections, sockets, "listening");
        Ok(Server {
            app,
            door,
            listener,
            switches,
            signals: Signals::new()?,
            address,
            runtime,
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

    /// Serves until the process is asked to stop, and then lets what has begun finish, unless it is
    /// asked again.
    pub fn run(mut self) -> io::Result<()> {
        let served = self.runtime.block_on(async {
            tokio::spawn(online::attend(self.app.clone()));
            let served = tokio::select! {
                lost = self.door.attend(self.listener, self.switches) => Err(lost),
                () = self.signals.next() => Ok(()),
            };
            tokio::select! {
                () = stop::wind_down(&self.app) => {}
                () = self.signals.next() => tracing::warn!("asked again: stopping at once"),
            }
            served
        });
        // Waiting for a search would be pointless: the next start takes up its turn again.
        self.runtime.shutdown_background();
        drop(self.folder);
        served
    }
}
