//! Where other devices find this server.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;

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

pub struct Network {
    pub bound: SocketAddr,
    /// Whether HTTPS is served too.
    pub lan: bool,
}

impl Network {
    /// Looked up each time, since a laptop moves from one network to another.
    pub fn address(&self) -> Option<SocketAddr> {
        let ip = match self.bound.ip() {
            ip if ip.is_unspecified() => *addresses().first()?,
            ip => (self.lan || !ip.is_loopback()).then_some(ip)?,
        };
        Some(SocketAddr::new(ip, self.bound.port()))
    }

    /// The host and port to give to others. A request from the network shows one that works.
    pub fn authority(&self, host_header: &str) -> Option<String> {
        let is_remote = |authority: &Authority| {
            let name = authority.host().trim_matches(['[', ']']);
            let is_local = |ip: IpAddr| ip.is_loopback() || ip.is_unspecified();
            !name.eq_ignore_ascii_case("localhost") && !name.parse().is_ok_and(is_local)
        };
        let used = host_header.parse().ok().filter(is_remote);
        let used = used.filter(|_| !self.bound.ip().is_loopback());
        used.map(|authority| authority.to_string())
            .or_else(|| self.address().map(|address| address.to_string()))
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
        let authority = |bound: &str, lan, host| {
            let bound = bound.parse().unwrap();
            Network { bound, lan }.authority(host)
        };
        assert_eq!(authority("127.0.0.1:80", false, "club.example"), None);
        let bound = "192.0.2.7:7361";
        assert_eq!(authority(bound, false, "localhost:7361").unwrap(), bound);
        let name = "club.example:7361";
        assert_eq!(authority("0.0.0.0:7361", true, name).unwrap(), name);
    }
}
