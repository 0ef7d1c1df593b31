//! Requests for analysis and reviews.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::wire::{Analysis, Judgement, Review, ReviewRequest};
use ranka_service::reviewing::{self, checked_visits};
use serde::Deserialize;

use super::{body::JsonBody, insight::Aided, library::add_record};
use crate::{
    App, error::ApiResult, identity::Caller, outside::Outsider, peer::Asker, reviews::Bench,
};

/// Twice what the notes on the longest review take.
const NOTES_BYTES: usize = 1 << 20;

type ReviewBody = JsonBody<ReviewRequest, NOTES_BYTES>;

#[derive(Deserialize)]
pub(super) struct Depth {
    node: Option<u32>,
    visits: Option<u32>,
    engine: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Attempt {
    node: u32,
    at: Option<String>,
    against: Option<String>,
    engine: Option<String>,
}

fn outsider(app: &App, asker: &Asker, name: Option<&str>) -> ApiResult<Option<Outsider>> {
    let find = |name| app.engine.outsiders.find(name, asker.is_host);
    name.map(find).transpose()
}

pub(super) async fn analysis(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    Query(query): Query<Depth>,
) -> ApiResult<Json<Analysis>> {
    let outsider = outsider(&app, &asker, query.engine.as_deref())?;
    let (document, visits) = (room.document(), checked_visits(query.visits)?);
    let job = move |bench: &Bench| {
        let scene = document.scene(query.node)?;
        let opinion = bench.deepen(&scene.game, visits)?;
        Ok(Json(ranka_review::analysis(&scene, &opinion)))
    };
    app.reviews.run(&asker.line, outsider, job).await
}

pub(super) async fn judgement(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    Query(query): Query<Attempt>,
) -> ApiResult<Json<Judgement>> {
    let outsider = outsider(&app, &asker, query.engine.as_deref())?;
    let document = room.document();
    let job = move |bench: &Bench| {
        let case = (query.node, query.at.as_deref(), query.against.as_deref());
        let judged = reviewing::judge(&document, case, bench.analyser().as_mut(), bench.stop);
        Ok(Json(judged?))
    };
    app.reviews.run(&asker.line, outsider, job).await
}

pub(super) async fn advance(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    JsonBody(request): ReviewBody,
) -> ApiResult<Json<Review>> {
    let (document, visits) = (room.document(), checked_visits(request.visits)?);
    if request.visits.is_none() {
        // With nothing to search, it need not wait behind those that have.
        let show = move || reviewing::show(&document, &request);
        return Ok(Json(app.views.run(&asker.line, show).await??));
    }
    let (engine, notes) = (request.engine, request.notes.unwrap_or_default());
    let outsider = outsider(&app, &asker, engine.as_deref())?;
    let job = move |bench: &Bench| {
        let record = (&*document.to_record()?, document.seq());
        let review = bench.advance(record, engine.as_deref(), &notes, visits);
        review.map(Json)
    };
    app.reviews.run(&asker.line, outsider, job).await
}

pub(super) async fn save(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    caller: Caller,
    asker: Asker,
    JsonBody(request): ReviewBody,
) -> ApiResult<Response> {
    let document = room.document();
    let write = move || reviewing::annotated(&document, &request);
    let record = app.files.run(&asker.line, write).await??;
    let (owner, cookie) = caller.owner_or_new_guest();
    let opened = add_record(&app, &asker.peer, &owner, record).await?;
    Ok((StatusCode::CREATED, cookie, Json(opened)).into_response())
}
