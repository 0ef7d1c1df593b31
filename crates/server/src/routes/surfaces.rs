//! Boards to choose from: built-in shapes, and models from uploaded files.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    body::HttpBody,
    extract::{Path, Query, Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::{
    OpenedModel, is_mesh,
    wire::{BoardInfo, ErrorCode, ModelReply, OpenedFile, Shapes},
};
use serde::Deserialize;
use tokio::{task::spawn_blocking, time::timeout};

use super::{
    body,
    library::{self, Upload},
};
use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::Caller,
};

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

/// Takes a record or a model, whichever the content is.
pub(super) async fn open_file(
    State(app): State<Arc<App>>,
    Query(Upload { name }): Query<Upload>,
    caller: Caller,
    request: Request,
) -> ApiResult<Response> {
    let limit = OpenedModel::MAX_FILE_BYTES;
    body::check_length(&request, limit)?;
    let announced = request.body().size_hint().upper();
    let space = app
        .models
        .reserve(announced.map_or(limit, |bytes| bytes as usize))?;
    let arrived = timeout(UPLOAD_PATIENCE, body::read(request, limit)).await;
    let late = |_| ApiError::new(ErrorCode::BadRequest, "The file took too long to arrive.");
    let file = arrived.map_err(late)??;
    let (is_model, file) = spawn_blocking(move || (is_mesh(&file), file)).await?;
    let (owner, cookie) = caller.owner_or_new_guest(&app.key);
    let opened = if is_model {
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
