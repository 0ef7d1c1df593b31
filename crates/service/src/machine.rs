//! What a computer and a browser each provide in their own way.

use std::time::Duration;

use ranka_game::Occasion;

/// Says when work is to end with what it has.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub threads: usize,
    /// Milliseconds since 1970.
    pub now: fn() -> i64,
    /// The time since any fixed start. It never goes back.
    pub elapsed: fn() -> Duration,
    pub random: fn() -> u64,
}

impl Machine {
    /// Today, and a tossed coin.
    pub fn occasion(self) -> Occasion {
        Occasion {
            date: crate::date((self.now)()),
            takes_black: (self.random)().is_multiple_of(2),
        }
    }

    /// Turns true when this much time has passed.
    pub fn after(self, time: Duration) -> impl Fn() -> bool + Sync {
        let end = (self.elapsed)() + time;
        move || (self.elapsed)() > end
    }
}
