//! What the host may do about other people.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
};
use ranka_game::{
    Command, Document,
    wire::{Admission, Committed, ErrorCode, Guest, Guests},
};

use crate::{App, error::ApiResult, identity::Caller, routes::body::JsonBody};

const MOST_LISTED: u32 = 1000;

pub async fn guests(State(app): State<Arc<App>>, caller: Caller) -> ApiResult<Json<Guests>> {
    caller.require_host()?;
    Ok(Json(Guests {
        guests: app.people.guests(MOST_LISTED).await?,
    }))
}

pub async fn admit(
    State(app): State<Arc<App>>,
    Path(handle): Path<String>,
    caller: Caller,
    JsonBody(Admission { removed }): JsonBody<Admission>,
) -> ApiResult<Json<Guest>> {
    caller.require_host()?;
    let (person, guest) = app.people.set_removed(&handle, removed).await?;
    if removed {
        for id in app.store.unfinished_of(&person).await? {
            match end_game(&app, &id, &person).await {
                Err(error) if error.code != ErrorCode::NotFound => return Err(error),
                _ => {}
            }
        }
    }
    Ok(Json(guest))
}

async fn end_game(app: &App, id: &str, person: &str) -> ApiResult<()> {
    let room = app.rooms.get(id).await?;
    if !room.clone().delete_if(Document::is_waiting).await? {
        room.submit(Command::Forfeit(person.to_owned())).await?;
    }
    Ok(())
}

pub async fn strike(
    State(app): State<Arc<App>>,
    Path((id, seq)): Path<(String, u32)>,
    caller: Caller,
) -> ApiResult<Json<Committed>> {
    caller.require_host()?;
    let seq = app
        .rooms
        .get(&id)
        .await?
        .submit(Command::Strike(seq))
        .await?;
    Ok(Json(Committed { seq }))
}
