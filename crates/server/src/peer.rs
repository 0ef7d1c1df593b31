//! Where a request comes from. That decides what it is counted against, and never what it may do.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};

use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::Caller,
    limits,
    network::{Network, host_header},
};

#[derive(Clone, Debug)]
pub struct Peer {
    /// The client's, also when it came through a trusted proxy.
    pub address: IpAddr,
    /// Whether it came by an HTTPS public address, so that its cookies are to be marked Secure.
    pub secure: bool,
}

impl Peer {
    pub fn of(connected: IpAddr, headers: &HeaderMap, network: &Network) -> Peer {
        // Each proxy adds whom it heard from at the end. What comes before is that one's own word.
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let (mut address, mut is_forwarded) = (connected, false);
        while network.trusts(address)
            && let Some(hop) = hops.next().and_then(read_hop)
        {
            (address, is_forwarded) = (hop, true);
        }
        let public = network.public.as_ref().filter(|public| public.is_https());
        let secure = public.is_some_and(|public| {
            let origin = headers.get(header::ORIGIN);
            is_forwarded
                || public.is_host(host_header(headers))
                || origin.is_some_and(|origin| public.is_origin(origin.as_bytes()))
        });
        Peer { address, secure }
    }
}

/// Some proxies write the port too.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse().map(|socket: SocketAddr| socket.ip());
    Some(hop.parse().or_else(|_| with_port()).ok()?.to_canonical())
}

impl<S: Sync> FromRequestParts<S> for Peer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> ApiResult<Peer> {
        let peer = parts.extensions.get().cloned();
        peer.ok_or_else(ApiError::own_fault)
    }
}

/// Who asks for heavy work, or sends a file.
pub struct Asker {
    pub peer: Peer,
    /// Whose share of a queue it takes: an owner's, or else that of its address.
    pub line: String,
    pub is_host: bool,
}

impl FromRequestParts<Arc<App>> for Asker {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<Asker> {
        let peer = Peer::from_request_parts(parts, app).await?;
        let caller = Caller::identify(&parts.headers, &app.people);
        let address = || limits::subscriber(peer.address).to_string();
        Ok(Asker {
            line: caller.person().map_or_else(address, Into::into),
            is_host: caller.is_host(),
            peer,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(public: Option<&str>, connected: &str, forwarded: &[&str]) -> String {
        let network = Network::for_test("127.0.0.1:80", None, public);
        let mut headers = HeaderMap::new();
        for line in forwarded {
            headers.append("x-forwarded-for", line.parse().unwrap());
        }
        let peer = Peer::of(connected.parse().unwrap(), &headers, &network);
        peer.address.to_string()
    }

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_for_the_hop_that_it_added() {
        let public = Some("https://go.example");
        for (connected, forwarded, expected) in [
            ("127.0.0.1", &["203.0.113.7"][..], "203.0.113.7"),
            ("::1", &["198.51.100.1, 203.0.113.7"], "203.0.113.7"),
            ("127.0.0.1", &["198.51.100.1", "203.0.113.7"], "203.0.113.7"),
            ("127.0.0.1", &["203.0.113.7, 192.0.2.130"], "203.0.113.7"),
            ("192.0.2.130", &["[2001:db8::7]:5000"], "2001:db8::7"),
            ("127.0.0.1", &["203.0.113.7, unknown"], "127.0.0.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("198.51.100.1", &["203.0.113.7"], "198.51.100.1"),
        ] {
            assert_eq!(client(public, connected, forwarded), expected);
        }
        assert_eq!(client(None, "127.0.0.1", &["203.0.113.7"]), "127.0.0.1");
    }
}
