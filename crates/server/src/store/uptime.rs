//! The time that game clocks count. It passes only while moves can be made.

use std::time::{Duration, Instant};

/// How long players have to come back after a start or a failure.
pub const GRACE: Duration = Duration::from_secs(5);

/// Uptime is read at least each second, and commits are quick. A longer gap or wait is a stall.
const STALL: Duration = Duration::from_secs(2);

/// What servers tell each other, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    pub uptime: u64,
    /// How much longer it will stand still.
    pub still_for: u64,
}

pub struct Uptime {
    counted: Duration,
    counted_at: Instant,
    still_until: Instant,
    writing_since: Option<Instant>,
    is_failing: bool,
    has_begun: bool,
}

impl Uptime {
    /// Counts nothing before a [`hold`](Uptime::hold), or a beat from a server that is running.
    pub fn new(stored: u64, now: Instant) -> Uptime {
        Uptime {
            counted: Duration::from_millis(stored),
            counted_at: now,
            still_until: now,
            writing_since: None,
            is_failing: false,
            has_begun: false,
        }
    }

    pub fn read(&mut self, now: Instant) -> u64 {
        let has_stalled = now > self.counted_at + STALL;
        if self.has_begun && !self.is_failing && !has_stalled {
            let from = self.counted_at.max(self.still_until);
            let until = (self.writing_since).map_or(now, |began| now.min(began + STALL));
            self.counted += until.saturating_duration_since(from);
        }
        self.counted_at = self.counted_at.max(now);
        self.counted.as_millis() as u64
    }

    /// Stands still while players come back.
    pub fn hold(&mut self, now: Instant) {
        self.hold_for(GRACE, now);
    }

    fn hold_for(&mut self, time: Duration, now: Instant) {
        self.read(now);
        self.still_until = self.still_until.max(now + time);
        self.has_begun = true;
    }

    pub fn write_begins(&mut self, now: Instant) {
        self.read(now);
        self.writing_since = Some(now);
    }

    pub fn write_ends(&mut self, now: Instant) {
        self.read(now);
        if (self.writing_since.take()).is_some_and(|began| now > began + STALL) {
            self.hold(now);
        }
    }

    /// Stands still until the store is [`mended`](Uptime::mended).
    pub fn write_failed(&mut self, now: Instant) {
        self.read(now);
        self.is_failing = true;
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    pub fn mended(&mut self, now: Instant) {
        self.hold(now);
        self.is_failing = false;
    }

    pub fn beat(&mut self, now: Instant) -> Beat {
        let still_for = match self.is_failing {
            true => GRACE,
            false => self.still_until.saturating_duration_since(now),
        };
        Beat {
            uptime: self.read(now),
            still_for: still_for.as_millis() as u64,
        }
    }

    /// Servers follow whichever has counted most, and stand still together. A beat is a little old
    /// when it is heard, so they never drive each other on.
    pub fn hear(&mut self, beat: Beat, now: Instant) {
        self.hold_for(Duration::from_millis(beat.still_for).min(GRACE), now);
        self.counted = self.counted.max(Duration::from_millis(beat.uptime));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An uptime, and a time of our own that is looked at each second, as the heartbeat does.
    struct Timed(Uptime, Instant);

    impl Timed {
        fn from(stored: u64) -> Timed {
            let now = Instant::now();
            let mut uptime = Uptime::new(stored, now);
            uptime.hold_for(Duration::ZERO, now);
            Timed(uptime, now)
        }

        fn after(&mut self, milliseconds: u64) -> u64 {
            self.1 += Duration::from_millis(milliseconds);
            self.0.read(self.1)
        }

        fn run(&mut self, seconds: u64) -> u64 {
            (0..seconds).fold(0, |_, _| self.after(1000))
        }

        fn then(&mut self, act: fn(&mut Uptime, Instant)) -> &mut Timed {
            act(&mut self.0, self.1);
            self
        }

        fn hear(&mut self, other: &mut Timed) {
            self.0.hear(other.0.beat(other.1), self.1);
        }
    }

    #[test]
    fn it_goes_on_from_the_stored_value_once_players_could_return() {
        let now = Instant::now();
        let mut time = Timed(Uptime::new(70_000, now), now);
        assert_eq!(time.run(2), 70_000);
        assert_eq!(time.then(Uptime::hold).run(4), 70_000);
        assert_eq!(time.after(1250), 70_250);
        assert_eq!(time.run(60), 130_250);
    }

    #[test]
    fn frequent_readings_lose_no_fraction() {
        let Timed(mut uptime, start) = Timed::from(0);
        let read = |step| uptime.read(start + Duration::from_micros(300) * step);
        assert_eq!((1..=10_000).map(read).last(), Some(3000));
        assert_eq!(uptime.read(start), 3000);
    }

    #[test]
    fn a_suspend_is_not_counted() {
        let mut time = Timed::from(0);
        assert_eq!(time.after(1900), 1900);
        assert_eq!(time.after(3_600_000), 1900);
        assert_eq!(time.after(500), 2400);
    }

    #[test]
    fn it_stands_still_while_writes_fail_and_for_a_while_after() {
        let mut time = Timed::from(0);
        time.run(3);
        assert_eq!(time.then(Uptime::write_failed).run(100), 3000);
        assert_eq!(time.then(Uptime::mended).run(5), 3000);
        assert_eq!(time.run(1), 4000);
    }

    #[test]
    fn a_commit_that_hangs_is_a_stall_and_a_slow_one_is_not() {
        let mut time = Timed::from(0);
        time.then(Uptime::write_begins).run(1);
        assert_eq!(time.then(Uptime::write_ends).run(1), 2000);
        assert_eq!(time.then(Uptime::write_begins).run(30), 4000);
        assert_eq!(time.then(Uptime::write_ends).run(6), 5000);
    }

    #[test]
    fn servers_follow_the_highest_count_and_never_go_back() {
        let (mut old, mut new) = (Timed::from(9000), Timed::from(100));
        old.hear(&mut new);
        new.hear(&mut old);
        assert_eq!((old.run(1), new.run(1)), (10_000, 10_000));
    }

    #[test]
    fn servers_stand_still_together() {
        let (mut failed, mut well) = (Timed::from(0), Timed::from(0));
        failed.then(Uptime::write_failed).then(Uptime::mended);
        failed.run(2);
        well.hear(&mut failed);
        assert_eq!((failed.run(4), well.run(4)), (1000, 1000));
    }
}
