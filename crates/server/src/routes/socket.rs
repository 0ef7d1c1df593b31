//! Sends a game's newest view whenever it changes. Nothing queues for a slow reader.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::ws::{Message, WebSocket, WebSocketUpgrade},
    response::Response,
};
use ranka_game::wire::SocketMessage;
use tokio::{
    task::spawn_blocking,
    time::{Instant, interval_at, timeout},
};

use super::InRoom;
use crate::{
    identity::{Caller, Rights},
    room::{News, Room},
};

/// How long a reader may leave a message untaken, and how often an idle one is pinged.
const PATIENCE: Duration = Duration::from_secs(30);

/// Clients have nothing to say on this socket.
const MAX_INCOMING_BYTES: usize = 1024;

pub(super) async fn connect(
    InRoom(room): InRoom,
    caller: Caller,
    upgrade: WebSocketUpgrade,
) -> Response {
    let rights = caller.rights(&room);
    upgrade
        .read_buffer_size(MAX_INCOMING_BYTES)
        .max_message_size(MAX_INCOMING_BYTES)
        .max_frame_size(MAX_INCOMING_BYTES)
        .on_upgrade(move |socket| async move {
            follow(socket, room, rights).await;
        })
}

/// Returns when either side is done, or the connection is.
async fn follow(mut socket: WebSocket, room: Arc<Room>, rights: Rights) -> Option<()> {
    let mut news = room.watch();
    news.mark_changed();
    let mut pings = interval_at(Instant::now() + PATIENCE, PATIENCE);
    let mut shown = 0;
    loop {
        tokio::select! {
            changed = news.changed() => {
                changed.ok()?;
                let News { document, trouble, deleted } = news.borrow_and_update().clone();
                if deleted {
                    send(&mut socket, text(&SocketMessage::Deleted)?).await?;
                    return send(&mut socket, Message::Close(None)).await;
                }
                let has_board = shown > 0;
                if std::mem::replace(&mut shown, document.seq()) != shown {
                    let id = room.id.clone();
                    let view = spawn_blocking(move || {
                        let mut game = Box::new(document.view(&id, ranka_game::Onlooker { seats: rights.seats, owner: rights.owner, now: 0 }));
                        game.board.surface.take_if(|_| has_board);
                        text(&SocketMessage::Game { game })
                    });
                    send(&mut socket, view.await.ok()??).await?;
                }
                if let Some(message) = trouble {
                    send(&mut socket, text(&SocketMessage::Trouble { message })?).await?;
                }
            }
            incoming = socket.recv() => drop(incoming?.ok()?),
            _ = pings.tick() => send(&mut socket, Message::Ping(Default::default())).await?,
        }
    }
}

fn text(message: &SocketMessage) -> Option<Message> {
    serde_json::to_string(message).ok().map(Message::text)
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}
