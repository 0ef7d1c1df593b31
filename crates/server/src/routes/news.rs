//! Follows a game by plain requests, each held until there is something to tell.

use std::{sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{Query, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use ranka_game::wire::{Presence, SocketMessage};
use serde::Deserialize;

use super::InRoom;
use crate::{App, error::ApiResult, identity::Caller, online::Feed, peer::Peer};

/// Under the half minute after which proxies and phones give up on a silent request.
const HOLD: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub(super) struct Seen {
    #[serde(default)]
    after: u32,
    #[serde(default)]
    changes: bool,
    presence: Option<String>,
    pointed: Option<String>,
}

fn parse_presence(text: &str) -> Option<Presence> {
    let mut parts = text.split(',');
    Some(Presence {
        black: parts.next()?.parse().ok()?,
        white: parts.next()?.parse().ok()?,
        spectators: parts.next()?.parse().ok()?,
    })
}

pub(super) async fn next(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(seen): Query<Seen>,
    (caller, peer): (Caller, Peer),
) -> ApiResult<Response> {
    let _place = app.limits.socket(&peer)?;
    let (mut news, mut stopping) = (room.watch(), app.stopping());
    let mut feed = Feed::new(room, caller, seen.changes);
    (feed.shown, feed.presence) = (
        seen.after,
        seen.presence.as_deref().and_then(parse_presence),
    );
    feed.pointed = seen.pointed.map(|node| node.parse().ok());
    let mut has_waited = false;
    loop {
        let latest = news.borrow_and_update().clone();
        if let Some(letter) = feed.next(&latest).await? {
            return Ok(([(header::CONTENT_TYPE, "application/json")], letter).into_response());
        }
        if std::mem::replace(&mut has_waited, true) {
            return Ok(match latest.trouble {
                Some(message) => Json(SocketMessage::Trouble { message }).into_response(),
                None => StatusCode::NO_CONTENT.into_response(),
            });
        }
        drop(latest);
        // Whichever comes first, what to say depends on how the game stands then.
        tokio::select! {
            _ = news.changed() => {}
            _ = stopping.wait_for(|&stopping| stopping) => {}
            () = tokio::time::sleep(HOLD) => {}
        }
    }
}
