//! Dates as records write them.

use std::fmt;

use super::fold;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Japan's eras, each with the year before its first.
const ERAS: [(&str, u32); 5] = [
    ("明治", 1867),
    ("大正", 1911),
    ("昭和", 1925),
    ("平成", 1988),
    ("令和", 2018),
];

const LAST_YEAR: u32 = 2999;

/// A day, or only a month or a year: what is unknown is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    pub(crate) year: u32,
    pub(crate) month: u32,
    pub(crate) day: u32,
}

/// A run of digits, with the text on either side as far as the next run.
pub(crate) struct Number<'a> {
    pub before: &'a str,
    pub digits: &'a str,
    pub after: &'a str,
}

impl Number<'_> {
    pub fn all_in(text: &str) -> Vec<Number<'_>> {
        let split = |text, at_digit: bool| {
            let end = str::find(text, |c: char| c.is_ascii_digit() == at_digit);
            text.split_at(end.unwrap_or(text.len()))
        };
        let (mut numbers, (mut before, mut rest)) = (Vec::new(), split(text, true));
        while !rest.is_empty() {
            let (digits, tail) = split(rest, false);
            let (after, tail) = split(tail, true);
            numbers.push(Number {
                before,
                digits,
                after,
            });
            (before, rest) = (after, tail);
        }
        numbers
    }

    fn value(&self) -> u32 {
        self.digits.parse().unwrap_or(0)
    }

    fn is_short(&self) -> bool {
        self.digits.len() <= 2
    }

    /// Whether it goes on from the number before it, as part of one date.
    fn is_joined(&self) -> bool {
        ["-", "/", ".", "–", "年", "月", "년", "월"].contains(&self.before.trim())
    }
}

impl Day {
    /// Keeps as much as makes sense: 30 February is February.
    pub(crate) fn new(year: u32, month: u32, day: u32) -> Option<Day> {
        let month = if month <= 12 { month } else { 0 };
        let exists = month > 0 && day <= days_in(year, month);
        let day = if exists { day } else { 0 };
        ((1..=LAST_YEAR).contains(&year)).then_some(Day { year, month, day })
    }

    /// The first date in a text, such as `1996-05-06,07`, `2020.??.??`, `2009年3月1日`,
    /// `3 May 2020` or `25.12.2020`.
    pub fn find(text: &str) -> Option<Day> {
        let text = fold(text);
        let numbers = Number::all_in(&text);
        let (index, year) = numbers.iter().enumerate().find_map(|(index, number)| {
            let era = ERAS.iter().find(|(era, _)| number.before.ends_with(era));
            let year = match (number.digits.len(), era) {
                (1 | 2, Some((_, start))) => start + number.value(),
                (4 | 8 | 12 | 14, _) => number.digits[..4].parse().ok()?,
                _ => return None,
            };
            Some((index, year))
        })?;
        let found = &numbers[index];
        if let Some(rest) = found.digits.get(4..8) {
            return Day::new(year, rest[..2].parse().ok()?, rest[2..].parse().ok()?);
        }
        if let [.., first, second] = &numbers[..index]
            && (first.is_short() && second.is_short() && second.is_joined() && found.is_joined())
        {
            return match (first.value(), second.value()) {
                (month, day @ 13..) => Day::new(year, month, day),
                // With slashes, either may be the month.
                (day @ ..=12, month) if day != month && found.before == "/" => Day::new(year, 0, 0),
                (day, month) => Day::new(year, month, day),
            };
        }
        let later = numbers[index + 1..].iter();
        let mut parts = later.map_while(|n| (n.is_short() && n.is_joined()).then(|| n.value()));
        if let Some(month) = parts.next() {
            return Day::new(year, month, parts.next().unwrap_or(0));
        }
        let is_day =
            |n: &&Number| n.is_short() && !n.before.ends_with(':') && !n.after.starts_with(':');
        let day = numbers.iter().find(is_day).map_or(0, Number::value);
        Day::new(year, named_month(&text).unwrap_or(0), day)
    }

    /// As `20260500`, which sorts as time does.
    pub fn number(self) -> u32 {
        self.year * 10_000 + self.month * 100 + self.day
    }

    pub fn from_number(number: u32) -> Option<Day> {
        Day::new(number / 10_000, number / 100 % 100, number % 100)
    }

    /// The least and the greatest [`number`](Day::number) of a search that begins or ends with it.
    /// One that begins on 1 May takes in the games that are dated only as May.
    pub fn bounds(self) -> (u32, u32) {
        let (year, number) = (self.year * 10_000, self.number());
        let least = match (self.month, self.day) {
            (..=1, ..=1) => year,
            (_, 1) => number - 1,
            _ => number,
        };
        match (self.month, self.day) {
            (0, _) => (least, year + 1231),
            (_, 0) => (least, number + 31),
            _ => (least, number),
        }
    }

    /// The days from the start of year 1 to its start, and how many it lasts.
    pub(crate) fn span(self) -> (u32, u32) {
        let years = self.year - 1;
        let days_of = |months: std::ops::Range<u32>| months.map(|m| days_in(self.year, m)).sum();
        let start: u32 = days_of(1..self.month);
        let start = start + years * 365 + years / 4 - years / 100 + years / 400;
        match (self.month, self.day) {
            (0, _) => (start, days_of(1..13)),
            (month, 0) => (start, days_in(self.year, month)),
            (_, day) => (start + day - 1, 1),
        }
    }

    /// As `3 May 2020`.
    pub(crate) fn in_words(self) -> String {
        let Day { year, month, day } = self;
        match (month, day) {
            (0, _) => year.to_string(),
            (_, 0) => format!("{} {year}", short_month(month)),
            _ => format!("{day} {} {year}", short_month(month)),
        }
    }
}

pub(crate) fn short_month(month: u32) -> &'static str {
    &MONTHS[month as usize - 1][..3]
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        let known = [self.month, self.day].into_iter().filter(|&part| part > 0);
        known
            .into_iter()
            .try_for_each(|part| write!(f, "-{part:02}"))
    }
}

fn named_month(folded: &str) -> Option<u32> {
    let words = folded.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.len() >= 3).find_map(|word| {
        let is_it = |name: &&str| name.to_lowercase().starts_with(word);
        Some(MONTHS.iter().position(is_it)? as u32 + 1)
    })
}

fn days_in(year: u32, month: u32) -> u32 {
    let divides = |by| year.is_multiple_of(by);
    match month {
        2 => 28 + u32::from(divides(4) && (!divides(100) || divides(400))),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::Day;

    #[test]
    fn dates_are_found_as_people_and_programs_write_them() {
        for (text, expected) in [
            ("2019-02-28,2020-02-29,03-01", "2019-02-28"),
            ("1996-05,06", "1996-05"),
            ("1996,1997", "1996"),
            ("2001/08/25 13:07:29", "2001-08-25"),
            ("2020.??.??", "2020"),
            ("2020.07.??", "2020-07"),
            ("2021-02-30", "2021-02"),
            ("2021-00-00", "2021"),
            ("20200814", "2020-08-14"),
            ("２００９年３月１日", "2009-03-01"),
            ("2009년 3월 1일", "2009-03-01"),
            ("平成21年3月1日", "2009-03-01"),
            ("Published 1934-05-06", "1934-05-06"),
            ("1600 approx. (Keicho era, 1596-1615)", "1600"),
            ("0850 onwards", "0850"),
            ("3rd May 2020", "2020-05-03"),
            ("Sat Dec 26 09:22:44 2020", "2020-12-26"),
            ("September 1999", "1999-09"),
            ("03.04.2020", "2020-04-03"),
            ("12/25/2020", "2020-12-25"),
            ("25/12/2020", "2020-12-25"),
            ("03/04/2020", "2020"),
            ("????.??.??", ""),
            ("0000-00-00", ""),
            ("196", ""),
        ] {
            let found = Day::find(text).map(|day| day.to_string());
            assert_eq!(found.unwrap_or_default(), expected, "{text}");
        }
    }

    #[test]
    fn days_are_counted_across_leap_years() {
        let span = |text| Day::find(text).unwrap().span();
        assert_eq!(span("2000-03-01").0 - span("1970-01-01").0, 11_017);
        assert_eq!((span("2024").1, span("2100-02").1), (366, 28));
    }
}
