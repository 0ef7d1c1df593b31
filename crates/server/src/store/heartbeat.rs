//! Each second: writes the uptime down, tries a failing store again, and gives a sign of life.

use std::time::{Duration, Instant};

use tokio::time::{MissedTickBehavior, interval};

use super::{State, link::Pool, notice::Word, queue::Write, statement::Statement, uptime::Uptime};

const BEAT: Duration = Duration::from_secs(1);
/// How often the uptime is written while no clock runs.
const IDLE_BEAT: Duration = Duration::from_secs(60);

const ON_SQLITE: &str = "UPDATE uptime SET milliseconds = MAX(milliseconds, $1), beats = beats + 1
    WHERE $2 OR EXISTS (SELECT 1 FROM games WHERE due_at IS NOT NULL)";

/// A server that holds the row is writing much the same, and is not worth a wait.
const ON_POSTGRES: &str =
    "UPDATE uptime SET milliseconds = GREATEST(milliseconds, $1), beats = beats + 1
    WHERE ($2 OR EXISTS (SELECT 1 FROM games WHERE due_at IS NOT NULL))
        AND id IN (SELECT id FROM uptime FOR UPDATE SKIP LOCKED)";

pub async fn stored_uptime(readers: &Pool) -> sqlx::Result<u64> {
    let highest = "SELECT MAX(milliseconds) FROM
        (SELECT milliseconds FROM uptime UNION ALL SELECT MAX(uptime) FROM games) AS readings";
    let stored: Option<i64> = readers.value(Statement::new(highest)).await?;
    Ok(stored.unwrap_or(0) as u64)
}

/// Never ends.
pub async fn run(state: &State) {
    let mut beats = interval(BEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut written_at, mut has_failed) = (Instant::now(), false);
    loop {
        tokio::select! {
            _ = beats.tick() => (),
            () = state.beat_now.notified() => (),
        }
        let was_failing = state.with_uptime(|uptime, _| uptime.is_failing());
        let must_write = was_failing || written_at.elapsed() >= IDLE_BEAT;
        let beat = state.with_uptime(Uptime::beat);
        let write = write(state, beat.uptime, must_write, Word::Beat(beat));
        match state.queue.commit(write).await {
            Ok(changed) => {
                if changed > 0 {
                    written_at = Instant::now();
                }
                if was_failing {
                    state.with_uptime(Uptime::mended);
                }
                if was_failing && std::mem::take(&mut has_failed) {
                    tracing::info!("the database takes writes again");
                }
            }
            Err(error) if !has_failed => {
                has_failed = true;
                tracing::error!(%error, "clocks stand still until the database takes writes");
            }
            Err(_) => (),
        }
    }
}

/// Queues the last reading, and a goodbye to the other servers.
pub fn finish(state: &State) {
    let uptime = state.with_uptime(Uptime::read);
    state.queue.post(write(state, uptime, true, Word::Leaving));
}

fn write(state: &State, uptime: u64, must_write: bool, word: Word) -> Write {
    let sql = match state.is_shared {
        true => ON_POSTGRES,
        false => ON_SQLITE,
    };
    let keep = Statement::new(sql).with(uptime).with(must_write);
    Write::chore("uptime", [keep].into_iter().chain(state.announce(word)))
}
