//! The addresses at which other devices reach a page.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::HeaderMap,
};
use ranka_game::wire::{ErrorCode, Link, Links};
use serde::Deserialize;

use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::Caller,
    network::host_header,
    qr,
};

const MAX_PATH_BYTES: usize = 200;

#[derive(Deserialize)]
pub(super) struct Target {
    path: Option<String>,
}

pub(super) async fn links(
    State(app): State<Arc<App>>,
    Query(Target { path }): Query<Target>,
    caller: Caller,
    headers: HeaderMap,
) -> ApiResult<Json<Links>> {
    let path = path.as_deref().unwrap_or("/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-_?=&".contains(&byte);
    if !path.starts_with('/') || path.len() > MAX_PATH_BYTES || !path.bytes().all(is_plain) {
        let message = "The path must be one of Ranka's own, such as /games/ID.";
        return Err(ApiError::new(ErrorCode::BadRequest, message));
    }
    let key = match (caller.is_host(), path.contains('?')) {
        (false, _) => String::new(),
        (true, false) => format!("?key={}", app.key.reveal()),
        (true, true) => format!("&key={}", app.key.reveal()),
    };
    let link = |origin: Option<String>, key: &str| {
        let url = format!("{}{path}{key}", origin?);
        qr::drawing(&url).map(|qr| Link { url, qr })
    };
    let (network, host) = (&app.network, host_header(&headers));
    let secure = match &network.public {
        Some(public) if public.is_https() => Some(public.to_string()),
        // Those who come from afar are not told of the host's own network.
        Some(_) if !caller.is_host() => None,
        _ if network.now().lan => network.authority(host).map(|at| format!("https://{at}")),
        _ => None,
    };
    Ok(Json(Links {
        reach: network.shared(host).1,
        can_switch: caller.is_host() && network.fixed_by().is_none(),
        share: link(app.reach(&headers), ""),
        camera: link(secure, &key),
    }))
}
