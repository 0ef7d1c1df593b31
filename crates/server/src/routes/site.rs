//! The server itself: whether it is well, and how it is reached.

use std::sync::Arc;

use axum::{Json, Router, extract::State, routing::get};
use serde_json::{Value, json};

use super::links;
use crate::{App, error::ApiResult};

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/health", get(health))
        .route("/api/links", get(links::links))
}

async fn health(State(app): State<Arc<App>>) -> ApiResult<Json<Value>> {
    app.store.ping().await?;
    Ok(Json(
        json!({ "instance": app.key.instance(), "version": env!("CARGO_PKG_VERSION") }),
    ))
}
