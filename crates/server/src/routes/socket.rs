//! Sends a game's news on a WebSocket.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{Query, State},
    response::Response,
};
use ranka_game::wire::SocketMessage;
use serde::Deserialize;
use tokio::{
    sync::watch,
    task::yield_now,
    time::{Instant, sleep},
};

use super::{
    InRoom,
    websocket::{CloseCode, PATIENCE, Socket, Upgrade},
};
use crate::{
    App,
    error::ApiResult,
    identity::Caller,
    limits::Bucket,
    online::{Feed, letter},
    peer::Peer,
    room::News,
};

const LONGEST_SILENCE: Duration = Duration::from_secs(15);

const INCOMING_A_SECOND: f64 = 10.0;

#[derive(Deserialize)]
pub(super) struct Wishes {
    #[serde(default)]
    changes: bool,
}

pub(super) async fn connect(
    State(app): State<Arc<App>>,
    InRoom(room): InRoom,
    Query(Wishes { changes }): Query<Wishes>,
    (caller, peer): (Caller, Peer),
    upgrade: Upgrade,
) -> ApiResult<Response> {
    let place = app.limits.socket(&peer)?;
    Ok(upgrade.accept(move |mut socket| async move {
        let (news, mut feed) = (room.watch(), Feed::new(room, caller, changes));
        if let Some(code) = follow(&app, &mut socket, &mut feed, news).await {
            socket.close(code).await;
        }
        drop(place);
    }))
}

/// Holds a spectator back until few are ahead. Otherwise a crowd's sends would all stand in the
/// runtime's queue, with every player's behind them.
async fn wait_in_crowd(app: &App) {
    let _turn = app.crowd.acquire().await;
    yield_now().await;
}

/// Gives the code to close with, unless the connection is lost.
async fn follow(
    app: &App,
    socket: &mut Socket,
    feed: &mut Feed,
    mut news: watch::Receiver<News>,
) -> Option<CloseCode> {
    let mut stopping = app.stopping();
    news.mark_changed();
    let mut incoming = Bucket::new(INCOMING_A_SECOND, INCOMING_A_SECOND);
    let (mut pinged, mut has_answered) = (Instant::now(), true);
    let silence = sleep(LONGEST_SILENCE);
    let stopped = async { drop(stopping.wait_for(|&stopping| stopping).await) };
    tokio::pin!(silence, stopped);
    loop {
        tokio::select! {
            changed = news.changed() => {
                changed.ok()?;
                if feed.is_spectators() {
                    wait_in_crowd(app).await;
                }
                let latest = news.borrow_and_update().clone();
                while let Some(letter) = feed.next(&latest).await.ok()? {
                    socket.send_text(letter).await?;
                    silence.as_mut().reset(Instant::now() + LONGEST_SILENCE);
                    if latest.deleted {
                        return Some(CloseCode::Normal);
                    }
                }
                if let Some(message) = latest.trouble {
                    socket.send_text(letter(&SocketMessage::Trouble { message })).await?;
                }
            }
            () = &mut silence => {
                if let Some(beat) = feed.beat() {
                    socket.send_text(beat).await?;
                }
                silence.as_mut().reset(Instant::now() + LONGEST_SILENCE);
            }
            heard = socket.hear() => {
                heard?;
                has_answered = true;
                if !incoming.take(Instant::now().into_std()) {
                    return Some(CloseCode::Policy);
                }
            }
            () = &mut stopped => return Some(CloseCode::Restart),
        }
        if pinged.elapsed() >= PATIENCE {
            std::mem::take(&mut has_answered).then_some(())?;
            pinged = Instant::now();
            socket.ping().await?;
        }
    }
}
