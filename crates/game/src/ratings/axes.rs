//! Where a chart's ticks go, and what they say.

use super::Scale;
use crate::library::{Day, short_month};

const DAYS_A_MONTH: f64 = 30.44;

pub(super) struct Axis {
    pub least: f64,
    pub most: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        (value - self.least) / (self.most - self.least)
    }

    /// Holds these values with room to spare, and has about so many ticks at most.
    pub fn of_strength(scale: Scale, least: f64, most: f64, room: f64) -> Axis {
        let (steps, margin): (&[f64], f64) = match scale {
            Scale::Rank => (&[1.0, 2.0, 3.0, 5.0, 10.0, 20.0], 1.3),
            _ => (
                &[10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 5000.0],
                15.0,
            ),
        };
        let margin = margin.max((most - least) * 0.08);
        let (least, most) = (least - margin, most + margin);
        let fitting = steps.iter().find(|&step| (most - least) / step <= room);
        let step = *fitting.unwrap_or(&steps[steps.len() - 1]) as i32;
        let (lowest, highest) = scale.range();
        let is_round = |value: &i32| match (scale, *value) {
            // Each kind of rank counts from its own start, and 1 dan is the landmark between.
            (Scale::Rank, ..=0) => (1 - value) % step == 0,
            (Scale::Rank, 1..=9) => (value - 1) % step == 0 && (most < 10.0 || value + step <= 11),
            (Scale::Rank, _) => (value - 10) % step == 0,
            _ => value % step == 0,
        };
        let values = least.max(lowest).ceil() as i32..=most.min(highest).floor() as i32;
        let ticks = values.filter(is_round).map(f64::from);
        Axis {
            least,
            most,
            ticks: ticks.map(|value| (value, scale.label(value))).collect(),
        }
    }

    /// In days, as [`Day::span`] counts them, with about so many ticks at most.
    pub fn of_time(first: f64, last: f64, room: f64) -> Axis {
        let margin = ((last - first) * 0.03).max(0.6);
        let (least, most) = (first - margin, last + margin);
        let apart = (most - least) / room;
        let years = (least / 365.25) as u32..=(most / 365.24) as u32 + 1;
        let months = years.flat_map(|year| (1..=12).map(move |month| (year, month)));
        let within = |day: &Day| (least..=most).contains(&place(*day, apart));
        let days: Vec<Day> = if apart <= 15.0 {
            let step = [1, 2, 4, 7, 15]
                .into_iter()
                .find(|&s| f64::from(s) >= apart);
            let step = step.unwrap_or(15);
            // A tick late in a month would crowd the first of the next.
            let last = if step == 1 { 31 } else { 31 - step };
            let of_month = |(year, month)| {
                let days = (1..=last).step_by(step as usize);
                days.filter_map(move |day| Day::new(year, month, day).filter(|d| d.day > 0))
            };
            months.flat_map(of_month).filter(within).collect()
        } else {
            let steps = [1, 2, 3, 6].into_iter();
            let steps = steps.chain([1, 2, 5, 10, 20, 50, 100, 200, 500].map(|years| years * 12));
            let mut steps = steps.filter(|&months| f64::from(months) * DAYS_A_MONTH >= apart);
            let step = steps.next().unwrap_or(12_000);
            let round = months.filter(|(year, month)| (year * 12 + month - 1) % step == 0);
            let start = |(year, month)| Day::new(year, if step < 12 { month } else { 0 }, 0);
            round.filter_map(start).filter(within).collect()
        };
        let ticks = days.iter().enumerate().map(|(index, &day)| {
            let is_new_year = index == 0 || days[index - 1].year != day.year;
            let label = match day.day {
                _ if is_new_year || day.month == 0 => day.in_words(),
                0 => short_month(day.month).to_owned(),
                number => format!("{number} {}", short_month(day.month)),
            };
            (place(day, apart), label)
        });
        Axis {
            least,
            most,
            ticks: ticks.collect(),
        }
    }
}

/// A day's label stands under its middle, and a month's or a year's at its start.
fn place(day: Day, apart: f64) -> f64 {
    f64::from(day.span().0) + if apart <= 15.0 { 0.5 } else { 0.0 }
}
