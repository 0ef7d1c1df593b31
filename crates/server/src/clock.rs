//! This computer's time and chance.

use std::{
    sync::LazyLock,
    thread::available_parallelism,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

use ranka_game::Occasion;
use ranka_service::Machine;
pub use ranka_service::date;

use crate::secret;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
static THREADS: LazyLock<usize> = LazyLock::new(|| available_parallelism().map_or(1, usize::from));

/// Milliseconds since 1970.
pub fn now() -> i64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    elapsed.map_or(0, |elapsed| elapsed.as_millis() as i64)
}

pub fn machine() -> Machine {
    Machine {
        threads: *THREADS,
        now,
        elapsed: || START.elapsed(),
        random: secret::random_number,
    }
}

pub fn occasion() -> Occasion {
    machine().occasion()
}
