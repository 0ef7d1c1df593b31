//! Ways of seeing a position. None of them changes anything.

use std::sync::Arc;

use axum::{
    Json,
    extract::{FromRequestParts, Query, State},
    http::request::Parts,
};
use ranka_game::{
    Lens, Refusal, Scene,
    wire::{ErrorCode, Estimate, Hint, Overlays, Preview, Trial, TrialView},
};
use ranka_service::{Stop, advice};
use serde::Deserialize;

use super::{InRoom, body::JsonBody};
use crate::{
    App,
    engine::Cancel,
    error::{ApiError, ApiResult},
    identity::Caller,
    peer::Asker,
    room::Room,
};

/// The room of a game in which the caller may have help.
pub(super) struct Aided(pub Arc<Room>);

impl FromRequestParts<Arc<App>> for Aided {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<Aided> {
        let InRoom(room) = InRoom::from_request_parts(parts, app).await?;
        let seats = Caller::identify(&parts.headers, &app.people)
            .rights(&room)
            .seats;
        if room.document().are_aids_off(seats) {
            let message = "Hints and estimates are off for the players until this game is over.";
            return Err(ApiError::new(ErrorCode::AidsOff, message));
        }
        Ok(Aided(room))
    }
}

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
    app: &App,
    asker: Asker,
    room: &Room,
    node: Option<u32>,
    see: impl FnOnce(&mut Lens, &Scene) -> Result<T, Refusal> + Send + 'static,
) -> ApiResult<Json<T>> {
    let (lens, document) = (room.lens.clone(), room.document());
    // Locked only in its turn, or one watcher's long line would hold up all of a game's others.
    let job = move || see(&mut lens.blocking_lock(), &document.scene(node)?);
    Ok(Json(app.views.run(&asker.line, job).await??))
}

async fn ask<T: Send + 'static>(
    app: &App,
    asker: Asker,
    room: &Room,
    node: Option<u32>,
    advise: fn(&Scene, Stop) -> T,
) -> ApiResult<Json<T>> {
    let document = room.document();
    let job = move |cancel: &Cancel| {
        document
            .scene(node)
            .map(|scene| advise(&scene, &|| cancel.is_cancelled()))
    };
    Ok(Json(app.adviser.run(&asker.line, job).await??))
}

pub(super) async fn overlays(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    Query(query): Query<AtNode>,
) -> ApiResult<Json<Overlays>> {
    let see = |lens: &mut Lens, scene: &Scene| Ok(lens.overlays(scene));
    look(&app, asker, &room, query.node, see).await
}

pub(super) async fn preview(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    Query(AtPoint { node, at }): Query<AtPoint>,
) -> ApiResult<Json<Preview>> {
    let see = move |lens: &mut Lens, scene: &Scene| lens.preview(scene, &at);
    look(&app, asker, &room, node, see).await
}

pub(super) async fn estimate(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    Query(query): Query<AtNode>,
) -> ApiResult<Json<Estimate>> {
    ask(&app, asker, &room, query.node, advice::estimate).await
}

pub(super) async fn hint(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    Query(query): Query<AtNode>,
) -> ApiResult<Json<Hint>> {
    ask(&app, asker, &room, query.node, advice::hint).await
}

pub(super) async fn trial(
    State(app): State<Arc<App>>,
    asker: Asker,
    JsonBody(trial): JsonBody<Trial>,
) -> ApiResult<Json<TrialView>> {
    let job = move || ranka_game::try_out(&trial);
    Ok(Json(app.views.run(&asker.line, job).await??))
}
