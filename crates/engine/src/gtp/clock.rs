//! How long to think, from what GTP says of the clock.

use std::time::Duration;

use ranka_rules::{ByColour, Colour, Game};

use super::{SYNTAX, argument, seconds};

/// The kinds of time that [`Clock::named`] reads.
pub(super) const KINDS: &str = "none absolute byoyomi canadian fischer";

/// Kept back from every move, for the controller and the connection.
const LAG_SECONDS: f64 = 0.15;
const MAX_SECONDS: f64 = 86_400.0;

/// Seconds left, and the stones to play in them: none while in main time.
#[derive(Clone, Copy, Debug, Default)]
struct Left {
    seconds: f64,
    stones: u32,
}

/// Main time, with an increment or followed by periods.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    main: f64,
    increment: f64,
    period: Left,
    /// Whether a period is for one stone, and the controller counts periods in place of stones.
    is_japanese: bool,
    left: ByColour<Left>,
}

impl Clock {
    /// A period of time with no stones to play in it means that there is no limit.
    pub fn new(main: f64, seconds: f64, stones: u32) -> Option<Clock> {
        let period = Left {
            seconds,
            stones: if seconds > 0.0 { stones } else { 0 },
        };
        let mut clock = Clock {
            main,
            increment: 0.0,
            period,
            is_japanese: false,
            left: ByColour::default(),
        };
        clock.restart();
        (seconds == 0.0 || stones > 0).then_some(clock)
    }

    /// Reads the arguments of `kgs-time_settings` or `kata-time_settings`.
    pub fn named(args: &[&str]) -> Result<Option<Clock>, &'static str> {
        let main = || seconds(args, 1);
        Ok(
            match args
                .first()
                .map(|kind| kind.to_ascii_lowercase())
                .as_deref()
            {
                Some("none") => None,
                Some("absolute") => Clock::new(main()?, 0.0, 0),
                Some("canadian") => Clock::new(main()?, seconds(args, 2)?, argument(args, 3)?),
                Some("byoyomi" | "byo-yomi") => {
                    let period = if argument::<u32>(args, 3)? > 0 {
                        seconds(args, 2)?
                    } else {
                        0.0
                    };
                    Clock::new(main()?, period, 1).map(|clock| Clock {
                        is_japanese: true,
                        ..clock
                    })
                }
                Some("fischer") => {
                    let increment = seconds(args, 2)?;
                    Clock::new(main()?, 0.0, 0).map(|clock| Clock { increment, ..clock })
                }
                _ => return Err(SYNTAX),
            },
        )
    }

    pub fn restart(&mut self) {
        let main = Left {
            seconds: self.main,
            stones: 0,
        };
        self.left = ByColour::from_fn(|_| if self.main > 0.0 { main } else { self.period });
    }

    pub fn set_left(&mut self, colour: Colour, seconds: f64, stones: u32) {
        let stones = if self.is_japanese {
            stones.min(1)
        } else {
            stones
        };
        self.left[colour] = Left { seconds, stones };
    }

    /// The time to spend on the next move.
    pub fn allowance(&self, game: &Game) -> Duration {
        let a_stone = |left: Left| {
            if left.stones > 0 {
                left.seconds / f64::from(left.stones)
            } else {
                0.0
            }
        };
        let left = self.left[game.to_move()];
        let empty = game.board().point_count() - game.position().stones().count();
        let seconds = match left.stones {
            0 => {
                let share = left.seconds / (10.0 + 0.35 * empty as f64) + self.increment;
                share.min(left.seconds) + a_stone(self.period)
            }
            _ => a_stone(left),
        };
        Duration::from_secs_f64((0.9 * seconds - LAG_SECONDS).clamp(0.0, MAX_SECONDS))
    }

    /// Keeps count for a controller that never sends `time_left`.
    pub fn spend(&mut self, colour: Colour, spent: Duration) {
        let left = &mut self.left[colour];
        left.seconds += self.increment - spent.as_secs_f64();
        match left.stones {
            0 if left.seconds > 0.0 => {}
            0 | 1 => *left = self.period,
            _ => left.stones -= 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use ranka_rules::{Board, RuleSet};

    use super::*;

    fn game() -> Game {
        Game::new(Board::grid(19, 19).unwrap(), RuleSet::Chinese.rules())
    }

    #[test]
    fn a_period_with_no_stones_is_no_limit() {
        assert!(Clock::new(0.0, 1.0, 0).is_none());
    }

    #[test]
    fn sudden_death_lasts_a_long_game() {
        let (mut clock, mut spent) = (Clock::new(300.0, 0.0, 0).unwrap(), Duration::ZERO);
        for _ in 0..250 {
            let allowance = clock.allowance(&game());
            clock.spend(Colour::Black, allowance);
            spent += allowance;
        }
        assert!((150..300).contains(&spent.as_secs()), "{spent:?}");
    }

    #[test]
    fn a_period_is_shared_among_its_stones() {
        let mut clock = Clock::new(600.0, 300.0, 25).unwrap();
        clock.set_left(Colour::Black, 20.0, 10);
        assert!((1500..2000).contains(&clock.allowance(&game()).as_millis()));
    }
}
