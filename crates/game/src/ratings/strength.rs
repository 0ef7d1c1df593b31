//! Ranks and ratings, as servers and languages write them.

use serde::Serialize;

use crate::library::{Number, fold};

/// Professional ranks go on from the highest amateur one.
const HIGHEST_DAN: f64 = 9.0;
const LOWEST_KYU: f64 = 50.0;

const KYU: [&str; 9] = ["k", "kyu", "kyuu", "gup", "级", "級", "급", "кю", "к"];
const DAN: [&str; 7] = ["d", "dan", "a", "段", "단", "дан", "д"];
const PRO: [&str; 8] = [
    "p",
    "pro",
    "professional",
    "プロ",
    "职业",
    "職業",
    "프로",
    "про",
];
const RATING: [&str; 4] = ["elo", "gor", "rating", "r"];

/// What a number measures. Each has an axis of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    /// One a rank: 2 kyu is -1, 1 kyu 0, 1 dan 1, and 1 dan professional 10.
    Rank,
    /// A Go server's or a federation's number.
    Rating,
    /// A chess rating.
    Elo,
}

impl Scale {
    /// A value as players write it.
    pub fn label(self, value: f64) -> String {
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        match self {
            Scale::Rank if value < 1.0 => format!("{}k", tenths(1.0 - value)),
            Scale::Rank if value < HIGHEST_DAN + 1.0 => format!("{}d", tenths(value)),
            Scale::Rank => format!("{}p", tenths(value - HIGHEST_DAN)),
            _ => format!("{value:.0}"),
        }
    }

    /// The least and the greatest value that has a label.
    pub(super) fn range(self) -> (f64, f64) {
        match self {
            Scale::Rank => (1.0 - LOWEST_KYU, 2.0 * HIGHEST_DAN),
            _ => (0.0, f64::MAX),
        }
    }
}

/// The rank and the rating in a text such as `3k?`, `五段`, `1686*` or `2d (2150)`.
pub fn strengths(text: &str) -> impl Iterator<Item = (Scale, f64)> + use<> {
    let text = with_digits(&fold(text));
    let numbers = Number::all_in(&text);
    let words: Vec<_> = words(&text).collect();
    let rank = rank(&numbers, words.iter().any(|word| PRO.contains(word)));
    // Among other words, a number is more likely a year or a title's term.
    let is_plain = rank.is_some() || words.iter().all(|word| RATING.contains(word));
    let rating = numbers
        .iter()
        .filter(|number| is_plain && !number.before.ends_with(['.', '±']))
        .find_map(|number| rating(number.digits));
    let found = [(Scale::Rank, rank), (Scale::Rating, rating)];
    (found.into_iter()).filter_map(|(scale, value)| Some((scale, value?)))
}

pub(super) fn rating(digits: &str) -> Option<f64> {
    let number = digits.parse::<u16>().ok();
    number.filter(|n| (100..10_000).contains(n)).map(f64::from)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| !["", "st", "nd", "rd", "th"].contains(word))
}

fn rank(numbers: &[Number], is_pro: bool) -> Option<f64> {
    numbers.iter().enumerate().find_map(|(index, number)| {
        let unit = words(number.after).next()?;
        // Chinese, Japanese and Korean put no space before a following word.
        let is = |units: &[&str]| {
            let fits = |known: &&str| {
                unit == *known || known.len() == 3 && !known.is_ascii() && unit.starts_with(known)
            };
            units.iter().any(fits)
        };
        let count: f64 = match index.checked_sub(1) {
            Some(whole) if [".", ","].contains(&number.before) => {
                format!("{}.{}", numbers[whole].digits, number.digits).parse()
            }
            _ => number.digits.parse(),
        }
        .ok()?;
        if is(&KYU) {
            return (count > 0.0 && count <= LOWEST_KYU).then_some(1.0 - count);
        }
        let is_rank = (is(&DAN) || is(&PRO)) && (1.0..HIGHEST_DAN + 1.0).contains(&count);
        is_rank.then_some(count + if is_pro { HIGHEST_DAN } else { 0.0 })
    })
}

/// Writes Chinese numerals in digits: `二十三級` is `23級`.
fn with_digits(text: &str) -> String {
    let digit = |c: char| "一二三四五六七八九".chars().position(|found| found == c);
    let text = text
        .replace("shodan", "1d")
        .replace('初', "1")
        .replace("초단", "1단");
    let letters: Vec<char> = text.chars().collect();
    let is_digit = |at: Option<usize>| at.and_then(|at| digit(*letters.get(at)?)).is_some();
    let written = letters.iter().enumerate().map(|(at, &c)| match digit(c) {
        Some(index) => (index + 1).to_string(),
        None if c == '十' => {
            let tens = if is_digit(at.checked_sub(1)) { "" } else { "1" };
            format!("{tens}{}", if is_digit(Some(at + 1)) { "" } else { "0" })
        }
        None => c.to_string(),
    });
    written.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_and_ratings_are_read_as_servers_and_languages_write_them() {
        for (expected, texts) in [
            (
                "3k",
                &[
                    "3k?", "3K*", "3 kyu", "3-kyū", "3级", "三級", "3급", "3 кю", "3k+",
                ][..],
            ),
            ("23k", &["二十三級", "２３級"]),
            ("10k", &["十级"]),
            ("4.5k", &["4.5k"]),
            ("1d", &["初段", "1st dan", "shodan", "초단", "1D "]),
            (
                "5d",
                &["5段", "五段", "5단", "5d ama", "业余5段", "アマ五段格"],
            ),
            (
                "9p",
                &[
                    "9p",
                    "P9段",
                    "9 dan pro",
                    "职业九段",
                    "프로 9단",
                    "9p, Meijin",
                ],
            ),
            (
                "1686",
                &["1686*", "1686?", "Elo 1686", "1686.53", "1686 ± 120"],
            ),
            ("2d 2150", &["2d (2150)", "2150 2d"]),
            (
                "",
                &[
                    "?",
                    "NR",
                    "-",
                    "0",
                    "0k",
                    "十段",
                    "99d",
                    "Honinbo 1998",
                    "ama",
                ],
            ),
        ] {
            for text in texts {
                let labels = strengths(text).map(|(scale, value)| scale.label(value));
                assert_eq!(labels.collect::<Vec<_>>().join(" "), expected, "{text}");
            }
        }
    }

    #[test]
    fn one_kyu_and_one_dan_are_neighbours() {
        let value = |text| strengths(text).next().unwrap().1;
        assert_eq!(value("1d") - value("1k"), value("1k") - value("2k"));
    }
}
