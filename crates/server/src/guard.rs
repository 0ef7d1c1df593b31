//! What every request passes through: checks on the way in, and headers, a count and a line of the
//! log on the way out.

use std::{sync::Arc, time::Instant};

use axum::{
    Extension,
    body::to_bytes,
    extract::{MatchedPath, Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use ranka_game::wire::ErrorCode;

use crate::{
    App,
    door::Scheme,
    error::{ApiError, ApiResult},
    identity::Caller,
    limits::Rate,
    peer::Peer,
};

const HEADERS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    (
        "permissions-policy",
        "camera=(self), screen-wake-lock=(self), microphone=(), geolocation=()",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    // A private game's link that strays onto the web is still not to be listed.
    ("x-robots-tag", "noindex"),
    ("cache-control", "no-store"),
];

/// These are limited by seat, so that nothing else at a player's address can cost them a game.
const PLAY: [&str; 2] = ["/api/games/{id}/moves", "/api/games/{id}/actions"];

pub async fn guard(
    State(app): State<Arc<App>>,
    Extension(scheme): Extension<Scheme>,
    peer: Peer,
    request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    // Only the template is ever counted or logged: paths and queries hold secrets.
    let matched = request.extensions().get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("other", MatchedPath::as_str);
    let method = method_name(request.method());
    let passed = pass(&app, scheme, &peer, route, request, next).await;
    let mut response = passed.unwrap_or_else(IntoResponse::into_response);
    add_headers(response.headers_mut(), &peer);

    let (status, took) = (response.status().as_u16(), began.elapsed());
    app.requests.count(route, method, status, took);
    let (address, milliseconds) = (peer.address, took.as_micros() as f64 / 1e3);
    tracing::debug!(method, route, status, milliseconds, %address, "request");
    response
}

async fn pass(
    app: &Arc<App>,
    Scheme(scheme): Scheme,
    peer: &Peer,
    route: &str,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    app.network.check(scheme, request.headers())?;
    let caller = Caller::identify(request.headers(), &app.people);
    let is_play = request.method() == Method::POST && PLAY.contains(&route);
    if !is_play && !caller.is_host() {
        app.limits.admit(peer, Rate::Requests)?;
    }
    // A removed guest may still read, and so download their own games.
    let changes_things = !request.method().is_safe() && route != "/api/me/adopt";
    if changes_things
        && caller
            .person()
            .is_some_and(|person| app.people.is_removed(person))
    {
        app.limits.admit(peer, Rate::Requests)?;
        let message = "The host has removed you from this server.";
        return Err(ApiError::new(ErrorCode::Removed, message));
    }
    let response = next.run(request).await;
    // A move from someone with no seat is a request like any other.
    if is_play && matches!(response.status().as_u16(), 400..=404) {
        app.limits.admit(peer, Rate::Requests)?;
    }
    Ok(with_json_error(response).await)
}

/// A client may make up a method, and must not write in the log or the metrics by that.
fn method_name(method: &Method) -> &'static str {
    let mut known = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"].into_iter();
    known.find(|name| method == name).unwrap_or("other")
}

fn add_headers(headers: &mut HeaderMap, peer: &Peer) {
    for (name, value) in HEADERS {
        let entry = headers.entry(name);
        entry.or_insert(HeaderValue::from_static(value));
    }
    if peer.secure
        && let header::Entry::Occupied(mut cookies) = headers.entry(header::SET_COOKIE)
    {
        for cookie in cookies.iter_mut() {
            let line = cookie.to_str().unwrap_or_default();
            if !line.contains("; Secure")
                && let Ok(secured) = format!("{line}; Secure").parse()
            {
                *cookie = secured;
            }
        }
    }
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
