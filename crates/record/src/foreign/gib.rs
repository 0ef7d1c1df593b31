//! Tygem's GIB: `\[NAME=value\]` fields between `\HS` and `\HE`, then the game's events between
//! `\GS` and `\GE`.

use std::collections::HashMap;

use ranka_rules::Colour;

use super::draft::Draft;
use super::lines::{Line, Lines};
use super::wording;
use crate::ErrorKind;
use crate::node::either;
use crate::notes::Fault;
use crate::problem::excerpt;

/// Real headers have about 35.
const MOST_FIELDS: usize = 1000;

pub(super) fn starts(lines: &Lines) -> bool {
    lines.peek() == "\\HS"
}

pub(super) fn goes_on(lines: &Lines) -> bool {
    let line = lines.peek();
    line == "\\GS" || line.starts_with("\\[GAME") || line.starts_with("\\[GIBOKIND=")
}

pub(super) fn read(mut lines: Lines) -> Result<Draft, Fault> {
    let start = lines.offset();
    let header = Header::read(&mut lines);
    let mut draft = Draft::new(header.part("GAMEINFOMAIN", "LINE:"), start)?;
    header.describe(&mut draft, start);

    let end = lines.end();
    let mut to_move = Colour::Black;
    for line in lines {
        if line.text == "\\GE" {
            return Ok(draft);
        }
        // `STO 0 9 1 3 1` may be what is left of `STO 0 9 1 3 15`.
        if line.is_ended {
            event(line, &mut draft, &mut to_move)?;
        }
    }
    draft.note_cut(end);
    Ok(draft)
}

fn event(line: Line, draft: &mut Draft, to_move: &mut Colour) -> Result<(), Fault> {
    let (command, remark) = line.text.split_once("&4").unwrap_or((line.text, ""));
    let words: Vec<_> = command.split_whitespace().take(6).collect();
    let malformed = |what: &str| {
        let message = format!("\"{}\" is not {what}", excerpt(line.text));
        Fault::new(line.offset, ErrorKind::Malformed, message)
    };
    match words[..] {
        ["INI", _, _, stones, ..] if draft.moves() == 0 => {
            let stones = stones.parse().map_err(|_| malformed("a handicap"))?;
            draft.place_handicap(stones, line.offset)?;
            if stones >= 2 {
                *to_move = Colour::White;
            }
        }
        ["STO", _, _, colour @ ("1" | "2"), column, row] => {
            let point = || draft.grid.point(column.parse().ok()?, row.parse().ok()?);
            let point = point().ok_or_else(|| malformed("a move on this board"))?;
            let colour = Colour::BOTH[usize::from(colour == "2")];
            draft.play(colour, Some(point), line.offset)?;
            *to_move = colour.other();
        }
        ["STO", ..] => return Err(malformed("a move")),
        ["SKI", ..] => {
            draft.play(*to_move, None, line.offset)?;
            *to_move = to_move.other();
        }
        // The steps of counting, and the lines of numbers that open the game.
        [] | ["REM" | "\\GS", ..] => {}
        [first, ..] if first.parse::<u32>().is_ok() => {}
        [first, ..] => draft.note_skipped(line.offset, first),
    }
    if !remark.trim().is_empty() {
        draft.comment(draft.end(), remark.trim());
    }
    Ok(())
}

/// Most facts are given up to three times: in a field of their own, in a list such as
/// `GAMEINFOMAIN`, and under one letter in `GAMETAG`. Newer files have only the lists.
struct Header<'a> {
    fields: HashMap<&'a str, String>,
}

impl<'a> Header<'a> {
    /// Reads up to the game's first line.
    fn read(lines: &mut Lines<'a>) -> Self {
        let mut fields = HashMap::new();
        let mut open: Option<(&str, String)> = None;
        let in_game = |line: &str| ["\\GS", "INI ", "STO "].iter().any(|s| line.starts_with(s));
        while !in_game(lines.peek())
            && let Some(Line { text, .. }) = lines.next()
        {
            let field = text.strip_prefix("\\[").and_then(|f| f.split_once('='));
            match (field, &mut open) {
                (Some((name, value)), _) => open = Some((name, value.to_owned())),
                (None, Some((_, value))) => value.extend(["\n", text]),
                (None, None) => {}
            }
            if let Some((name, mut value)) = open.take_if(|(_, value)| value.ends_with("\\]"))
                && fields.len() < MOST_FIELDS
            {
                value.truncate(value.len() - 2);
                fields.insert(name, value);
            }
        }
        Header { fields }
    }

    fn field(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", |value| value.trim())
    }

    /// What follows a key in a field that is a list.
    fn part(&self, list: &str, key: &str) -> &str {
        let mut parts = self.field(list).split(',');
        let value = parts.find_map(|part| part.trim().strip_prefix(key));
        value.unwrap_or_default().trim()
    }

    /// A number that is given in tenths.
    fn tenths(&self, key: &str, letter: &str) -> Option<f64> {
        let places = [
            self.part("GAMEINFOMAIN", &format!("{key}:")),
            self.field(&format!("GAME{key}")),
            self.part("GAMETAG", letter),
        ];
        Some(places.into_iter().find_map(wording::number)? / 10.0)
    }

    fn describe(&self, draft: &mut Draft, offset: usize) {
        for colour in Colour::BOTH {
            let (name, rank) = self.player(colour);
            draft.name_player(colour, name, &rank);
        }
        let reverse = self.tenths("DUM", "D").filter(|&points| points != 0.0);
        match (self.tenths("GONGJE", "G"), reverse) {
            (komi, Some(reverse)) => {
                let message = format!("DUM was read as a reverse komi of {reverse} for Black");
                draft.notes.add(offset, message);
                draft.record.set_komi(komi.unwrap_or(0.0) - reverse);
            }
            (Some(komi), None) => draft.record.set_komi(komi),
            (None, None) => {}
        }
        match self.result() {
            Some(result) => draft.inform("RE", result),
            None => draft.set_worded_result(self.field("GAMERESULT")),
        }
        let dates = [
            self.part("GAMEINFOSUB", "GDATE:"),
            self.part("GAMETAG", "C"),
            self.field("GAMEDATE"),
        ];
        let date = dates.into_iter().find_map(wording::date);
        draft.inform("DT", date.unwrap_or_default());
        for (property, field, key) in [
            ("GN", "GAMENAME", "GNAME:"),
            ("PC", "GAMEPLACE", "GPLC:"),
            ("GC", "GAMECOMMENT", "GCMT:"),
        ] {
            let text = first_filled([self.field(field), self.part("GAMEINFOSUB", key)]);
            draft.inform(property, text);
        }
        draft.inform("AN", self.field("GAMELECNAME"));
        self.time(draft);
    }

    fn player(&self, colour: Colour) -> (&str, String) {
        let (side, letter) = (either(colour, "BLACK", "WHITE"), colour.letter());
        let listed =
            |key: &str| self.part(&format!("{letter}USERINFO"), &format!("{letter}{key}:"));
        let full = self.field(&format!("GAME{side}NAME"));
        let bracketed = full
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('));
        let last_word = || full.rsplit_once(' ').filter(|(_, w)| wording::is_rank(w));
        let (name, rank) = bracketed.or_else(last_word).unwrap_or((full, ""));
        let nick = self.field(&format!("GAME{side}NICK"));
        let name = first_filled([name.trim(), nick, listed("NICK"), listed("ID")]);
        let level = first_filled([self.field(&format!("GAME{side}LEVEL")), listed("LV")]);
        let rank = match level.parse::<u8>() {
            _ if !rank.is_empty() => rank.to_owned(),
            Ok(level @ 0..=17) => format!("{}k", 18 - level),
            Ok(level @ 18..=26) => format!("{}d", level - 17),
            Ok(_) => String::new(),
            Err(_) => level.to_owned(),
        };
        (name, rank)
    }

    fn result(&self) -> Option<String> {
        let code = [
            self.part("GAMEINFOMAIN", "GRLT:"),
            self.part("GAMETAG", "W"),
        ];
        let margin = || self.tenths("ZIPSU", "Z").filter(|&points| points > 0.0);
        Some(match first_filled(code) {
            "0" => format!("B+{}", margin()?),
            "1" => format!("W+{}", margin()?),
            "3" => "B+R".to_owned(),
            "4" => "W+R".to_owned(),
            // The loser's connection was lost.
            "5" => "B+F".to_owned(),
            "6" => "W+F".to_owned(),
            "7" => "B+T".to_owned(),
            "8" => "W+T".to_owned(),
            _ => return None,
        })
    }

    fn time(&self, draft: &mut Draft) {
        let numbers = |text: &str| -> Option<[u32; 3]> {
            let mut parts = text.split('-').map(|part| part.trim().parse().ok());
            Some([parts.next()??, parts.next()??, parts.next()??])
        };
        let tagged = || numbers(self.part("GAMETAG", "T")).map(|[a, b, main]| [main, a, b]);
        let listed = numbers(self.part("GAMEINFOMAIN", "GTIME:"));
        // An untimed game keeps a period in its tag, and no main time.
        if let Some([main, seconds, periods]) = listed.or_else(|| tagged().filter(|t| t[0] > 0)) {
            draft.inform("TM", main.to_string());
            if seconds > 0 && periods > 0 {
                draft.inform("OT", format!("{periods}x{seconds} byo-yomi"));
            }
        }
    }
}

fn first_filled<const N: usize>(texts: [&str; N]) -> &str {
    let filled = texts.into_iter().find(|text| !text.is_empty());
    filled.unwrap_or_default()
}
