//! Making a game, looking at it and playing it.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::{
    Command, Document, Refusal,
    wire::{
        ActionRequest, Adaptive, AdaptiveRequest, BoardChoice, Committed, Defaults,
        DefaultsRequest, ErrorCode, MoveRequest, NewGame, RulesName,
    },
};
use serde::Deserialize;

use super::{InRoom, body::JsonBody};
use crate::{
    App,
    clock::occasion,
    error::{ApiError, ApiResult},
    identity::Caller,
    limits::stated,
    peer::Asker,
};

#[derive(Deserialize)]
pub(super) struct Choices {
    board: String,
    rules: Option<RulesName>,
    handicap: Option<u32>,
}

/// Building a surface takes long enough to wait its turn. A flat board does not.
async fn on_board<T: Send + 'static>(
    app: &App,
    asker: &Asker,
    is_flat: bool,
    job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> ApiResult<T> {
    Ok(if is_flat {
        job()?
    } else {
        app.views.run(&asker.line, job).await??
    })
}

pub(super) async fn defaults(
    app: State<Arc<App>>,
    asker: Asker,
    Query(choices): Query<Choices>,
) -> ApiResult<Json<Defaults>> {
    let request = DefaultsRequest {
        board: BoardChoice::Named(choices.board),
        rules: choices.rules,
        handicap: choices.handicap,
    };
    defaults_for_any_board(app, asker, JsonBody(request)).await
}

pub(super) async fn defaults_for_any_board(
    State(app): State<Arc<App>>,
    asker: Asker,
    JsonBody(request): JsonBody<DefaultsRequest, { stated::BOARD_JSON_BYTES }>,
) -> ApiResult<Json<Defaults>> {
    let is_flat = request.board.is_flat();
    on_board(&app, &asker, is_flat, move || {
        ranka_game::defaults(&request)
    })
    .await
    .map(Json)
}

async fn standing(
    app: &App,
    (caller, asker): (&Caller, &Asker),
    board: BoardChoice,
) -> ApiResult<Adaptive> {
    let is_flat = board.is_flat();
    let board = on_board(app, asker, is_flat, move || ranka_game::listed_name(&board)).await?;
    let owners = Vec::from_iter(caller.owners());
    let last = app.store.last_adaptive(&owners, &board).await?;
    Ok(Adaptive::after(last))
}

pub(super) async fn adaptive(
    State(app): State<Arc<App>>,
    (caller, asker): (Caller, Asker),
    JsonBody(request): JsonBody<AdaptiveRequest, { stated::BOARD_JSON_BYTES }>,
) -> ApiResult<Json<Adaptive>> {
    Ok(Json(
        standing(&app, (&caller, &asker), request.board).await?,
    ))
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    (caller, asker): (Caller, Asker),
    JsonBody(mut request): JsonBody<NewGame, { stated::BOARD_JSON_BYTES }>,
) -> ApiResult<Response> {
    if let Some(name) = &request.engine {
        app.engine.outsiders.find(name, caller.is_host())?;
    }
    if request.adaptive == Some(true) {
        let standing = standing(&app, (&caller, &asker), request.board.clone()).await?;
        request.level = standing.level.or(request.level);
    }
    let (owner, cookie) = caller.owner_or_new_guest();
    app.limits
        .admit_game(&app.store, &asker.peer, &owner)
        .await?;
    let challenger = match request.online {
        Some(_) => Some(app.people.named(caller.person()).await?),
        None => None,
    };
    let is_flat = request.board.is_flat();
    let make = move || match challenger {
        Some(challenger) => Document::challenge(&request, challenger, occasion()),
        None => Document::create(&request, occasion()),
    };
    let (document, first) = on_board(&app, &asker, is_flat, make).await?;
    let created = app.rooms.create(&owner, &document, &first).await?;
    Ok((StatusCode::CREATED, cookie, Json(created)).into_response())
}

pub(super) async fn view(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    (caller, asker): (Caller, Asker),
) -> ApiResult<Response> {
    let document = room.document();
    let (is_small, onlooker) = (document.is_small(), caller.onlooker(&room, &document));
    let view = move || Json(document.view(&room.id, onlooker)).into_response();
    Ok(if is_small {
        view()
    } else {
        app.views.run(&asker.line, view).await?
    })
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
