//! The server itself: whether it is well, and how it is reached.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use ranka_game::wire::{Engines, Health, NetworkSwitch};

use super::body::JsonBody;
use crate::{App, error::ApiResult, identity::Caller, metrics};

pub(super) async fn health(State(app): State<Arc<App>>) -> ApiResult<Json<Health>> {
    app.store.ping().await?;
    Ok(Json(Health {
        instance: app.key.instance(),
        version: env!("CARGO_PKG_VERSION").into(),
    }))
}

pub(super) async fn engines(State(app): State<Arc<App>>, caller: Caller) -> Json<Engines> {
    Json(Engines {
        engines: app.engine.outsiders.list(caller.is_host()),
    })
}

pub(super) async fn switch_network(
    State(app): State<Arc<App>>,
    caller: Caller,
    JsonBody(NetworkSwitch { lan }): JsonBody<NetworkSwitch>,
) -> ApiResult<StatusCode> {
    caller.require_host()?;
    app.switch.turn(lan).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn metrics(
    State(app): State<Arc<App>>,
    caller: Caller,
) -> ApiResult<impl IntoResponse> {
    caller.require_host()?;
    let kind = "text/plain; version=0.0.4; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], metrics::report(&app).await))
}
