//! Making a game, looking at it and playing it.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::{
    Command, Document, Occasion,
    wire::{ActionRequest, Committed, Defaults, MoveRequest, NewGame, RulesName},
};
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::{InRoom, body::JsonBody};
use crate::{App, clock, error::ApiResult, identity::Caller, secret};

#[derive(Deserialize)]
pub(super) struct Choices {
    board: String,
    #[serde(default)]
    rules: RulesName,
    #[serde(default)]
    handicap: u32,
}

pub(super) async fn defaults(Query(choices): Query<Choices>) -> ApiResult<Json<Defaults>> {
    Ok(Json(ranka_game::defaults(
        &choices.board,
        choices.rules,
        choices.handicap,
    )?))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    caller: Caller,
    JsonBody(request): JsonBody<NewGame>,
) -> ApiResult<Response> {
    let takes_black = secret::random_number().is_multiple_of(2);
    let occasion = Occasion {
        date: clock::date(clock::now()),
        takes_black,
    };
    let (document, first) = Document::create(&request, occasion)?;
    let (owner, cookie) = caller.owner_or_new_guest(&app.key);
    let created = app.rooms.create(&owner, &document, &first).await?;
    Ok((StatusCode::CREATED, cookie, Json(created)).into_response())
}

pub(super) async fn view(InRoom(room): InRoom, caller: Caller) -> ApiResult<Response> {
    let rights = caller.rights(&room);
    // A large record takes long enough to write out that it would hold up other requests.
    let view =
        move || Json(room.document().view(&room.id, rights.seats, rights.owner)).into_response();
    Ok(spawn_blocking(view).await?)
}

pub(super) async fn make_move(
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(request): JsonBody<MoveRequest>,
) -> ApiResult<Json<Committed>> {
    let seats = caller.known_rights(&room)?.seats;
    Ok(Json(Committed {
        seq: room.submit(Command::Move(seats, request)).await?,
    }))
}

pub(super) async fn act(
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(request): JsonBody<ActionRequest>,
) -> ApiResult<Json<Committed>> {
    let seats = caller.known_rights(&room)?.seats;
    Ok(Json(Committed {
        seq: room.submit(Command::Act(seats, request)).await?,
    }))
}
