//! Follows a game by plain requests, each held until there is something to tell.

use std::time::Duration;

use axum::{
    Json,
    extract::Query,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use ranka_game::wire::SocketMessage;
use serde::Deserialize;
use tokio::{task::spawn_blocking, time::timeout};

use super::InRoom;
use crate::{error::ApiResult, identity::Caller, room::News};

/// Under the half minute after which proxies and phones give up on a silent request.
const HOLD: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub(super) struct Seen {
    #[serde(default)]
    after: u32,
}

pub(super) async fn next(
    InRoom(room): InRoom,
    Query(Seen { after }): Query<Seen>,
    caller: Caller,
) -> ApiResult<Response> {
    let mut news = room.watch();
    let is_fresh = |news: &News| news.deleted || news.document.seq() != after;
    let has_news = is_fresh(&news.borrow_and_update());
    if !has_news {
        // Whether it changed or the time ran out, what to say depends on how it stands then.
        let _ = timeout(HOLD, news.changed()).await;
    }
    let latest = news.borrow().clone();
    if latest.deleted {
        return Ok(Json(SocketMessage::Deleted).into_response());
    }
    if !is_fresh(&latest) {
        return Ok(match latest.trouble {
            Some(message) => Json(SocketMessage::Trouble { message }).into_response(),
            None => StatusCode::NO_CONTENT.into_response(),
        });
    }
    let rights = caller.rights(&room);
    let view = move || {
        let mut game = Box::new(latest.document.view(&room.id, ranka_game::Onlooker { seats: rights.seats, owner: rights.owner, now: 0 }));
        game.board.surface.take_if(|_| after > 0);
        Json(SocketMessage::Game { game }).into_response()
    };
    Ok(spawn_blocking(view).await?)
}
