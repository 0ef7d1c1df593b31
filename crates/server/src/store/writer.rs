//! Takes everything that is waiting into one durable transaction.

use std::time::Instant;

use super::{
    State,
    failure::{self, Cause, Failure},
    link::{ANSWERING, CONNECTING, Link, within},
    location::Location,
    notice::Notice,
    queue::Waiting,
    uptime::Uptime,
};

/// The most writes in one commit, so that the first of a flood does not wait for the last.
pub const GROUP: usize = 1024;

/// Checkpoints are another connection's job. SQLite's own is left for when that falls far behind.
const SQLITE_SESSION: &str = "PRAGMA wal_autocheckpoint = 40000;
    PRAGMA journal_size_limit = 100000000;
    PRAGMA cache_size = -16000";

/// A server that freezes in a transaction soon loses its locks, and commits are durable whatever
/// the database's default is.
const POSTGRES_SESSION: &str = "SET idle_in_transaction_session_timeout = '5s';
    SET lock_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', FALSE)
        WHERE current_setting('synchronous_commit') = 'off'";

/// How far a transaction got.
#[derive(Clone, Copy)]
enum Stage {
    Beginning,
    Write(usize),
    Committing,
}

pub struct Writer<'a> {
    location: &'a Location,
    state: &'a State,
    link: Option<Link>,
    /// Whether a write that was refused may have been committed after all.
    has_doubt: bool,
}

impl<'a> Writer<'a> {
    pub fn new(location: &'a Location, state: &'a State) -> Writer<'a> {
        Writer {
            location,
            state,
            link: None,
            has_doubt: false,
        }
    }

    pub async fn close(self) {
        if let Some(link) = self.link {
            let _ = link.close().await;
        }
    }

    /// Answers every write of the group, and returns whether the database worked throughout.
    pub async fn commit(&mut self, mut group: Vec<Waiting>) -> bool {
        group.sort_by(|one, other| one.write.key.cmp(&other.write.key));
        self.state.with_uptime(Uptime::write_begins);
        let (mut groups, mut may_repeat, mut worked) = (vec![group], true, true);
        while let Some(mut group) = groups.pop() {
            let was_connected = self.link.is_some();
            let Err((stage, error)) = self.attempt(&mut group).await else {
                continue;
            };
            let cause = Cause::of(&error);
            let in_doubt = matches!(stage, Stage::Committing) && failure::leaves_doubt(&error);
            // A connection can die while it is idle, as when PostgreSQL restarts.
            let was_stale = cause == Cause::Unreachable && was_connected;
            if (was_stale || cause == Cause::GaveWay) && !in_doubt && may_repeat {
                may_repeat = false;
                groups.push(group);
                continue;
            }
            if cause != Cause::Contradiction {
                worked = false;
                self.state.with_uptime(Uptime::write_failed);
            }
            let failed = match stage {
                _ if in_doubt || cause == Cause::Unreachable => group,
                Stage::Write(index) => {
                    let culprit = group.remove(index);
                    groups.extend((!group.is_empty()).then_some(group));
                    vec![culprit]
                }
                // What is left of the disk may hold a move, though not its large neighbour.
                Stage::Committing if group.len() > 1 => {
                    groups.extend(group.into_iter().rev().map(|waiting| vec![waiting]));
                    continue;
                }
                _ => group,
            };
            self.refuse(failed, &error, in_doubt);
        }
        self.state.with_uptime(Uptime::write_ends);
        if worked && std::mem::take(&mut self.has_doubt) && self.state.is_shared {
            let _ = self.state.notices.send(Notice::Missed);
        }
        worked
    }

    fn refuse(&mut self, group: Vec<Waiting>, error: &sqlx::Error, in_doubt: bool) {
        self.has_doubt |= in_doubt && matters(&group);
        if matters(&group) && failure::is_worth_logging() {
            let (database, cause) = (self.location, failure::detail(error));
            tracing::warn!(%database, %cause, writes = group.len(), "a commit failed");
        }
        let failure = match in_doubt {
            true => Failure::of_commit_in_doubt(error),
            false => Failure::of_write(error),
        };
        for waiting in group {
            self.state.queue.answer(waiting, Err(failure.clone()));
        }
    }

    /// Commits the group and answers it, or else rolls back and leaves it as it was.
    async fn attempt(&mut self, group: &mut Vec<Waiting>) -> Result<(), (Stage, sqlx::Error)> {
        let (began, mut stage) = (Instant::now(), Stage::Beginning);
        let is_remote = self.state.is_shared;
        let transaction = self.transact(group, &mut stage);
        let changed = match is_remote {
            true => within(ANSWERING, transaction).await,
            false => transaction.await,
        };
        match changed {
            Ok(changed) => {
                if matters(group) {
                    self.state.queue.count_commit(began.elapsed());
                }
                for (waiting, changed) in group.drain(..).zip(changed) {
                    self.state.queue.answer(waiting, Ok(changed));
                }
                Ok(())
            }
            Err(error) => {
                self.roll_back(Cause::of(&error)).await;
                Err((stage, error))
            }
        }
    }

    async fn transact(&mut self, group: &[Waiting], stage: &mut Stage) -> sqlx::Result<Vec<u64>> {
        let link = match &mut self.link {
            Some(link) => link,
            none => none.insert(connect(self.location).await?),
        };
        let begin = match link {
            Link::Sqlite(_) => "BEGIN IMMEDIATE",
            Link::Postgres(_) => "BEGIN ISOLATION LEVEL READ COMMITTED",
        };
        link.script(begin).await?;
        let mut changed = Vec::with_capacity(group.len());
        for (index, waiting) in group.iter().enumerate() {
            *stage = Stage::Write(index);
            let mut first = None;
            for statement in &waiting.write.statements {
                first.get_or_insert(link.execute(statement).await?);
            }
            changed.push(first.unwrap_or(0));
        }
        *stage = Stage::Committing;
        link.script("COMMIT").await?;
        Ok(changed)
    }

    async fn roll_back(&mut self, cause: Cause) {
        let is_usable = match &mut self.link {
            None => false,
            // After some errors SQLite has rolled back already, and says so.
            Some(link @ Link::Sqlite(_)) => {
                let _ = link.script("ROLLBACK").await;
                true
            }
            // After a failover, the same name may lead to a server that can write.
            Some(_) if matches!(cause, Cause::Unreachable | Cause::ReadOnly) => false,
            Some(link) => within(CONNECTING, link.script("ROLLBACK")).await.is_ok(),
        };
        if !is_usable {
            self.link = None;
        }
    }
}

fn matters(group: &[Waiting]) -> bool {
    group.iter().any(|waiting| !waiting.write.is_chore)
}

async fn connect(location: &Location) -> sqlx::Result<Link> {
    let mut link = Link::connect(location).await?;
    let session = match link {
        Link::Sqlite(_) => SQLITE_SESSION,
        Link::Postgres(_) => POSTGRES_SESSION,
    };
    link.script(session).await?;
    Ok(link)
}
