//! Boards to choose from: built-in shapes, and models from uploaded files.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{Path, Query, Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::{
    OpenedModel, is_mesh, is_picture,
    wire::{BoardInfo, ModelReply, OpenedFile, Shapes},
};
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::{
    body,
    library::{self, Upload},
};
use crate::{App, error::ApiResult, identity::Caller};

/// An upload that stalls must give its room back.
const UPLOAD_PATIENCE: Duration = Duration::from_secs(600);

pub(super) async fn shapes() -> Json<Shapes> {
    Json(ranka_game::shapes())
}

pub(super) async fn board(Path(name): Path<String>) -> ApiResult<Json<BoardInfo>> {
    Ok(Json(
        spawn_blocking(move || ranka_game::board_info(&name)).await??,
    ))
}

/// Takes a record, a model or a picture, whichever the content is.
pub(super) async fn open_file(
    State(app): State<Arc<App>>,
    Query(Upload { name }): Query<Upload>,
    caller: Caller,
    request: Request,
) -> ApiResult<Response> {
    let limit = OpenedModel::MAX_FILE_BYTES;
    let space = app.models.reserve(body::most_bytes(&request, limit)?)?;
    let file = body::read_within(request, limit, UPLOAD_PATIENCE).await?;
    let (is_model, file) = spawn_blocking(move || (is_mesh(&file), file)).await?;
    let (owner, cookie) = caller.owner_or_new_guest(&app.key);
    let opened = if is_picture(&file) {
        let id = app.pictures.hold(&owner, file)?;
        OpenedFile::Picture { id }
    } else if is_model {
        let id = app.models.add(&owner, name, file, space);
        OpenedFile::Model { id }
    } else {
        OpenedFile::Record(library::add_record(&app, &owner, name, file).await?)
    };
    Ok((StatusCode::CREATED, cookie, Json(opened)).into_response())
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
