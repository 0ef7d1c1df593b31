//! How fast one seat may play, and one person may talk.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use ranka_game::{Seats, wire::ErrorCode};
use ranka_rules::{ByColour, Colour};

use crate::{
    error::{ApiError, ApiResult},
    limits::Bucket,
    locked,
    room::Room,
};

const MOVES_A_SECOND: f64 = 100.0;
const MESSAGES_A_SECOND: f64 = 1.0;
const MESSAGES_AT_ONCE: f64 = 5.0;
/// A room outlives its last request by this, so that it remembers the rates of players who have no
/// socket, and is not read from the store for each of their moves.
const LINGERING: Duration = Duration::from_secs(15);

pub struct Throttle(Mutex<Rates>);

struct Rates {
    seats: ByColour<Bucket>,
    /// Bounded by the messages that a game may have, and emptied when the room falls quiet.
    speakers: HashMap<String, Bucket>,
    /// Present while the room lingers.
    last_used: Option<Instant>,
}

impl Default for Throttle {
    fn default() -> Throttle {
        Throttle(Mutex::new(Rates {
            seats: ByColour::from_fn(|_| Bucket::new(MOVES_A_SECOND, MOVES_A_SECOND)),
            speakers: HashMap::new(),
            last_used: None,
        }))
    }
}

impl Room {
    fn rates(&self) -> MutexGuard<'_, Rates> {
        locked(&self.throttle.0)
    }

    pub fn admit_move(self: &Arc<Self>, seats: Seats) -> ApiResult<()> {
        let refusal = || format!("A seat may make {MOVES_A_SECOND} moves a second. Slow down.");
        self.admit(refusal, |rates, now| {
            let mut held = Colour::BOTH
                .into_iter()
                .filter(|&colour| seats[colour])
                .peekable();
            // Someone with no seat is refused for that, and takes nothing from those who have one.
            held.peek().is_none() || held.any(|colour| rates.seats[colour].take(now))
        })
    }

    pub fn admit_message(self: &Arc<Self>, speaker: &str) -> ApiResult<()> {
        let refusal = || "You are sending messages too fast. Wait a moment.".to_owned();
        self.admit(refusal, |rates, now| {
            let new = || Bucket::new(MESSAGES_A_SECOND, MESSAGES_AT_ONCE);
            rates
                .speakers
                .entry(speaker.to_owned())
                .or_insert_with(new)
                .take(now)
        })
    }

    /// Keeps the room in memory for a while, whoever else holds it.
    pub fn stay(self: &Arc<Self>) {
        drop(self.keep());
    }

    fn keep(self: &Arc<Self>) -> MutexGuard<'_, Rates> {
        let mut rates = self.rates();
        if rates.last_used.replace(Instant::now()).is_none() {
            tokio::spawn(self.clone().linger());
        }
        rates
    }

    fn admit(
        self: &Arc<Self>,
        refusal: impl FnOnce() -> String,
        take: impl FnOnce(&mut Rates, Instant) -> bool,
    ) -> ApiResult<()> {
        match take(&mut self.keep(), Instant::now()) {
            true => Ok(()),
            false => Err(ApiError::new(ErrorCode::TooFast, refusal())),
        }
    }

    async fn linger(self: Arc<Self>) {
        loop {
            tokio::time::sleep(LINGERING).await;
            let mut rates = self.rates();
            if rates
                .last_used
                .take_if(|last| last.elapsed() >= LINGERING)
                .is_some()
            {
                rates.speakers = HashMap::new();
                return;
            }
        }
    }
}
