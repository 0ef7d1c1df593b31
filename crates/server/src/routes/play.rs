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
    wire::{
        ActionRequest, BoardChoice, Committed, Defaults, DefaultsRequest, MoveRequest, NewGame,
        RulesName,
    },
};
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::{
    InRoom,
    body::{JsonBody, MAX_BOARD_JSON_BYTES},
};
use crate::{App, clock, error::ApiResult, identity::Caller, secret};

#[derive(Deserialize)]
pub(super) struct Choices {
    board: String,
    rules: Option<RulesName>,
    handicap: Option<u32>,
}

pub(super) async fn defaults(Query(choices): Query<Choices>) -> ApiResult<Json<Defaults>> {
    let request = DefaultsRequest {
        board: BoardChoice::Named(choices.board),
        rules: choices.rules,
        handicap: choices.handicap,
    };
    defaults_for_any_board(JsonBody(request)).await
}

pub(super) async fn defaults_for_any_board(
    JsonBody(request): JsonBody<DefaultsRequest, MAX_BOARD_JSON_BYTES>,
) -> ApiResult<Json<Defaults>> {
    Ok(Json(
        spawn_blocking(move || ranka_game::defaults(&request)).await??,
    ))
}

pub(super) fn occasion() -> Occasion {
    Occasion {
        date: clock::date(clock::now()),
        takes_black: secret::random_number().is_multiple_of(2),
    }
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    caller: Caller,
    JsonBody(request): JsonBody<NewGame, MAX_BOARD_JSON_BYTES>,
) -> ApiResult<Response> {
    let (document, first) =
        spawn_blocking(move || Document::create(&request, occasion())).await??;
    let (owner, cookie) = caller.owner_or_new_guest(&app.key);
    let created = app.rooms.create(&owner, &document, &first).await?;
    Ok((StatusCode::CREATED, cookie, Json(created)).into_response())
}

pub(super) async fn view(InRoom(room): InRoom, caller: Caller) -> ApiResult<Response> {
    let rights = caller.rights(&room);
    // A large record takes long enough to write out that it would hold up other requests.
    let view =
        move || Json(room.document().view(&room.id, ranka_game::Onlooker { seats: rights.seats, owner: rights.owner, now: 0 })).into_response();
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

pub(super) async fn delete(InRoom(room): InRoom, caller: Caller) -> ApiResult<StatusCode> {
    caller.require_owner(&room)?;
    room.delete().await?;
    Ok(StatusCode::NO_CONTENT)
}
