//! Finds a port.

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener},
};

use crate::StartError;

pub const DEFAULT_PORT: u16 = 7361;

/// Binds the port that is asked for, or else the first free one from the default.
pub fn bind(host: &str, port: Option<u16>) -> Result<TcpListener, StartError> {
    let Some(port) = port else {
        return bind_from(host, DEFAULT_PORT);
    };
    TcpListener::bind((host, port)).map_err(|cause| match cause.kind() {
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

    #[test]
    fn a_held_port_gives_way_to_another() {
        let held = TcpListener::bind("127.0.0.1:0").unwrap();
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
