//! Making, copying, editing and presenting a record.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use ranka_game::{
    Command, Document, Event, Refusal,
    editor::Actor,
    wire::{
        Committed, EditRequest, Edited, MadeRecord, NewRecord, Pointing, PresentingRequest,
        TurnView,
    },
};
use serde::Deserialize;

use super::{InRoom, body::JsonBody};
use crate::{
    App,
    error::ApiResult,
    identity::Caller,
    limits::{Rate, stated},
    peer::Asker,
    room::Room,
};

/// Enough to paste a record of 100,000 plain moves.
const EDIT_BYTES: usize = 2 << 20;

#[derive(Deserialize)]
pub(super) struct At {
    node: Option<u32>,
}

fn actor(caller: &Caller, room: &Room) -> ApiResult<Actor> {
    Ok(Actor {
        owner: caller.known_rights(room)?.owner,
        ids: caller.owners().map(str::to_owned).collect(),
        person: None,
    })
}

async fn add(
    app: &App,
    (caller, asker): (Caller, Asker),
    make: impl FnOnce() -> Result<(Document, Event, u32), Refusal> + Send + 'static,
) -> ApiResult<Response> {
    let (owner, cookie) = caller.owner_or_new_guest();
    app.limits
        .admit_game(&app.store, &asker.peer, &owner)
        .await?;
    let (document, first, node) = app.files.run(&asker.line, make).await??;
    if !asker.is_host {
        // A copy fills the store as an upload does.
        let bytes = document.file().map_or(0, <[u8]>::len);
        app.limits.afford(&asker.peer, Rate::UploadedBytes, bytes)?;
        app.limits.spend(&asker.peer, Rate::UploadedBytes, bytes);
    }
    let id = app.rooms.create(&owner, &document, &first).await?.id;
    Ok((StatusCode::CREATED, cookie, Json(MadeRecord { id, node })).into_response())
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    who: (Caller, Asker),
    JsonBody(request): JsonBody<NewRecord, { stated::BOARD_JSON_BYTES }>,
) -> ApiResult<Response> {
    let make = move || Document::new_record(&request).map(|(record, first)| (record, first, 0));
    add(&app, who, make).await
}

pub(super) async fn copy(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(At { node }): Query<At>,
    who: (Caller, Asker),
) -> ApiResult<Response> {
    let (document, seats) = (room.document(), who.0.rights(&room).seats);
    add(&app, who, move || document.copy(node.unwrap_or(0), seats)).await
}

pub(super) async fn edit(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    (caller, asker): (Caller, Asker),
    JsonBody(request): JsonBody<EditRequest, EDIT_BYTES>,
) -> ApiResult<Json<Edited>> {
    let command = Command::Edit(actor(&caller, &room)?, request);
    // Without a socket, each of a run of edits would load the record again.
    room.stay();
    let line = (&app.views, &*asker.line);
    let seq = room.clone().submit_in(line, command).await?;
    Ok(Json(room.document().edited(seq)))
}

pub(super) async fn turn(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(At { node }): Query<At>,
    asker: Asker,
) -> ApiResult<Json<TurnView>> {
    let document = room.document();
    let look = move || document.scene(node).map(|scene| scene.turn());
    Ok(Json(app.views.run(&asker.line, look).await??))
}

pub(super) async fn variation(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(At { node }): Query<At>,
    asker: Asker,
) -> ApiResult<Response> {
    let document = room.document();
    let write = move || document.variation(node.unwrap_or(0));
    let sgf = app.views.run(&asker.line, write).await??;
    Ok(([(header::CONTENT_TYPE, "application/x-go-sgf")], sgf).into_response())
}

pub(super) async fn original(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    asker: Asker,
) -> ApiResult<Response> {
    let document = room.document();
    let file = app
        .views
        .run(&asker.line, move || document.original().map(Vec::from));
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream"),
        (header::CONTENT_DISPOSITION, "attachment"),
    ];
    Ok((headers, file.await??).into_response())
}

pub(super) async fn present(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(request): JsonBody<PresentingRequest>,
) -> ApiResult<Json<Committed>> {
    let person = match request {
        PresentingRequest::Ask => Some(app.people.named(caller.person()).await?),
        _ => None,
    };
    let actor = Actor {
        person,
        ..actor(&caller, &room)?
    };
    let seq = room.submit(Command::Present(actor, request)).await?;
    Ok(Json(Committed { seq }))
}

pub(super) async fn point(
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(Pointing { node }): JsonBody<Pointing>,
) -> ApiResult<StatusCode> {
    room.document()
        .check_pointing(&actor(&caller, &room)?, node)?;
    room.stay();
    room.point_at(node);
    Ok(StatusCode::NO_CONTENT)
}
