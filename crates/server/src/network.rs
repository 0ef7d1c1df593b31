//! Where other devices find this server, and the names that it answers to.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, header, uri::Authority};
use ranka_game::wire::{ErrorCode, Reach};
use tokio::sync::watch;

use crate::{
    Options, Proxy, PublicUrl,
    error::{ApiError, ApiResult},
};

/// How the interfaces of containers, virtual machines and tunnels are named. No phone is there.
const VIRTUAL: [&str; 14] = [
    "br-",
    "bridge",
    "docker",
    "lxc",
    "lxd",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "vmnet",
    "wg",
];

/// This machine's IPv4 addresses on networks, with the one that a phone most likely shares first.
pub fn addresses() -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|found| found.ip().is_ipv4() && !found.is_loopback());
    interfaces.sort_by_key(|found| unlikeliness(&found.name, found.ip(), found.is_oper_up()));
    interfaces.iter().map(|found| found.ip()).collect()
}

fn unlikeliness(name: &str, address: IpAddr, is_up: bool) -> impl Ord + use<> {
    let name = name.to_ascii_lowercase();
    let range = match address {
        IpAddr::V4(ip) if ip.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(ip) if ip.is_private() => 1,
        IpAddr::V4(ip) if !ip.is_link_local() => 2,
        _ => 3,
    };
    let is_virtual = VIRTUAL.iter().any(|start| name.starts_with(start));
    (!is_up, is_virtual, range)
}

pub fn host_header(headers: &HeaderMap) -> &str {
    let host = headers.get(header::HOST);
    host.and_then(|host| host.to_str().ok()).unwrap_or_default()
}

/// How the server listens just now.
#[derive(Clone, Copy)]
pub struct Listening {
    pub bound: SocketAddr,
    /// Whether HTTPS is served too.
    pub lan: bool,
}

pub struct Network {
    pub listening: watch::Sender<Listening>,
    pub public: Option<PublicUrl>,
    /// What was given to `--host`.
    host: Option<String>,
    proxies: Vec<Proxy>,
}

impl Network {
    pub fn new(bound: SocketAddr, options: &Options) -> Network {
        let lan = options.lan;
        Network {
            listening: watch::Sender::new(Listening { bound, lan }),
            public: options.public_url.clone(),
            host: options.host.clone(),
            proxies: options.trusted_proxies.clone(),
        }
    }

    pub fn now(&self) -> Listening {
        *self.listening.borrow()
    }

    /// The flag that keeps the local network from being switched while the server runs.
    pub fn fixed_by(&self) -> Option<&'static str> {
        let public = self.public.as_ref().map(|_| "--public-url");
        public.or(self.host.as_ref().map(|_| "--host"))
    }

    /// Whether this is a proxy whose word on its client is taken.
    pub fn trusts(&self, address: IpAddr) -> bool {
        self.public.is_some()
            && (address.is_loopback() || self.proxies.iter().any(|proxy| proxy.has(address)))
    }

    /// Looked up each time, since a laptop moves from one network to another.
    pub fn address(&self) -> Option<SocketAddr> {
        let Listening { bound, lan } = self.now();
        let ip = match bound.ip() {
            ip if ip.is_unspecified() => *addresses().first()?,
            ip => (lan || !ip.is_loopback()).then_some(ip)?,
        };
        Some(SocketAddr::new(ip, bound.port()))
    }

    /// The host and port to give to others. A request from the network shows one that works.
    pub fn authority(&self, host_header: &str) -> Option<String> {
        let is_remote = |authority: &Authority| !is_local(authority.host());
        let used = host_header.parse().ok().filter(is_remote);
        let is_public = |public: &PublicUrl| public.is_host(host_header);
        let used = used
            .filter(|_| !self.now().bound.ip().is_loopback() && !self.public.iter().any(is_public));
        used.map(|authority| authority.to_string())
            .or_else(|| self.address().map(|address| address.to_string()))
    }

    /// The origin to give to others, if there is one, and who can open it.
    pub fn shared(&self, host_header: &str) -> (Option<String>, Reach) {
        if let Some(public) = &self.public {
            let is_local = is_local(public.name());
            let reach = if is_local {
                Reach::Machine
            } else {
                Reach::Public
            };
            return (Some(public.to_string()), reach);
        }
        let origin = self.authority(host_header).map(|at| format!("http://{at}"));
        if origin.is_none() || self.now().bound.ip().is_loopback() {
            return (origin, Reach::Machine);
        }
        (origin, Reach::Network)
    }

    /// Refuses a request made under a foreign name, or by another site's page.
    pub fn check(&self, scheme: &str, headers: &HeaderMap) -> ApiResult<()> {
        let host = host_header(headers);
        if !self.answers_to(host) {
            let message = "Ranka does not answer to this name. Use the address that it printed, \
                           or start it with this one as its --public-url.";
            return Err(ApiError::new(ErrorCode::ForeignHost, message));
        }
        // A plain HTTP page under an HTTPS public name is anybody's who can reach the wire.
        let mut public = self.public.iter();
        let is_secured = public.any(|public| public.is_https() && public.is_host(host));
        let is_ours = |origin: &[u8]| {
            let scheme = if is_secured { "https" } else { scheme };
            origin.eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes())
                || self.public.iter().any(|public| public.is_origin(origin))
        };
        // Browsers name the calling site on every WebSocket and every request that changes things.
        let mut origins = headers.get_all(header::ORIGIN).iter();
        if origins.any(|origin| !is_ours(origin.as_bytes())) {
            let message = "Ranka takes no requests from the pages of other sites.";
            return Err(ApiError::new(ErrorCode::ForeignOrigin, message));
        }
        Ok(())
    }

    /// Any other name may be a site's that has pointed it here, to pass for the same origin.
    fn answers_to(&self, host: &str) -> bool {
        let authority = host.parse::<Authority>().ok();
        let Some(authority) = authority.filter(|_| !host.contains('@')) else {
            return false;
        };
        let name = authority.host();
        let public = self.public.as_ref().map(PublicUrl::name);
        let mut ours = [Some("localhost"), self.host.as_deref(), public].into_iter();
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        ours.any(|ours| ours.is_some_and(|ours| ours.eq_ignore_ascii_case(name)))
            || address.is_ok_and(|ip| ip.is_loopback() || !self.now().bound.ip().is_loopback())
    }
}

/// Whether a name leads each machine to itself.
fn is_local(name: &str) -> bool {
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    name.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
}

#[cfg(test)]
impl Network {
    /// With proxies at 192.0.2.128 and above.
    pub fn for_test(bound: &str, host: Option<&str>, public: Option<&str>) -> Network {
        Network {
            listening: watch::Sender::new(Listening {
                bound: bound.parse().unwrap(),
                lan: false,
            }),
            public: public.map(|url| url.parse().unwrap()),
            host: host.map(Into::into),
            proxies: vec!["192.0.2.128/25".parse().unwrap()],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_comes_before_tunnels_and_containers() {
        let likeliest_first = [
            ("wlan0", [192, 168, 1, 7], true),
            ("en0", [10, 0, 0, 7], true),
            ("eth1", [169, 254, 3, 7], true),
            ("vEthernet (WSL)", [192, 168, 80, 1], true),
            ("docker0", [172, 17, 0, 1], true),
            ("eth2", [192, 168, 2, 7], false),
        ];
        let ranks = likeliest_first.map(|(name, ip, up)| unlikeliness(name, ip.into(), up));
        assert!(ranks.is_sorted_by(|one, next| one < next));
    }

    #[test]
    fn others_are_given_an_address_only_where_they_can_be_served() {
        let shared = |bound, public, host| Network::for_test(bound, None, public).shared(host);
        let given = |origin: &str, reach| (Some(origin.to_owned()), reach);
        assert_eq!(
            shared("127.0.0.1:80", None, "club.example"),
            (None, Reach::Machine)
        );
        assert_eq!(
            shared("192.0.2.7:7361", None, "localhost:7361"),
            given("http://192.0.2.7:7361", Reach::Network)
        );
        assert_eq!(
            shared("0.0.0.0:7361", None, "club.example:7361"),
            given("http://club.example:7361", Reach::Network)
        );
        for (public, reach) in [
            ("https://go.example", Reach::Public),
            ("http://localhost:8080", Reach::Machine),
        ] {
            let found = shared("127.0.0.1:80", Some(public), "localhost");
            assert_eq!(found, given(public, reach));
        }
    }

    #[test]
    fn on_loopback_only_loopback_names_are_ours() {
        let network = Network::for_test("127.0.0.1:7361", None, None);
        for ours in ["127.0.0.1:7361", "LocalHost:9", "localhost", "[::1]:7361"] {
            assert!(network.answers_to(ours), "{ours}");
        }
        for other in [
            "",
            "a.example",
            "localhost.example",
            "a@localhost",
            "192.0.2.7:7361",
        ] {
            assert!(!network.answers_to(other), "{other}");
        }
    }

    #[test]
    fn on_a_network_addresses_and_the_given_name_are_ours_too() {
        let network = Network::for_test("192.0.2.7:7361", Some("club.example"), None);
        assert!(network.answers_to("192.0.2.7:7361") && network.answers_to("club.example:7361"));
        assert!(!network.answers_to("other.example:7361"));
    }
}
