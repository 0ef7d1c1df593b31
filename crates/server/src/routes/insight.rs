//! Ways of seeing a position. None of them changes anything.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
};
use ranka_game::{
    Lens, Refusal, Scene,
    wire::{Estimate, Hint, Overlays, Preview, Trial, TrialView},
};
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::{InRoom, body::JsonBody};
use crate::{App, adviser, engine::Cancel, error::ApiResult, room::Room};

#[derive(Deserialize)]
pub(super) struct AtNode {
    node: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct AtPoint {
    node: Option<u32>,
    at: String,
}

async fn look<T: Send + 'static>(
    room: &Room,
    node: Option<u32>,
    see: impl FnOnce(&mut Lens, &Scene) -> Result<T, Refusal> + Send + 'static,
) -> ApiResult<Json<T>> {
    let (mut lens, document) = (room.lens.clone().lock_owned().await, room.document());
    let seen = spawn_blocking(move || see(&mut lens, &document.scene(node)?));
    Ok(Json(seen.await??))
}

async fn ask<T: Send + 'static>(
    app: &App,
    room: &Room,
    node: Option<u32>,
    advise: fn(&Scene, &Cancel) -> T,
) -> ApiResult<Json<T>> {
    let document = room.document();
    let job = move |cancel: &Cancel| document.scene(node).map(|scene| advise(&scene, cancel));
    Ok(Json(app.adviser.run(job).await??))
}

pub(super) async fn overlays(
    InRoom(room): InRoom,
    Query(query): Query<AtNode>,
) -> ApiResult<Json<Overlays>> {
    look(&room, query.node, |lens, scene| Ok(lens.overlays(scene))).await
}

pub(super) async fn preview(
    InRoom(room): InRoom,
    Query(AtPoint { node, at }): Query<AtPoint>,
) -> ApiResult<Json<Preview>> {
    look(&room, node, move |lens, scene| lens.preview(scene, &at)).await
}

pub(super) async fn estimate(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(query): Query<AtNode>,
) -> ApiResult<Json<Estimate>> {
    ask(&app, &room, query.node, adviser::estimate).await
}

pub(super) async fn hint(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(query): Query<AtNode>,
) -> ApiResult<Json<Hint>> {
    ask(&app, &room, query.node, adviser::hint).await
}

pub(super) async fn trial(JsonBody(trial): JsonBody<Trial>) -> ApiResult<Json<TrialView>> {
    Ok(Json(
        spawn_blocking(move || ranka_game::try_out(&trial)).await??,
    ))
}
