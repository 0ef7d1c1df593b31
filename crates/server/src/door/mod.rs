//! Takes connections, and opens or closes the port to the local network.

mod connection;
mod wire;

use std::{
    io::{ErrorKind, Write},
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::Router;
use ranka_game::wire::ErrorCode;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{Notify, mpsc, oneshot},
    task::spawn_blocking,
    time::sleep,
};

pub use self::connection::Scheme;
use self::wire::Wire;
use crate::{
    App,
    certificate::Certificate,
    clock,
    error::{ApiError, ApiResult},
    limits::Bucket,
    listen, locked,
    network::{self, Listening},
    routes,
};

/// Before trying again to accept, when the system has no file or memory left for a connection.
const PAUSE: Duration = Duration::from_millis(50);

/// Turns the local network on and off.
pub struct Switch(mpsc::Sender<Request>);

/// Whether the network is wanted, and where to say how that went.
pub type Request = (bool, oneshot::Sender<ApiResult<()>>);

impl Switch {
    pub fn new() -> (Switch, mpsc::Receiver<Request>) {
        let (sender, requests) = mpsc::channel(1);
        (Switch(sender), requests)
    }

    pub async fn turn(&self, lan: bool) -> ApiResult<()> {
        let (done, outcome) = oneshot::channel();
        let _ = self.0.send((lan, done)).await;
        let stopping = |_| ApiError::new(ErrorCode::Busy, "Ranka is stopping.");
        outcome.await.map_err(stopping)?
    }
}

/// What connections share.
pub struct Door {
    app: Arc<App>,
    router: Router,
    certificate: Mutex<Certificate>,
    /// Each connection that is not a socket waits here, the one that was used longest ago first.
    crowding: Notify,
}

impl Door {
    pub fn new(app: Arc<App>, certificate: Certificate) -> Arc<Door> {
        Arc::new(Door {
            router: routes::router(app.clone()),
            app,
            certificate: Mutex::new(certificate),
            crowding: Notify::new(),
        })
    }

    /// Makes the certificate now if it must, so that a failure is seen by whoever asked for it.
    pub fn certify(&self) -> Result<(), String> {
        let address = self.app.network.address();
        let address = address.map_or(Ipv4Addr::LOCALHOST.into(), |at| at.ip());
        let config = locked(&self.certificate).config(address, clock::now());
        config.map(drop).map_err(|cause| cause.to_string())
    }

    /// Accepts until it is dropped. It returns only if it loses its port.
    pub async fn attend(
        self: Arc<Self>,
        mut listener: TcpListener,
        mut requests: mpsc::Receiver<Request>,
    ) -> std::io::Error {
        let mut complaints = Bucket::new(0.1, 1.0);
        loop {
            tokio::select! {
                // Those who are waiting come in before a switch closes their listener.
                biased;
                accepted = listener.accept() => match accepted {
                    Ok((stream, from)) => self.admit(stream, from),
                    Err(error) if is_the_clients(error.kind()) => {}
                    Err(error) => {
                        if complaints.take(Instant::now()) {
                            tracing::warn!("cannot accept a connection: {error}");
                        }
                        self.make_room();
                        sleep(PAUSE).await;
                    }
                },
                Some((lan, done)) = requests.recv() => {
                    let mut outcome = self.prepare(lan).await;
                    if outcome.is_ok() && lan != self.app.network.now().lan {
                        (listener, outcome) = match self.listen_anew(listener, lan) {
                            Ok(both) => both,
                            Err(error) => return error,
                        };
                    }
                    let _ = done.send(outcome);
                }
            }
        }
    }

    fn admit(self: &Arc<Self>, stream: TcpStream, from: SocketAddr) {
        let (app, address) = (&self.app, from.ip().to_canonical());
        let places = &app.limits.connections;
        // A little early, since the connection that makes way takes a moment to close.
        if places.taken() >= places.most() - (places.most() / 8).min(256) {
            self.make_room();
        }
        let holder = (!app.network.trusts(address)).then_some(address);
        let Some(place) = app.limits.connection(holder) else {
            return turn_away(stream);
        };
        // Without this a small message can wait tens of milliseconds for company.
        let _ = stream.set_nodelay(true);
        let listening = (!address.is_loopback()).then(|| app.network.listening.subscribe());
        let wire = Wire::new(stream, place, listening);
        tokio::spawn(connection::serve(self.clone(), wire, address));
    }

    /// Has the connection that was used longest ago close, once it has answered.
    fn make_room(&self) {
        self.crowding.notify_one();
        // With nobody waiting, that would be left for the next to come.
        std::pin::pin!(self.crowding.notified()).enable();
    }

    async fn prepare(self: &Arc<Self>, lan: bool) -> ApiResult<()> {
        let refuse = |message: String| Err(ApiError::new(ErrorCode::BadSettings, message));
        let Listening { bound, lan: is_on } = self.app.network.now();
        if let Some(flag) = self.app.network.fixed_by() {
            if lan == is_on && (lan || bound.ip().is_loopback()) {
                return Ok(());
            }
            let advice = if lan { "with --lan" } else { "without that" };
            return refuse(format!(
                "Ranka was started with {flag}, which fixes where it listens. Stop it, and start \
                 it again {advice}."
            ));
        }
        if !lan {
            return Ok(());
        }
        if network::addresses().is_empty() {
            return refuse("This computer is on no network. Join one, and try again.".into());
        }
        let door = self.clone();
        let certified = spawn_blocking(move || door.certify()).await?;
        certified.or_else(|cause| refuse(format!("Ranka cannot make a certificate: {cause}.")))
    }

    /// Linux has no two listeners on one port, so the old one goes first, and returns on a failure.
    fn listen_anew(
        &self,
        old: TcpListener,
        lan: bool,
    ) -> std::io::Result<(TcpListener, ApiResult<()>)> {
        let before = self.app.network.now().bound;
        let bound = SocketAddr::new(listen::usual_host(lan), before.port());
        drop(old);
        match listen::listen_at(bound) {
            Ok(listener) => {
                let listening = &self.app.network.listening;
                listening.send_replace(Listening { bound, lan });
                tracing::info!(lan, "the local network was switched");
                Ok((listener, Ok(())))
            }
            Err(cause) => {
                let message = format!("Ranka cannot listen on {bound}: {cause}.");
                let refusal = ApiError::new(ErrorCode::BadSettings, message);
                Ok((listen::listen_at(before)?, Err(refusal)))
            }
        }
    }
}

/// Whether accepting failed only because that one client has gone.
fn is_the_clients(kind: ErrorKind) -> bool {
    use ErrorKind::*;
    matches!(
        kind,
        ConnectionAborted | ConnectionRefused | ConnectionReset
    )
}

/// Says why, if that can be done without waiting, and hangs up.
fn turn_away(stream: TcpStream) {
    let body = r#"{"error":{"code":"too-many","message":"Ranka has too many connections."}}"#;
    let reply = format!(
        "HTTP/1.1 429 Too Many Requests\r\ncontent-type: application/json\r\nretry-after: 1\r\n\
         connection: close\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    if let Ok(mut stream) = stream.into_std() {
        let _ = stream.write_all(reply.as_bytes());
    }
}
