//! Ranks, dates and results as servers word them, put into SGF's notation.

use ranka_rules::Colour;

/// What follows the number of a rank, in lower case, and SGF's letter for it.
const GRADES: [(&str, char); 13] = [
    ("dp", 'p'),
    ("p", 'p'),
    ("d", 'd'),
    ("dan", 'd'),
    ("-dan", 'd'),
    ("段", 'd'),
    ("단", 'd'),
    ("k", 'k'),
    ("kyu", 'k'),
    ("-kyu", 'k'),
    ("级", 'k'),
    ("級", 'k'),
    ("급", 'k'),
];

fn standard_rank(text: &str) -> Option<String> {
    let bare = text.trim_end_matches(['*', '?', '+']);
    let (number, grade) = bare.split_at(bare.find(|c: char| !c.is_ascii_digit())?);
    let is_it = |(word, _): &&(&str, char)| word.eq_ignore_ascii_case(grade.trim());
    let (_, letter) = GRADES.iter().find(is_it)?;
    let number: u8 = number.parse().ok()?;
    Some(format!("{number}{letter}{}", &text[bare.len()..]))
}

/// `4d` for `4D`, `9p` for `9DP`, `7k` for `7급`. A title stays as it is.
pub(super) fn rank(text: &str) -> String {
    standard_rank(text.trim()).unwrap_or_else(|| text.to_owned())
}

pub(super) fn is_rank(text: &str) -> bool {
    let is_spelt_out = text.ends_with(['段', '단', '级', '級', '급']) && text.chars().count() <= 5;
    is_spelt_out || standard_rank(text).is_some()
}

/// The day that starts a text such as `2020- 8-14-12-10`, `2012年11月22日` or `20160416 [00:36]`.
pub(super) fn date(text: &str) -> Option<String> {
    let mut numbers = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    let parts = match numbers.next()? {
        packed if packed.len() >= 8 => [&packed[..4], &packed[4..6], &packed[6..8]],
        year if year.len() == 4 => [year, numbers.next()?, numbers.next()?],
        _ => return None,
    };
    let [year, month, day] = parts.map(|digits| digits.parse::<u16>().unwrap_or(0));
    (year > 0 && (1..=12).contains(&month) && (1..=31).contains(&day))
        .then(|| format!("{year:04}-{month:02}-{day:02}"))
}

/// A number with a decimal point or comma.
pub(super) fn number(text: &str) -> Option<f64> {
    let number = text.trim().replace(',', ".").parse().ok();
    number.filter(|number: &f64| number.abs() < 1e9)
}

/// The result in a sentence such as `White loses on time`, `흑 불계승` or `白11目半胜`.
pub(super) fn result(sentence: &str) -> Option<String> {
    // WBaduk adds both sides' points after the arrows.
    let sentence = sentence.split(">>").next()?;
    let sentence = without_colour_codes(sentence).to_lowercase();
    let find = |words: &[&str]| words.iter().filter_map(|word| sentence.find(word)).min();
    let has = |words: &[&str]| find(words).is_some();
    if has(&["draw", "jigo", "무승부", "和棋", "持碁"]) {
        return Some("0".to_owned());
    }
    let named = [
        (find(&["black", "흑", "黑", "黒"]), Colour::Black),
        (find(&["white", "백", "白"]), Colour::White),
    ];
    let named = named.into_iter().filter(|(at, _)| at.is_some());
    let (_, subject) = named.min_by_key(|&(at, _)| at)?;
    let winner = if has(&["win", "won", "승", "胜", "勝"]) {
        subject
    } else if has(&["lose", "lost", "resign", "패", "负", "負", "败"]) {
        subject.other()
    } else {
        return None;
    };
    let how = if has(&["resi", "불계", "기권", "中盘", "中盤", "中押"]) {
        "R".to_owned()
    } else if has(&["time", "시간", "时", "時"]) {
        "T".to_owned()
    } else if has(&["disconnect", "forfeit", "반칙", "反則"]) {
        "F".to_owned()
    } else {
        let half = if has(&["半", "반"]) { 0.5 } else { 0.0 };
        let digits = sentence
            .split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')
            .find_map(|digits| number(digits.trim_matches(['.', ','])));
        // Chinese counting gives stones and their fractions, which are not points.
        if has(&["子"]) {
            return None;
        }
        margin(digits.unwrap_or(0.0) + half)
    };
    Some(format!("{}+{how}", winner.letter()))
}

/// Text copied from a terminal may have codes such as `ESC[32m`, whose digits are no margin.
fn without_colour_codes(text: &str) -> String {
    let mut parts = text.split('\u{1B}');
    let first = parts.next();
    let rest = parts.map(|part| part.split_once('m').map_or(part, |(_, text)| text));
    first.into_iter().chain(rest).collect()
}

/// What follows `B+` for a win by some points, which is nothing if they are not known.
pub(super) fn margin(points: f64) -> String {
    if points > 0.0 {
        points.to_string()
    } else {
        String::new()
    }
}
