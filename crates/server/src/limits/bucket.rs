//! A rate with room for a burst.

use std::time::{Duration, Instant};

/// Starts full, and refills steadily. It is told the time, and reads no clock.
#[derive(Clone, Debug)]
pub struct Bucket {
    per_second: f64,
    burst: f64,
    tokens: f64,
    filled: Option<Instant>,
}

impl Bucket {
    pub const fn new(per_second: f64, burst: f64) -> Bucket {
        Bucket {
            per_second,
            burst,
            tokens: burst,
            filled: None,
        }
    }

    /// Takes one token, if there is one.
    pub fn take(&mut self, now: Instant) -> bool {
        let has_one = self.wait_for(1.0, now).is_zero();
        if has_one {
            self.spend(1.0, now);
        }
        has_one
    }

    /// How long it is until there are so many tokens.
    pub fn wait_for(&mut self, tokens: f64, now: Instant) -> Duration {
        self.fill(now);
        let seconds = (tokens - self.tokens).max(0.0) / self.per_second;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    /// Takes tokens for what has been used already, going into debt if need be.
    pub fn spend(&mut self, tokens: f64, now: Instant) {
        self.fill(now);
        self.tokens -= tokens;
    }

    fn fill(&mut self, now: Instant) {
        let filled = self.filled.unwrap_or(now);
        let elapsed = now.saturating_duration_since(filled).as_secs_f64();
        self.tokens = self.burst.min(self.tokens + elapsed * self.per_second);
        self.filled = Some(filled.max(now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_a_burst_and_then_the_rate() {
        let (mut bucket, start) = (Bucket::new(2.0, 5.0), Instant::now());
        let mut taken_at = |milliseconds| {
            let now = start + Duration::from_millis(milliseconds);
            (0..100).filter(|_| bucket.take(now)).count()
        };
        let taken = [1000, 1250, 1500, 0, 1500, 2500, 60_000].map(&mut taken_at);
        assert_eq!(taken, [5, 0, 1, 0, 0, 2, 5]);
    }

    #[test]
    fn a_debt_is_waited_off() {
        let (mut bucket, now) = (Bucket::new(2.0, 5.0), Instant::now());
        bucket.spend(9.0, now);
        assert_eq!(bucket.wait_for(2.0, now), Duration::from_secs(3));
    }
}
