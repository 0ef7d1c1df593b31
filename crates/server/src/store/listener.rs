//! Hears the other servers through PostgreSQL, and connects again whenever it must.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    time::{Duration, Instant},
};

use sqlx::{
    Executor, PgPool,
    postgres::{PgConnectOptions, PgListener, PgPoolOptions},
};
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use super::{
    State, failure,
    link::{CONNECTING, within},
    notice::{CHANNEL, Notice, Word},
};

/// The advisory lock that running servers share, and that a restore needs for itself.
pub const PRESENCE_LOCK: i32 = 0x7261_6e6b;

/// After this a server is gone, and a connection is in doubt.
const SILENCE: Duration = Duration::from_secs(5);
/// How long a new server waits for the uptime from those that are running.
const GREETING: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(250);

const FIND_OTHERS: &str = "SELECT EXISTS (SELECT 1 FROM pg_locks
    WHERE locktype = 'advisory' AND classid = 0 AND objid::BIGINT = $1 AND granted
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))";

/// One connection's worth of listening.
pub struct Session {
    pool: PgPool,
    listener: PgListener,
    pub found_others: bool,
}

impl Session {
    pub async fn close(self) {
        drop(self.listener);
        let _ = timeout(CONNECTING, self.pool.close()).await;
    }
}

pub struct Listener<'a> {
    options: &'a PgConnectOptions,
    state: &'a State,
    last_heard: RefCell<HashMap<String, Instant>>,
    fell_silent: RefCell<HashSet<String>>,
    heard_a_beat: Notify,
}

impl<'a> Listener<'a> {
    pub fn new(options: &'a PgConnectOptions, state: &'a State) -> Listener<'a> {
        Listener {
            options,
            state,
            last_heard: RefCell::default(),
            fell_silent: RefCell::default(),
            heard_a_beat: Notify::new(),
        }
    }

    pub async fn connect(&self) -> sqlx::Result<Session> {
        within(CONNECTING, async {
            let pool = PgPoolOptions::new().max_connections(1);
            let pool = pool.connect_lazy_with(self.options.clone());
            let mut listener = PgListener::connect_with(&pool).await?;
            listener.eager_reconnect(false);
            listener.listen(CHANNEL).await?;
            // Looking before locking: of two that start together, one at least finds itself alone.
            let find = sqlx::query_scalar(FIND_OTHERS).bind(PRESENCE_LOCK);
            let found_others = find.fetch_one(&mut listener).await?;
            let lock = sqlx::query_scalar("SELECT pg_try_advisory_lock_shared($1)");
            let lock = lock.bind(i64::from(PRESENCE_LOCK));
            if !lock.fetch_one(&mut listener).await? {
                let why = "a backup is being restored into it".to_owned();
                return Err(sqlx::Error::InvalidArgument(why));
            }
            Ok(Session {
                pool,
                listener,
                found_others,
            })
        })
        .await
    }

    /// Whether another server soon tells its uptime.
    pub async fn hears_another(&self) -> bool {
        (timeout(GREETING, self.heard_a_beat.notified()).await).is_ok()
    }

    /// Never ends.
    pub async fn run(&self, session: &mut Session) {
        tokio::join!(self.keep_listening(session), self.miss_the_silent());
    }

    async fn keep_listening(&self, session: &mut Session) {
        loop {
            let cause = match self.listen(&mut session.listener).await {
                Ok(()) => "the connection was closed".to_owned(),
                Err(error) => failure::detail(&error),
            };
            tracing::warn!(%cause, "other servers cannot be heard");
            *session = loop {
                sleep(PAUSE).await;
                if let Ok(session) = self.connect().await {
                    break session;
                }
            };
            tracing::info!("other servers can be heard again");
            self.pass_on(Notice::Missed);
        }
    }

    /// Returns when the connection is lost.
    async fn listen(&self, listener: &mut PgListener) -> sqlx::Result<()> {
        loop {
            match timeout(SILENCE, listener.try_recv()).await {
                Ok(heard) => match heard? {
                    Some(notification) => self.hear(notification.payload()),
                    None => return Ok(()),
                },
                // Not even our own heartbeat came.
                Err(_) => _ = within(CONNECTING, listener.execute("SELECT 1")).await?,
            }
        }
    }

    fn hear(&self, payload: &str) {
        let heard = Word::read(payload).filter(|(server, _)| *server != self.state.name);
        let Some((server, word)) = heard else {
            return;
        };
        let mut last_heard = self.last_heard.borrow_mut();
        if (last_heard.insert(server.to_owned(), Instant::now())).is_none() {
            // A newcomer is waiting for the uptime.
            self.state.beat_now.notify_one();
        }
        if self.fell_silent.borrow_mut().remove(server) {
            self.pass_on(Notice::Missed);
        }
        let server = server.to_owned();
        self.pass_on(match word {
            Word::Changed(id, seq) => Notice::Changed { id: id.into(), seq },
            Word::Deleted(id) => Notice::Deleted { id: id.into() },
            Word::Told(_, text) => Notice::Told {
                server,
                text: text.into(),
            },
            Word::Leaving => {
                last_heard.remove(&server);
                Notice::Gone { server }
            }
            Word::Beat(beat) => {
                self.state.with_uptime(|uptime, now| uptime.hear(beat, now));
                return self.heard_a_beat.notify_one();
            }
        });
    }

    async fn miss_the_silent(&self) {
        loop {
            sleep(PAUSE).await;
            let mut last_heard = self.last_heard.borrow_mut();
            for (server, _) in last_heard.extract_if(|_, heard| heard.elapsed() > SILENCE) {
                self.fell_silent.borrow_mut().insert(server.clone());
                self.pass_on(Notice::Gone { server });
            }
        }
    }

    fn pass_on(&self, notice: Notice) {
        let _ = self.state.notices.send(notice);
    }
}
