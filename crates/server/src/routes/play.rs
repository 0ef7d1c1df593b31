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
        ActionRequest, BoardChoice, Committed, Defaults, DefaultsRequest, ErrorCode, MoveRequest,
        NewGame, RulesName,
    },
};
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::{
    InRoom,
    body::{JsonBody, MAX_BOARD_JSON_BYTES},
};
use crate::{
    App, clock,
    error::{ApiError, ApiResult},
    identity::Caller,
    peer::Peer,
    secret,
};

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
    (caller, peer): (Caller, Peer),
    JsonBody(request): JsonBody<NewGame, MAX_BOARD_JSON_BYTES>,
) -> ApiResult<Response> {
    let (owner, cookie) = caller.owner_or_new_guest(&app.key);
    app.limits.admit_game(&app.store, &peer, &owner).await?;
    let challenger = match request.online {
        Some(_) => Some(app.people.named(caller.person()).await?),
        None => None,
    };
    let make = move || match challenger {
        Some(challenger) => Document::challenge(&request, challenger, occasion()),
        None => Document::create(&request, occasion()),
    };
    let (document, first) = spawn_blocking(make).await??;
    let created = app.rooms.create(&owner, &document, &first).await?;
    Ok((StatusCode::CREATED, cookie, Json(created)).into_response())
}

pub(super) async fn view(InRoom(room): InRoom, caller: Caller) -> ApiResult<Response> {
    // A large record takes long enough to write out that it would hold up other requests.
    let view = move || {
        let document = room.document();
        Json(document.view(&room.id, caller.onlooker(&room, &document))).into_response()
    };
    Ok(spawn_blocking(view).await?)
}

pub(super) async fn make_move(
    InRoom(room): InRoom,
    caller: Caller,
    JsonBody(request): JsonBody<MoveRequest>,
) -> ApiResult<Json<Committed>> {
    let seats = caller.known_rights(&room)?.seats;
    room.admit_move(seats)?;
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
    room.admit_move(seats)?;
    Ok(Json(Committed {
        seq: room.submit(Command::Act(seats, request)).await?,
    }))
}

#[derive(Deserialize)]
pub(super) struct Deletion {
    #[serde(default)]
    everyone: bool,
}

pub(super) async fn delete(
    InRoom(room): InRoom,
    Query(Deletion { everyone }): Query<Deletion>,
    caller: Caller,
) -> ApiResult<StatusCode> {
    let rights = caller.known_rights(&room)?;
    let is_due: fn(&Document) -> bool = if everyone {
        caller.require_host()?;
        |_| true
    } else if room.document().is_online() && !room.document().is_waiting() {
        // The record is the other player's too.
        room.clone().submit(Command::Leave(rights.seats)).await?;
        room.delete_if(|document| document.listing().people == Some(Default::default()))
            .await?;
        return Ok(StatusCode::NO_CONTENT);
    } else {
        caller.require_owner(&room)?;
        |document| document.is_waiting() || !document.is_online()
    };
    match room.delete_if(is_due).await? {
        true => Ok(StatusCode::NO_CONTENT),
        false => Err(ApiError::new(
            ErrorCode::SeatTaken,
            "Someone has just joined this game.",
        )),
    }
}
