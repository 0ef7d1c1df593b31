//! Requests for analysis and reviews.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::{
    Damaged, Document,
    wire::{Analysis, ErrorCode, Judgement, Review, ReviewRequest},
};
use ranka_review::{Case, Reviewer, USUAL_VISITS};
use serde::Deserialize;

use super::{body::JsonBody, insight::Aided, library::add_record};
use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::Caller,
    outside::Outsider,
    peer::Asker,
    reviews::{Bench, engine_failed},
};

/// For one position.
const MOST_VISITS: u32 = 4096;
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

fn checked(visits: Option<u32>) -> ApiResult<u32> {
    let visits = visits.unwrap_or(USUAL_VISITS);
    if (2..=MOST_VISITS).contains(&visits) {
        return Ok(visits);
    }
    let message = format!("A position gets from 2 to {MOST_VISITS} visits, not {visits}.");
    Err(ApiError::new(ErrorCode::BadRequest, message))
}

pub(super) async fn analysis(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    Query(query): Query<Depth>,
) -> ApiResult<Json<Analysis>> {
    let outsider = outsider(&app, &asker, query.engine.as_deref())?;
    let (document, visits) = (room.document(), checked(query.visits)?);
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
        let (record, place) = (document.to_record()?, (document.seq(), query.node));
        let case = Case::new(
            &record,
            place,
            query.at.as_deref(),
            query.against.as_deref(),
        )?;
        let judged = case.judge(bench.analyser().as_mut(), bench.stop);
        judged.map(Json).map_err(engine_failed)
    };
    app.reviews.run(&asker.line, outsider, job).await
}

pub(super) async fn advance(
    State(app): State<Arc<App>>,
    Aided(room): Aided,
    asker: Asker,
    JsonBody(request): ReviewBody,
) -> ApiResult<Json<Review>> {
    let (document, visits) = (room.document(), checked(request.visits)?);
    let (engine, notes) = (request.engine, request.notes.unwrap_or_default());
    if request.visits.is_none() {
        // With nothing to search, it need not wait behind those that have.
        let show = move || -> Result<_, Damaged> {
            let reviewer = Reviewer::to_show(&*document.to_record()?, engine.as_deref(), &notes);
            Ok(Json(reviewer.report(document.seq(), visits)))
        };
        return Ok(app.views.run(&asker.line, show).await??);
    }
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
    let write = move || -> ApiResult<_> {
        let (record, notes) = (document.to_record()?, request.notes.unwrap_or_default());
        let reviewer = Reviewer::to_show(&record, request.engine.as_deref(), &notes);
        if reviewer.is_blank() {
            let message = "There is no review of this game to save yet.";
            return Err(ApiError::new(ErrorCode::BadRequest, message));
        }
        let sgf = reviewer.annotate(&record).map_err(Damaged::by)?.to_sgf();
        Ok(Document::open(document.title(), sgf.into_bytes())?)
    };
    let record = app.files.run(&asker.line, write).await??;
    let (owner, cookie) = caller.owner_or_new_guest();
    let opened = add_record(&app, &asker.peer, &owner, record).await?;
    Ok((StatusCode::CREATED, cookie, Json(opened)).into_response())
}
