//! One connection, from its first byte until it closes or becomes a WebSocket. On the local
//! network one port serves both HTTP and HTTPS, which differ in that byte.

use std::{net::IpAddr, pin::pin, sync::Arc};

use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::Notify,
    task::spawn_blocking,
    time::timeout,
};
use tokio_rustls::TlsAcceptor;

use super::{Door, Wire};
use crate::{clock, limits::stated, locked, peer::Peer};

const TLS_HANDSHAKE: u8 = 0x16;

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

/// `http` or `https`. It is in every request's extensions.
#[derive(Clone, Copy, Debug)]
pub struct Scheme(pub &'static str);

pub async fn serve(door: Arc<Door>, wire: Wire, address: IpAddr) {
    let mut stopping = door.app.stopping();
    let mut stopped = pin!(async move { drop(stopping.wait_for(|&stopping| stopping).await) });
    // Boxed, so that an idle connection does not carry the room for a handshake.
    let greeting = Box::pin(timeout(stated::GREETING_PATIENCE, greet(&door, wire)));
    let greeted = tokio::select! {
        biased;
        greeted = greeting => greeted.ok().flatten(),
        () = door.crowding.notified() => None,
        () = &mut stopped => None,
    };
    let Some((stream, scheme)) = greeted else {
        return;
    };

    let used = Notify::new();
    let router = TowerToHyperService::new(door.router.clone());
    let service = service_fn(|mut request: Request<Incoming>| {
        used.notify_one();
        let peer = Peer::of(address, request.headers(), &door.app.network);
        request.extensions_mut().insert(peer);
        request.extensions_mut().insert(scheme);
        // The same holds for the room for a request.
        Box::pin(router.call(request))
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(stated::HEADER_PATIENCE)
        .max_buf_size(stated::BUFFER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    loop {
        tokio::select! {
            biased;
            // What goes wrong here is the client's doing, and no news.
            _ = &mut connection => return,
            // Going round takes it to the back of those who wait to make way.
            () = used.notified() => {}
            () = door.crowding.notified() => break,
            () = &mut stopped => break,
        }
    }
    connection.as_mut().graceful_shutdown();
    let _ = connection.await;
}

/// A failed handshake is not logged: every browser makes one before its warning is accepted.
async fn greet(door: &Arc<Door>, wire: Wire) -> Option<(Box<dyn Stream>, Scheme)> {
    let mut first = [0];
    wire.stream.peek(&mut first).await.ok()?;
    if first != [TLS_HANDSHAKE] || !door.app.network.now().lan {
        return Some((Box::new(wire), Scheme("http")));
    }
    let (door, address) = (door.clone(), wire.stream.local_addr().ok()?.ip());
    let config = spawn_blocking(move || {
        let config = locked(&door.certificate).config(address, clock::now());
        config.inspect_err(|error| tracing::error!("cannot make a certificate: {error}"))
    });
    let acceptor = TlsAcceptor::from(config.await.ok()?.ok()?);
    Some((Box::new(acceptor.accept(wire).await.ok()?), Scheme("https")))
}
