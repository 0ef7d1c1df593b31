//! The host's choice of networks. No request names an address or a path to read.

use std::{io::Write, sync::Arc};

use axum::{
    Json,
    extract::{FromRequestParts, Path, Query, Request, State},
    http::{StatusCode, request::Parts},
};
use ranka_game::wire::{ErrorCode, NetworkChoice, NeuralNetworks};
use serde::Deserialize;
use tokio::task::{block_in_place, spawn_blocking};

use super::body::{self, JsonBody};
use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::{Caller, HOST},
    limits::stated,
    neural::{Fault, MAX_BYTES, Offer, name_after},
};

type Shown = Json<NeuralNetworks>;

/// Refuses anyone else before a body is read.
pub(super) struct Host;

impl FromRequestParts<Arc<App>> for Host {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> ApiResult<Host> {
        Caller::identify(&parts.headers, &app.people).require_host()?;
        Ok(Host)
    }
}

#[derive(Deserialize)]
pub(super) struct Upload {
    #[serde(default)]
    name: String,
}

pub(super) async fn show(_: Host, State(app): State<Arc<App>>) -> ApiResult<Shown> {
    Ok(Json(spawn_blocking(move || app.neural.view()).await??))
}

pub(super) async fn upload(
    host: Host,
    app: State<Arc<App>>,
    Query(Upload { name }): Query<Upload>,
    request: Request,
) -> ApiResult<(StatusCode, Shown)> {
    let chosen = app.neural.chosen.clone();
    let mut draft = block_in_place(|| chosen.shelf.draft())?;
    let write = |piece: &[u8]| {
        let written = block_in_place(|| draft.write_all(piece));
        let path = draft.path().to_owned();
        Ok(written.map_err(|cause| Fault::File { path, cause })?)
    };
    body::pour(request, MAX_BYTES as usize, stated::NETWORK_PATIENCE, write).await?;
    let keep = move || {
        let added = (chosen.shelf).admit(draft.into_temp_path(), &name_after(&name))?;
        chosen.choose(&added.kept.name, added.network)
    };
    app.neural.queue.run(HOST, keep).await??;
    Ok((StatusCode::CREATED, show(host, app).await?))
}

pub(super) async fn choose(
    host: Host,
    app: State<Arc<App>>,
    JsonBody(NetworkChoice { in_use }): JsonBody<NetworkChoice>,
) -> ApiResult<Shown> {
    let chosen = app.neural.chosen.clone();
    let choose = move || chosen.choose(&in_use, chosen.shelf.load(&in_use, None)?);
    app.neural.queue.run(HOST, choose).await??;
    show(host, app).await
}

pub(super) async fn remove(
    host: Host,
    app: State<Arc<App>>,
    Path(name): Path<String>,
) -> ApiResult<Shown> {
    app.neural.cancel(&name);
    let chosen = app.neural.chosen.clone();
    let remove = move || chosen.shelf.remove(&name);
    app.neural.queue.run(HOST, remove).await??;
    show(host, app).await
}

fn offer(name: &str) -> ApiResult<&'static Offer> {
    let message = "No network of that name is offered.";
    Offer::named(name).ok_or_else(|| ApiError::new(ErrorCode::NotFound, message))
}

pub(super) async fn download(
    host: Host,
    app: State<Arc<App>>,
    Path(name): Path<String>,
) -> ApiResult<(StatusCode, Shown)> {
    app.neural.download(offer(&name)?)?;
    Ok((StatusCode::ACCEPTED, show(host, app).await?))
}

pub(super) async fn cancel(
    host: Host,
    app: State<Arc<App>>,
    Path(name): Path<String>,
) -> ApiResult<Shown> {
    app.neural.cancel(offer(&name)?.name);
    show(host, app).await
}
