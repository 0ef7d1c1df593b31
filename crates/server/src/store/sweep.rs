//! A game that is too large for one commit is hidden while it is written or deleted in pieces.

use std::{sync::Arc, time::Duration};

use tokio::time::timeout;

use super::{State, link::Pool, queue::Write, statement::Statement};
use crate::clock;

/// How often to look for what a killed server left behind, and how long a draft may take.
const HOUR: Duration = Duration::from_secs(3600);

/// The most events that one commit deletes.
const EVENTS: u32 = 1000;

const DELETE_IF_SMALL: &str = "DELETE FROM games WHERE id = $1 AND seq <= $2
    AND NOT EXISTS (SELECT 1 FROM file_parts WHERE game_id = $1)";
const HIDE: &str = "UPDATE games SET discard_after = 0, due_at = NULL, lobby = NULL,
    awaits_engine = FALSE WHERE id = $1";

const SHOW_DRAFT: &str =
    "UPDATE games SET discard_after = NULL WHERE id = $1 AND discard_after > 0";
const DISCARD: &str = "UPDATE games SET discard_after = 0 WHERE id = $1 AND discard_after <= $2";
const DISCARDED: &str = "SELECT id FROM games WHERE discard_after <= $1";

const DELETE_A_PART: &str = "DELETE FROM file_parts WHERE game_id = $1
    AND number = (SELECT MAX(number) FROM file_parts WHERE game_id = $1)";
const DELETE_EVENTS: &str = "DELETE FROM events WHERE game_id = $1
    AND seq > (SELECT MAX(seq) FROM events WHERE game_id = $1) - $2";
const DELETE_GAME: &str = "DELETE FROM games WHERE id = $1";

/// If the first changes no row, there is something to sweep.
pub fn delete_or_hide(id: &str) -> [Statement; 2] {
    [
        Statement::new(DELETE_IF_SMALL).with(id).with(EVENTS),
        Statement::new(HIDE).with(id),
    ]
}

/// A game whose file is still being written. It is swept up if this is dropped unfinished.
pub struct Draft<'a> {
    id: &'a str,
    state: &'a Arc<State>,
    is_shown: bool,
}

impl<'a> Draft<'a> {
    pub fn deadline(now: i64) -> u64 {
        now as u64 + HOUR.as_millis() as u64
    }

    pub fn new(id: &'a str, state: &'a Arc<State>) -> Draft<'a> {
        Draft {
            id,
            state,
            is_shown: false,
        }
    }

    /// Shows the game, unless its deadline has passed and it is being swept up.
    pub async fn finish(mut self) -> sqlx::Result<bool> {
        let show = Write::new(self.id, [Statement::new(SHOW_DRAFT).with(self.id)]);
        self.is_shown = self.state.queue.commit(show).await? > 0;
        Ok(self.is_shown)
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if self.is_shown {
            return;
        }
        let (id, state) = (self.id.to_owned(), self.state.clone());
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move { discard(&state, &id, i64::MAX).await });
        }
    }
}

/// Never ends.
pub async fn run(readers: Pool, state: Arc<State>) {
    loop {
        if let Err(error) = sweep(&readers, &state).await {
            tracing::debug!("deleted games are left for later: {error}");
        }
        let _ = timeout(HOUR, state.sweep_now.notified()).await;
    }
}

async fn sweep(readers: &Pool, state: &State) -> sqlx::Result<()> {
    let now = clock::now();
    let discarded = Statement::new(DISCARDED).with(now);
    for id in readers.column::<String>(discarded).await? {
        discard(state, &id, now).await?;
    }
    Ok(())
}

/// Deletes a game bit by bit, if it is hidden and its time is up by `now`.
async fn discard(state: &State, id: &str, now: i64) -> sqlx::Result<()> {
    let commit = |statement| state.queue.commit(Write::chore(id, [statement]));
    if commit(Statement::new(DISCARD).with(id).with(now)).await? > 0 {
        while commit(Statement::new(DELETE_A_PART).with(id)).await? > 0 {}
        while commit(Statement::new(DELETE_EVENTS).with(id).with(EVENTS)).await? > 0 {}
        commit(Statement::new(DELETE_GAME).with(id)).await?;
    }
    Ok(())
}
