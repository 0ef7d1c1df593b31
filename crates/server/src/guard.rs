//! What every request passes through: checks on the way in, and headers on the way out.

use std::{net::IpAddr, sync::Arc};

use axum::{
    body::to_bytes,
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use ranka_game::wire::ErrorCode;

use crate::{
    App,
    door::Scheme,
    error::{ApiError, ApiResult},
};

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; \
         object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (
        "permissions-policy",
        "camera=(self), screen-wake-lock=(self), microphone=(), geolocation=()",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The names that this server answers to. Any other may be a site that has pointed its own name
/// here, to pass for the same origin.
pub struct Hosts {
    name: String,
    loopback_only: bool,
}

impl Hosts {
    pub fn new(name: &str, bound: IpAddr) -> Hosts {
        Hosts {
            name: name.to_owned(),
            loopback_only: bound.is_loopback(),
        }
    }

    fn allow(&self, host: &str) -> bool {
        let Some(authority) = host
            .parse::<Authority>()
            .ok()
            .filter(|_| !host.contains('@'))
        else {
            return false;
        };
        let name = authority.host();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.loopback_only,
            Err(_) => ["localhost", &self.name]
                .iter()
                .any(|ours| ours.eq_ignore_ascii_case(name)),
        }
    }

    fn check(&self, Scheme(scheme): Scheme, headers: &HeaderMap) -> ApiResult<()> {
        let host = headers
            .get(header::HOST)
            .and_then(|host| host.to_str().ok());
        let Some(host) = host.filter(|host| self.allow(host)) else {
            let message = "Ranka does not answer to this name. Use the address that it printed.";
            return Err(ApiError::new(ErrorCode::ForeignHost, message));
        };
        // Browsers name the calling site on every WebSocket and every request that changes things.
        let ours = format!("{scheme}://{host}");
        let mut origins = headers.get_all(header::ORIGIN).iter();
        if origins.any(|origin| !origin.as_bytes().eq_ignore_ascii_case(ours.as_bytes())) {
            let message = "Ranka takes no requests from the pages of other sites.";
            return Err(ApiError::new(ErrorCode::ForeignOrigin, message));
        }
        Ok(())
    }
}

pub async fn guard(
    State(app): State<Arc<App>>,
    ConnectInfo(scheme): ConnectInfo<Scheme>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match app.hosts.check(scheme, request.headers()) {
        Ok(()) => with_json_error(next.run(request).await).await,
        Err(refused) => refused.into_response(),
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Gives the framework's own refusals, which are plain text, the shape of all our errors.
async fn with_json_error(response: Response) -> Response {
    let is_json = response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind == "application/json");
    if response.status().as_u16() < 400 || is_json {
        return response;
    }
    let (parts, body) = response.into_parts();
    let text = to_bytes(body, 4096).await.unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let error = match parts.status {
        StatusCode::METHOD_NOT_ALLOWED => ApiError::new(
            ErrorCode::MethodNotAllowed,
            "This address does not take that method.",
        ),
        status if status.is_client_error() => ApiError::new(ErrorCode::BadRequest, text),
        _ => ApiError::new(ErrorCode::Internal, text),
    };
    error.into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_loopback_only_loopback_names_are_ours() {
        let hosts = Hosts::new("127.0.0.1", [127, 0, 0, 1].into());
        for ours in ["127.0.0.1:7361", "LocalHost:9", "localhost", "[::1]:7361"] {
            assert!(hosts.allow(ours), "{ours}");
        }
        for other in [
            "",
            "a.example",
            "localhost.example",
            "a@localhost",
            "192.0.2.7:7361",
        ] {
            assert!(!hosts.allow(other), "{other}");
        }
    }

    #[test]
    fn on_a_network_addresses_and_the_given_name_are_ours_too() {
        let hosts = Hosts::new("club.example", [192, 0, 2, 7].into());
        assert!(hosts.allow("192.0.2.7:7361") && hosts.allow("club.example:7361"));
        assert!(!hosts.allow("other.example:7361"));
    }
}
