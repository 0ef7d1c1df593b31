//! Finds a port.

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
};

use tokio::net::{TcpListener, TcpSocket};

use crate::{StartError, limits::stated};

pub const DEFAULT_PORT: u16 = 7361;

/// Where to listen when `--host` does not say.
pub fn usual_host(lan: bool) -> IpAddr {
    match lan {
        true => Ipv4Addr::UNSPECIFIED.into(),
        false => Ipv4Addr::LOCALHOST.into(),
    }
}

/// Raises the limit on open files as far as is of use, and says how many connections fit in it.
pub fn room_for_connections() -> usize {
    let wanted = stated::CONNECTIONS + stated::SPARE_FILES;
    let files = rlimit::increase_nofile_limit(wanted as u64).unwrap_or_else(|error| {
        tracing::warn!("cannot raise the limit on open files: {error}");
        wanted as u64
    });
    let files = files.min(wanted as u64) as usize;
    files - stated::SPARE_FILES.min(files / 2)
}

pub fn listen_at(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // So that old connections do not hold the port. On Windows it would let two servers share one.
    socket.set_reuseaddr(!cfg!(windows))?;
    socket.bind(address)?;
    socket.listen(stated::BACKLOG)
}

fn listen_at_first(host: &str, port: u16) -> io::Result<TcpListener> {
    let mut last = Err(ErrorKind::AddrNotAvailable.into());
    for address in (host, port).to_socket_addrs()? {
        last = last.or_else(|_| listen_at(address));
    }
    last
}

/// Binds the port that is asked for, or else the first free one from the default.
pub fn bind(host: &str, port: Option<u16>) -> Result<TcpListener, StartError> {
    let Some(port) = port else {
        return bind_from(host, DEFAULT_PORT);
    };
    listen_at_first(host, port).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => StartError::PortInUse(port),
        _ => StartError::Listen {
            host: host.to_owned(),
            port,
            cause,
        },
    })
}

fn bind_from(host: &str, first: u16) -> Result<TcpListener, StartError> {
    let unavailable = |result: &Result<_, _>| match result {
        Err(StartError::PortInUse(_)) => true,
        // Windows reserves ranges of ports, and reports them so.
        Err(StartError::Listen { cause, .. }) => cause.kind() == ErrorKind::PermissionDenied,
        _ => false,
    };
    let mut attempts = (first..=first.saturating_add(999)).map(|port| bind(host, Some(port)));
    attempts
        .find(|result| !unavailable(result))
        .unwrap_or_else(|| bind(host, Some(0)))
}

/// The address at which this machine reaches a bound socket.
pub fn address(mut bound: SocketAddr) -> String {
    match bound.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => bound.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(ip) if ip.is_unspecified() => bound.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{bound}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_held_port_gives_way_to_another() {
        let held = bind("127.0.0.1", Some(0)).unwrap();
        let port = held.local_addr().unwrap().port();
        let found = bind_from("127.0.0.1", port).unwrap();
        assert_ne!(found.local_addr().unwrap().port(), port);
    }

    #[test]
    fn listening_everywhere_is_reached_on_loopback() {
        assert_eq!(
            address("0.0.0.0:80".parse().unwrap()),
            "http://127.0.0.1:80"
        );
        assert_eq!(address("[::]:80".parse().unwrap()), "http://[::1]:80");
    }
}
