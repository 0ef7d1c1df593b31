//! What servers that share a database say to each other.

use std::sync::atomic::Ordering::Relaxed;

use super::{State, queue::Write, statement::Statement, uptime::Beat};

pub const CHANNEL: &str = "ranka";

/// PostgreSQL refuses a payload of 8,000 bytes, and a NUL grows to three.
const LONGEST_TEXT: usize = 2500;

/// What another server did.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Changed {
        id: String,
        seq: u32,
    },
    Deleted {
        id: String,
    },
    Told {
        server: String,
        text: String,
    },
    /// It has stopped, or has not been heard for five seconds.
    Gone {
        server: String,
    },
    /// Anything may have changed: this server was not listening for a while, another that seemed
    /// gone is back, or a commit's fate was unknown.
    Missed,
}

/// A notification, after its sender's name.
pub enum Word<'a> {
    Changed(&'a str, u32),
    Deleted(&'a str),
    /// Numbered, since PostgreSQL drops a notification that repeats one of its transaction.
    Told(u64, &'a str),
    Beat(Beat),
    Leaving,
}

impl<'a> Word<'a> {
    pub fn payload(&self, server: &str) -> String {
        match self {
            Word::Changed(id, seq) => format!("{server} changed {seq} {id}"),
            Word::Deleted(id) => format!("{server} deleted {id}"),
            Word::Told(number, text) => format!("{server} told {number} {text}"),
            Word::Beat(beat) => format!("{server} beat {} {}", beat.uptime, beat.still_for),
            Word::Leaving => format!("{server} leaving now"),
        }
    }

    /// The sender and the word. None for one that only a later release knows.
    pub fn read(payload: &'a str) -> Option<(&'a str, Word<'a>)> {
        let (server, rest) = payload.split_once(' ')?;
        let (kind, rest) = rest.split_once(' ')?;
        let word = match (kind, rest.split_once(' ')) {
            ("changed", Some((seq, id))) => Word::Changed(id, seq.parse().ok()?),
            ("deleted", _) => Word::Deleted(rest),
            ("told", Some((number, text))) => Word::Told(number.parse().ok()?, text),
            ("beat", Some((uptime, still_for))) => Word::Beat(Beat {
                uptime: uptime.parse().ok()?,
                still_for: still_for.parse().ok()?,
            }),
            ("leaving", _) => Word::Leaving,
            _ => return None,
        };
        Some((server, word))
    }
}

impl State {
    /// The statement that tells the other servers on commit, if there can be any.
    pub(super) fn announce(&self, word: Word) -> Option<Statement> {
        self.is_shared.then(|| {
            let notify = Statement::new("SELECT pg_notify($1, $2)");
            notify.with(CHANNEL).with(word.payload(&self.name))
        })
    }

    pub(super) fn tell(&self, text: &str) {
        if text.len() > LONGEST_TEXT {
            return tracing::warn!(bytes = text.len(), "too long to tell other servers");
        }
        if let Some(notify) = self.announce(Word::Told(self.told.fetch_add(1, Relaxed), text)) {
            self.queue.post(Write::chore("told", [notify]));
        }
    }
}
