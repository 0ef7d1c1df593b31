//! A TCP stream that keeps its place among the connections for as long as it lasts, also after it
//! has become a WebSocket, and that fails when it is no longer wanted.

use std::{
    io::{self, ErrorKind, IoSlice},
    net::IpAddr,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use futures_util::{
    FutureExt,
    future::{BoxFuture, Fuse, FusedFuture},
};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
    sync::watch,
    time::{Sleep, sleep},
};

use crate::{
    limits::{Place, stated},
    network::Listening,
};

/// Lets a host who turned the network off from a phone hear that it worked.
const LAST_WORD: Duration = Duration::from_millis(500);

pub struct Wire {
    pub stream: TcpStream,
    _place: Place<IpAddr>,
    /// For one from the network: ends when that is turned off.
    welcome: Option<Fuse<BoxFuture<'static, ()>>>,
    /// Runs while the other side takes nothing.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Wire {
    pub fn new(
        stream: TcpStream,
        place: Place<IpAddr>,
        listening: Option<watch::Receiver<Listening>>,
    ) -> Wire {
        let welcome = listening.map(|mut listening| async move {
            let _ = listening.wait_for(|now| now.bound.ip().is_loopback()).await;
            sleep(LAST_WORD).await;
        });
        Wire {
            stream,
            _place: place,
            welcome: welcome.map(|welcome| welcome.boxed().fuse()),
            stall: None,
        }
    }

    fn check_welcome(&mut self, context: &mut Context) -> io::Result<()> {
        let is_over = |welcome: &mut Fuse<_>| {
            FusedFuture::is_terminated(welcome) || welcome.poll_unpin(context).is_ready()
        };
        match self.welcome.as_mut().is_some_and(is_over) {
            true => Err(ErrorKind::ConnectionAborted.into()),
            false => Ok(()),
        }
    }
}

impl AsyncRead for Wire {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        self.check_welcome(context)?;
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Wire {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        pieces: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.check_welcome(context)?;
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, pieces);
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        let begin = || Box::pin(sleep(stated::STALL_PATIENCE));
        ready!(self.stall.get_or_insert_with(begin).poll_unpin(context));
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
