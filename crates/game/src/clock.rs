//! Clock arithmetic. Times are in milliseconds, and the present one is always an argument.

use ranka_rules::{ByColour, Colour};

use crate::{
    Refusal,
    event::{Overtime, Reading, Timing},
    refusal::require,
    wire::{ClockFace, ClockView, ErrorCode, TimeControl},
};

const DAY_SECONDS: u32 = 86_400;
const MAX_MAIN_SECONDS: u32 = 30 * DAY_SECONDS;
const MAX_PERIOD_SECONDS: u32 = 7 * DAY_SECONDS;
const MAX_REPEATS: u32 = 100;

/// A move is forgiven up to this much of its time on the network,
const LAG_A_MOVE: u32 = 2_000;
/// out of a reserve that holds this much
const LAG_RESERVE: u32 = 10_000;
/// and regains this with each move. So a client that lies gains little.
const LAG_REGAINED: u32 = 500;

impl TryFrom<TimeControl> for Timing {
    type Error = Refusal;

    fn try_from(control: TimeControl) -> Result<Timing, Refusal> {
        let within = |name: &str, value: u32, least: u32, most: u32| {
            let message = format!("A clock's {name} is from {least} to {most}, not {value}.");
            require(
                (least..=most).contains(&value),
                ErrorCode::BadSettings,
                &message,
            )
            .map(|()| value)
        };
        let span = |name, seconds| Ok(within(name, seconds, 1, MAX_PERIOD_SECONDS)? * 1000);
        let (main, least, overtime) = match control {
            TimeControl::Absolute { main } => (main, 1, Overtime::None),
            TimeControl::Fischer { main, increment } => {
                let increment: Result<_, Refusal> = span("increment in seconds", increment);
                (
                    main,
                    1,
                    Overtime::Fischer {
                        increment: increment?,
                    },
                )
            }
            TimeControl::ByoYomi {
                main,
                period,
                periods,
            } => {
                let period = span("period in seconds", period)?;
                let periods = within("number of periods", periods, 1, MAX_REPEATS)?;
                (main, 0, Overtime::ByoYomi { period, periods })
            }
            TimeControl::Canadian {
                main,
                period,
                stones,
            } => {
                let period = span("period in seconds", period)?;
                let stones = within("number of stones", stones, 1, MAX_REPEATS)?;
                (main, 0, Overtime::Canadian { period, stones })
            }
        };
        let main = within("main time in seconds", main, least, MAX_MAIN_SECONDS)? * 1000;
        Ok(Timing { main, overtime })
    }
}

impl From<Timing> for TimeControl {
    fn from(timing: Timing) -> TimeControl {
        let main = timing.main / 1000;
        match timing.overtime {
            Overtime::None => TimeControl::Absolute { main },
            Overtime::Fischer { increment } => TimeControl::Fischer {
                main,
                increment: increment / 1000,
            },
            Overtime::ByoYomi { period, periods } => TimeControl::ByoYomi {
                main,
                period: period / 1000,
                periods,
            },
            Overtime::Canadian { period, stones } => TimeControl::Canadian {
                main,
                period: period / 1000,
                stones,
            },
        }
    }
}

impl Timing {
    fn first_reading(self) -> Reading {
        let (period, repeats) = match self.overtime {
            Overtime::None | Overtime::Fischer { .. } => (0, 0),
            Overtime::ByoYomi { period, periods } => (period, periods),
            Overtime::Canadian { period, stones } => (period, stones),
        };
        Reading {
            main: self.main,
            period,
            repeats,
            lag: LAG_RESERVE,
        }
    }

    /// The longest that one move may take.
    fn total(self, reading: Reading) -> u64 {
        let further = match self.overtime {
            Overtime::ByoYomi { period, .. } => {
                u64::from(period) * u64::from(reading.repeats.saturating_sub(1))
            }
            _ => 0,
        };
        u64::from(reading.main) + u64::from(reading.period) + further
    }

    /// The reading at the next turn, after one that took this long: no longer than the total.
    fn spend(self, mut reading: Reading, time: u64) -> Reading {
        let over = time.saturating_sub(reading.main.into());
        reading.main -= (time - over) as u32;
        match self.overtime {
            // A period that is used to its last millisecond is not lost.
            Overtime::ByoYomi { period, .. } => {
                reading.repeats -= (over.saturating_sub(1) / u64::from(period)) as u32
            }
            _ => reading.period -= over as u32,
        }
        reading
    }

    fn reward(self, mut reading: Reading) -> Reading {
        match self.overtime {
            Overtime::Fischer { increment } => {
                reading.main = (reading.main + increment).min(MAX_MAIN_SECONDS * 1000);
            }
            Overtime::Canadian { period, stones } if reading.main == 0 => {
                reading.repeats -= 1;
                if reading.repeats == 0 {
                    (reading.period, reading.repeats) = (period, stones);
                }
            }
            _ => {}
        }
        reading
    }

    /// As SGF's `OT` has it in the records of most servers.
    pub fn overtime_text(self) -> Option<String> {
        match TimeControl::from(self) {
            TimeControl::Absolute { .. } => None,
            TimeControl::Fischer { increment, .. } => Some(format!("{increment} fischer")),
            TimeControl::ByoYomi {
                period, periods, ..
            } => Some(format!("{periods}x{period} byo-yomi")),
            TimeControl::Canadian { period, stones, .. } => {
                Some(format!("{stones}/{period} Canadian"))
            }
        }
    }
}

/// Both sides' clocks, as they stood when the present turn began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clocks {
    pub timing: Timing,
    pub readings: ByColour<Reading>,
}

impl Clocks {
    pub fn new(timing: Timing) -> Clocks {
        Clocks {
            timing,
            readings: ByColour::from_fn(|_| timing.first_reading()),
        }
    }

    fn allowance(&self, colour: Colour) -> u64 {
        self.readings[colour].lag.min(LAG_A_MOVE).into()
    }

    /// How long the server waits for this side's move.
    pub fn patience(&self, colour: Colour) -> u64 {
        self.timing.total(self.readings[colour]) + self.allowance(colour)
    }

    /// The reading after a move that arrived `elapsed` into the turn, if it was in time. `spent` is
    /// what the player's own clock showed. Without it lag is forgiven only to save them.
    pub fn after_move(&self, colour: Colour, elapsed: u64, spent: Option<u64>) -> Option<Reading> {
        let before = self.readings[colour];
        let total = self.timing.total(before);
        let forgiven = elapsed
            .saturating_sub(spent.unwrap_or(total))
            .min(self.allowance(colour));
        let charged = Some(elapsed - forgiven).filter(|&charged| charged <= total)?;
        Some(Reading {
            lag: LAG_RESERVE.min(before.lag - forgiven as u32 + LAG_REGAINED),
            ..self.timing.reward(self.timing.spend(before, charged))
        })
    }

    /// The reading after a turn that ended with no move.
    pub fn after_pause(&self, colour: Colour, elapsed: u64) -> Reading {
        let before = self.readings[colour];
        self.timing
            .spend(before, elapsed.min(self.timing.total(before)))
    }

    pub fn view(&self, running: Option<Colour>, elapsed: u64) -> ClockView {
        let faces = ByColour::from_fn(|colour| {
            let Reading {
                main,
                period,
                repeats,
                ..
            } = self.readings[colour];
            let is_canadian = matches!(self.timing.overtime, Overtime::Canadian { .. });
            ClockFace {
                main_ms: main,
                period_ms: period,
                periods: if is_canadian { 0 } else { repeats },
                stones: if is_canadian { repeats } else { 0 },
            }
        });
        ClockView {
            control: self.timing.into(),
            faces: faces.into(),
            running: running.map(Into::into),
            elapsed_ms: running.map_or(0, |_| elapsed.try_into().unwrap_or(u32::MAX)),
        }
    }
}
