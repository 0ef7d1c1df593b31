//! The server itself: whether it is well, and how it is reached.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::{get, put},
};
use ranka_game::wire::NetworkSwitch;
use serde_json::{Value, json};

use super::{body::JsonBody, links};
use crate::{App, error::ApiResult, identity::Caller, metrics};

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/health", get(health))
        .route("/api/links", get(links::links))
        .route("/api/network", put(switch_network))
        .route("/metrics", get(metrics))
}

async fn health(State(app): State<Arc<App>>) -> ApiResult<Json<Value>> {
    app.store.ping().await?;
    Ok(Json(
        json!({ "instance": app.key.instance(), "version": env!("CARGO_PKG_VERSION") }),
    ))
}

async fn switch_network(
    State(app): State<Arc<App>>,
    caller: Caller,
    JsonBody(NetworkSwitch { lan }): JsonBody<NetworkSwitch>,
) -> ApiResult<StatusCode> {
    caller.require_host()?;
    app.switch.turn(lan).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn metrics(State(app): State<Arc<App>>, caller: Caller) -> ApiResult<impl IntoResponse> {
    caller.require_host()?;
    let kind = "text/plain; version=0.0.4; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], metrics::report(&app).await))
}
