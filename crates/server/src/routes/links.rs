//! The addresses at which other devices reach a page.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::{HeaderMap, header},
};
use ranka_game::wire::{ErrorCode, Link, Links, Reach};
use serde::Deserialize;

use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::Caller,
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
    let host = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok());
    let authority = app.network.authority(host.unwrap_or_default());
    let link = |scheme: &str, key: &str| {
        let url = format!("{scheme}://{}{path}{key}", authority.as_ref()?);
        qr::drawing(&url).map(|qr| Link { url, qr })
    };
    let key = match (caller.is_host(), path.contains('?')) {
        (false, _) => String::new(),
        (true, false) => format!("?key={}", app.key.reveal()),
        (true, true) => format!("&key={}", app.key.reveal()),
    };
    Ok(Json(Links {
        reach: authority
            .as_ref()
            .map_or(Reach::Machine, |_| Reach::Network),
        can_switch: false,
        share: link("http", ""),
        camera: app.network.lan.then(|| link("https", &key)).flatten(),
    }))
}
