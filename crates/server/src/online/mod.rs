//! What play between people needs beyond a game's own room.

mod attendance;
mod feed;
mod gossip;
mod people;
mod pointer;
mod throttle;

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, stream};
use ranka_game::Command;

pub use attendance::Attendance;
pub use feed::{Feed, Letters, letter};
pub use people::People;
pub use pointer::Pointer;
pub use throttle::Throttle;

use crate::{App, error::ApiResult};

const CLOCKS_CHECKED_EVERY: Duration = Duration::from_millis(500);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);
const FLAGS_AT_ONCE: usize = 32;

/// Does what no request asks for, until the server stops.
pub async fn attend(app: Arc<App>) {
    let work = async {
        tokio::join!(
            gossip::listen(&app),
            app.rooms.resume_engine_turns(),
            watch_clocks(&app)
        )
    };
    let mut stopping = app.stopping();
    tokio::select! {
        _ = work => {}
        _ = stopping.wait_for(|&stopping| stopping) => {}
    }
}

/// Asks the store, so that a game ends on time with nobody there and on whichever server is left.
async fn watch_clocks(app: &App) {
    loop {
        let pause = match end_overdue_games(app).await {
            Ok(()) => CLOCKS_CHECKED_EVERY,
            Err(_) => PAUSE_AFTER_FAILURE,
        };
        tokio::time::sleep(pause).await;
    }
}

async fn end_overdue_games(app: &App) -> ApiResult<()> {
    let end = |id: String| async move {
        let room = app.rooms.get(&id).await?;
        room.submit(Command::CheckClock).await.map(drop)
    };
    let due = stream::iter(app.store.due(app.store.uptime()).await?);
    let ended: Vec<_> = due.map(end).buffer_unordered(FLAGS_AT_ONCE).collect().await;
    ended.into_iter().collect()
}
