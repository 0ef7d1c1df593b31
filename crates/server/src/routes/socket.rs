//! Sends a game's news on a WebSocket.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{
        Query, State,
        ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code},
    },
    response::Response,
};
use ranka_game::wire::SocketMessage;
use serde::Deserialize;
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};

use super::InRoom;
use crate::{
    App,
    error::ApiResult,
    identity::Caller,
    limits::Bucket,
    online::{Feed, letter},
    peer::Peer,
    room::News,
};

/// How long a reader may leave a message untaken, or a ping unanswered.
const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

/// Clients have nothing to say on this socket but pings and pongs.
const MAX_INCOMING_BYTES: usize = 256;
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
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    let place = app.limits.socket(&peer)?;
    Ok(upgrade
        .read_buffer_size(MAX_INCOMING_BYTES)
        .write_buffer_size(0)
        .max_message_size(MAX_INCOMING_BYTES)
        .max_frame_size(MAX_INCOMING_BYTES)
        .on_upgrade(move |mut socket| async move {
            let (news, mut feed) = (room.watch(), Feed::new(room, caller, changes));
            if let Some(code) = follow(&mut socket, &mut feed, news, app.stopping()).await {
                send(
                    &mut socket,
                    Message::Close(Some(CloseFrame {
                        code,
                        reason: "".into(),
                    })),
                )
                .await;
            }
            drop(place);
        }))
}

/// Gives the code to close with, unless the connection is lost.
async fn follow(
    socket: &mut WebSocket,
    feed: &mut Feed,
    mut news: watch::Receiver<News>,
    mut stopping: watch::Receiver<bool>,
) -> Option<u16> {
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
                let latest = news.borrow_and_update().clone();
                while let Some(letter) = feed.next(&latest).await.ok()? {
                    send(socket, Message::Text(letter)).await?;
                    silence.as_mut().reset(Instant::now() + LONGEST_SILENCE);
                    if latest.deleted {
                        return Some(close_code::NORMAL);
                    }
                }
                if let Some(message) = latest.trouble {
                    send(socket, Message::Text(letter(&SocketMessage::Trouble { message }))).await?;
                }
            }
            () = &mut silence => {
                if let Some(beat) = feed.beat() {
                    send(socket, Message::Text(beat)).await?;
                }
                silence.as_mut().reset(Instant::now() + LONGEST_SILENCE);
            }
            message = socket.recv() => {
                message?.ok()?;
                has_answered = true;
                if !incoming.take(Instant::now().into_std()) {
                    return Some(close_code::POLICY);
                }
            }
            () = &mut stopped => return Some(close_code::RESTART),
        }
        if pinged.elapsed() >= PATIENCE {
            std::mem::take(&mut has_answered).then_some(())?;
            pinged = Instant::now();
            send(socket, Message::Ping(Default::default())).await?;
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}
