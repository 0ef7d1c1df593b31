//! Takes connections. With a certificate one port serves both HTTP and HTTPS, which differ in
//! their first byte.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use axum::{
    extract::connect_info::Connected,
    serve::{IncomingStream, Listener},
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    task::{JoinSet, spawn_blocking},
    time::timeout,
};
use tokio_rustls::TlsAcceptor;

use crate::{certificate::Certificate, clock};

const TLS_HANDSHAKE: u8 = 0x16;
/// For the first byte and the handshake together.
const PATIENCE: Duration = Duration::from_secs(30);

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

/// `http` or `https`.
#[derive(Clone, Copy, Debug)]
pub struct Scheme(pub &'static str);

type Arrival = (Box<dyn Stream>, Scheme);

pub struct Door {
    listener: TcpListener,
    certificate: Option<Arc<Mutex<Certificate>>>,
    /// Each in a task of its own, so that a slow one holds up nobody.
    greetings: JoinSet<Option<Arrival>>,
}

impl Door {
    pub fn new(listener: TcpListener, certificate: Option<Certificate>) -> Door {
        Door {
            listener,
            certificate: certificate.map(|certificate| Arc::new(Mutex::new(certificate))),
            greetings: JoinSet::new(),
        }
    }
}

impl Listener for Door {
    type Io = Box<dyn Stream>;
    type Addr = Scheme;

    async fn accept(&mut self) -> Arrival {
        loop {
            tokio::select! {
                (stream, _) = Listener::accept(&mut self.listener) => {
                    // Without this a small message can wait tens of milliseconds for company.
                    let _ = stream.set_nodelay(true);
                    let Some(certificate) = self.certificate.clone() else {
                        return (Box::new(stream), Scheme("http"));
                    };
                    let greeting = timeout(PATIENCE, greet(stream, certificate));
                    self.greetings.spawn(async { greeting.await.ok()? });
                }
                Some(greeted) = self.greetings.join_next() => {
                    if let Ok(Some(arrival)) = greeted {
                        return arrival;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<Scheme> {
        Ok(Scheme("http"))
    }
}

impl Connected<IncomingStream<'_, Door>> for Scheme {
    fn connect_info(stream: IncomingStream<'_, Door>) -> Scheme {
        *stream.remote_addr()
    }
}

/// A failed handshake is not logged: every browser makes one before its warning is accepted.
async fn greet(stream: TcpStream, certificate: Arc<Mutex<Certificate>>) -> Option<Arrival> {
    let mut first = [0];
    stream.peek(&mut first).await.ok()?;
    if first != [TLS_HANDSHAKE] {
        return Some((Box::new(stream), Scheme("http")));
    }
    let address = stream.local_addr().ok()?.ip();
    let config = spawn_blocking(move || {
        let mut certificate = certificate.lock().unwrap_or_else(PoisonError::into_inner);
        let config = certificate.config(address, clock::now());
        config.inspect_err(|error| tracing::error!("cannot make a certificate: {error}"))
    });
    let acceptor = TlsAcceptor::from(config.await.ok()?.ok()?);
    Some((
        Box::new(acceptor.accept(stream).await.ok()?),
        Scheme("https"),
    ))
}
