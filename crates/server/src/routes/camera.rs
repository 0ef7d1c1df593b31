//! Reading pictures, and recording games from a camera.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, Query, Request, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use ranka_game::{
    Document, MAX_PICTURE_BYTES, Refusal, ScanQuery,
    wire::{Committed, CorrectionRequest, FrameReply, NewRecording, Scan},
};
use ranka_service::arriving::media_type;

use super::{
    InRoom,
    body::{self, JsonBody},
};
use crate::{
    App, cameras,
    clock::occasion,
    error::ApiResult,
    identity::Caller,
    limits::stated,
    peer::{Asker, Peer},
};

pub(super) async fn scan(
    State(app): State<Arc<App>>,
    Query(query): Query<ScanQuery>,
    asker: Asker,
    request: Request,
) -> ApiResult<Json<Scan>> {
    let within = (MAX_PICTURE_BYTES, stated::PICTURE_PATIENCE);
    let (ticket, file) = body::upload(&app, &asker, &app.scans, request, within).await?;
    Ok(Json(
        ticket
            .run(move || ranka_game::scan(&file, &query))
            .await??,
    ))
}

pub(super) async fn picture(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    caller: Caller,
) -> ApiResult<Response> {
    let owners: Vec<_> = caller.owners().collect();
    let bytes = app.pictures.find(&owners, &id);
    let bytes = bytes.ok_or_else(|| Refusal::forgotten("picture"))?;
    Ok(([(header::CONTENT_TYPE, media_type(&bytes))], bytes).into_response())
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    caller: Caller,
    peer: Peer,
    JsonBody(request): JsonBody<NewRecording>,
) -> ApiResult<Response> {
    let (document, first) = Document::record(&request, occasion())?;
    let (owner, cookie) = caller.owner_or_new_guest();
    app.limits.admit_game(&app.store, &peer, &owner).await?;
    let created = app.rooms.create(&owner, &document, &first).await?;
    Ok((StatusCode::CREATED, cookie, Json(created)).into_response())
}

pub(super) async fn frame(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(query): Query<ScanQuery>,
    caller: Caller,
    request: Request,
) -> ApiResult<Json<FrameReply>> {
    caller.require_owner(&room)?;
    let (ticket, frame) = body::frame(&app, &room.owner, request).await?;
    Ok(Json(app.cameras.look(room, ticket, frame, query).await?))
}

pub(super) async fn correct(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(request): JsonBody<CorrectionRequest>,
) -> ApiResult<Json<Committed>> {
    caller.require_owner(&room)?;
    let ticket = app.frames.join(&room.owner, 0)?;
    Ok(Json(Committed {
        seq: cameras::correct(room, ticket, request).await?,
    }))
}
