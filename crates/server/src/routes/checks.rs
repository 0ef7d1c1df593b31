//! Refusals that hold for whole groups of routes.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use ranka_game::wire::ErrorCode;

use super::InRoom;
use crate::{
    App,
    error::{ApiError, ApiResult},
    identity::Caller,
};

/// A removed guest may still read, and so download their own games.
pub(super) async fn admitted(
    State(app): State<Arc<App>>,
    caller: Caller,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    let changes_things = !request.method().is_safe() && request.uri().path() != "/api/me/adopt";
    if changes_things
        && caller
            .person()
            .is_some_and(|person| app.people.is_removed(person))
    {
        let message = "The host has removed you from this server.";
        return Err(ApiError::new(ErrorCode::Removed, message));
    }
    Ok(next.run(request).await)
}

pub(super) async fn aided(
    InRoom(room): InRoom,
    caller: Caller,
    request: Request,
    next: Next,
) -> ApiResult<Response> {
    if room.document().are_aids_off(caller.rights(&room).seats) {
        let message = "Hints and estimates are off for the players until this game is over.";
        return Err(ApiError::new(ErrorCode::AidsOff, message));
    }
    Ok(next.run(request).await)
}
