//! Boards to choose from: built-in shapes, and models from uploaded files.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, Query, Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::{
    OpenedModel,
    wire::{BoardInfo, ModelReply, OpenedFile, Shapes},
};
use ranka_service::arriving::Content;
use serde::Deserialize;

use super::{body, library::Upload};
use crate::{App, error::ApiResult, identity::Caller, imports::Shelf, limits::stated, peer::Asker};

pub(super) async fn shapes() -> Json<Shapes> {
    Json(ranka_game::shapes())
}

pub(super) async fn board(
    State(app): State<Arc<App>>,
    Path(name): Path<String>,
    asker: Asker,
) -> ApiResult<Json<BoardInfo>> {
    let build = move || ranka_game::board_info(&name);
    Ok(Json(app.views.run(&asker.line, build).await??))
}

/// Takes a record, a model or a picture, whichever the content is.
pub(super) async fn open_file(
    State(app): State<Arc<App>>,
    Query(Upload { name }): Query<Upload>,
    caller: Caller,
    asker: Asker,
    request: Request,
) -> ApiResult<Response> {
    let within = (OpenedModel::MAX_FILE_BYTES, stated::FILE_PATIENCE);
    let (ticket, file) = body::upload(&app, &asker, &app.files, request, within).await?;
    let content = ticket.run(move || Content::of(name, file)).await??;
    let (shelf, cookie) = Shelf::to_fill(&app, &caller, &asker);
    let owner = &shelf.owners[0];
    let opened = match content {
        Content::Picture(file) => OpenedFile::Picture {
            id: app.pictures.hold(owner, file)?,
        },
        Content::Model(name, file) => {
            let ticket = app.models.queue.join(&asker.line, file.len())?;
            let id = app.models.add(owner, name, file, ticket);
            OpenedFile::Model { id }
        }
        Content::Record(record) => OpenedFile::Record(shelf.open(*record).await?),
        Content::Collection => OpenedFile::Collection,
    };
    let status = match &opened {
        OpenedFile::Collection => StatusCode::OK,
        OpenedFile::Record(record)
            if record
                .known
                .as_ref()
                .is_some_and(|known| known.id == record.id) =>
        {
            StatusCode::OK
        }
        _ => StatusCode::CREATED,
    };
    Ok((status, cookie, Json(opened)).into_response())
}

#[derive(Deserialize)]
pub(super) struct Size {
    points: Option<usize>,
}

pub(super) async fn model(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Query(Size { points }): Query<Size>,
    caller: Caller,
) -> ApiResult<Response> {
    let owners: Vec<_> = caller.owners().collect();
    let reply = app.models.preview(&owners, &id, points).await?;
    let status = match reply {
        ModelReply::Working { .. } => StatusCode::ACCEPTED,
        ModelReply::Ready { .. } => StatusCode::OK,
    };
    Ok((status, Json(reply)).into_response())
}
