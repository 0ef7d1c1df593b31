//! The address at which a proxy or a tunnel offers this server, and the proxies that are believed.

use std::{fmt, net::IpAddr, str::FromStr};

use ipnet::IpNet;
use url::Url;

/// An origin, written as browsers write it: such as `https://go.example.org`.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    origin: String,
    name: String,
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<PublicUrl, String> {
        let example = "write it like https://go.example.org";
        let url = Url::parse(text).map_err(|error| format!("{error}; {example}"))?;
        let ("http" | "https", Some(name)) = (url.scheme(), url.host_str()) else {
            return Err(format!("it must begin with http:// or https://; {example}"));
        };
        let origin = url.origin().ascii_serialization();
        if url.path() != "/" {
            return Err(format!(
                "Ranka cannot be served under a path; give it a name or a port of its own, such \
                 as {origin}"
            ));
        }
        if url.as_str() != format!("{origin}/") {
            return Err(format!(
                "it cannot have a user, a query or a fragment; write {origin}"
            ));
        }
        let name = name.to_owned();
        Ok(PublicUrl { origin, name })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.origin)
    }
}

impl PublicUrl {
    pub(crate) fn is_https(&self) -> bool {
        self.origin.starts_with("https:")
    }

    pub(crate) fn is_origin(&self, origin: &[u8]) -> bool {
        origin.eq_ignore_ascii_case(self.origin.as_bytes())
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Whether a Host header names this origin. Proxies add or drop its port.
    pub(crate) fn is_host(&self, host: &str) -> bool {
        let usual_port = if self.is_https() { ":443" } else { ":80" };
        let host = host.strip_suffix(usual_port).unwrap_or(host);
        let authority = self.origin.split_once("//").unwrap_or_default().1;
        host.eq_ignore_ascii_case(&self.name) || host.eq_ignore_ascii_case(authority)
    }
}

/// An address such as `10.0.0.5`, or a range such as `10.0.0.0/8`.
#[derive(Clone, Debug)]
pub struct Proxy(IpNet);

impl FromStr for Proxy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Proxy, Self::Err> {
        let range = text.parse().ok();
        let range = range.or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
        range
            .map(Proxy)
            .ok_or("write an address such as 10.0.0.5, or a range such as 10.0.0.0/8")
    }
}

impl Proxy {
    pub(crate) fn has(&self, address: IpAddr) -> bool {
        self.0.contains(&address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_an_origin_as_browsers_write_it() {
        let read = |text: &str| text.parse::<PublicUrl>().map(|url| url.to_string());
        for (given, origin) in [
            ("HTTPS://Go.Example.org:443/", "https://go.example.org"),
            ("http://[2001:db8::1]:8080", "http://[2001:db8::1]:8080"),
            ("https://bücher.example", "https://xn--bcher-kva.example"),
        ] {
            assert_eq!(read(given).unwrap(), origin);
        }
        for (given, cause) in [
            ("go.example.org", "write it like"),
            ("go.example.org:443", "must begin with"),
            ("https://example.org/go", "under a path"),
            ("https://me@example.org", "a user"),
            ("https://example.org/?a", "a query"),
        ] {
            assert!(read(given).unwrap_err().contains(cause), "{given}");
        }
    }
}
