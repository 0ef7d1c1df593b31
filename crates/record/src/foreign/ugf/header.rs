//! `[Header]`: lines of `Name=value`, most values being lists with commas.

use ranka_rules::Colour;

use crate::foreign::draft::Draft;
use crate::foreign::lines::Line;
use crate::foreign::wording;
use crate::notes::Fault;

/// Real headers have about 20.
const MOST_FIELDS: usize = 1000;

pub(super) struct Header<'a> {
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Header<'a> {
    pub fn read(lines: impl Iterator<Item = Line<'a>>) -> Self {
        let whole = lines.filter(|line| line.is_ended);
        let fields = whole.filter_map(|line| line.text.split_once('='));
        Header {
            fields: fields.take(MOST_FIELDS).collect(),
        }
    }

    pub fn field(&self, name: &str) -> &'a str {
        let is_it = |(known, _): &&(&str, &str)| known.trim().eq_ignore_ascii_case(name);
        let found = self.fields.iter().find(is_it);
        found.map_or("", |(_, value)| value.trim())
    }

    fn part(&self, name: &str, index: usize) -> &'a str {
        let part = self.field(name).split(',').nth(index);
        part.unwrap_or_default().trim()
    }

    /// A field's first part and all the rest, which may be a number with a decimal comma.
    fn halves(&self, name: &str) -> (&'a str, &'a str) {
        let field = self.field(name);
        let (first, rest) = field.split_once(',').unwrap_or((field, ""));
        (first.trim(), rest.trim_matches([',', ' ']))
    }

    pub fn is_encrypted(&self) -> bool {
        !matches!(self.part("Crypt", 1), "" | "PLAIN_UGF_FILE")
    }

    /// The number of moves, which many files give as 0.
    pub fn moves(&self) -> usize {
        self.field("Moves").parse().unwrap_or(0)
    }

    /// Black's clock is a kind, the main time in minutes and two numbers for overtime.
    pub fn main_seconds(&self) -> u32 {
        let minutes = self.part("Ptime", 0).split(';').nth(1);
        let minutes: Option<u32> = minutes.and_then(|minutes| minutes.parse().ok());
        minutes.unwrap_or(0).saturating_mul(60)
    }

    /// An empty record with the header's information.
    pub fn describe(&self, offset: usize) -> Result<Draft, Fault> {
        let mut draft = Draft::new(self.field("Size"), offset)?;
        for colour in Colour::BOTH {
            self.name_players(colour, &mut draft);
        }
        let (handicap, komi) = self.halves("Hdcp");
        draft.record.set_handicap(handicap.parse().unwrap_or(0));
        if let Some(komi) = wording::number(komi) {
            draft.record.set_komi(komi);
        }
        let rules = match self.field("Rule") {
            "JPN" => "Japanese",
            "CH" | "CHN" => "Chinese",
            other => other,
        };
        draft.inform("RU", rules);
        draft.inform("RE", self.result());
        let mut days = Vec::from_iter([0, 2].map(|i| wording::date(self.part("Date", i))));
        days.dedup();
        draft.inform("DT", joined(days.iter().flatten().map(String::as_str), ","));
        draft.inform("EV", joined(self.field("Title").split(','), ", "));
        for (property, name) in [
            ("PC", "Place"),
            ("US", "Writer"),
            ("AN", "Commentator"),
            ("CP", "Copyright"),
            ("GC", "Comment"),
        ] {
            draft.inform(property, self.field(name).trim_matches(','));
        }
        if self.main_seconds() > 0 {
            draft.inform("TM", self.main_seconds().to_string());
        }
        let clock = self.part("Ptime", 0);
        if clock.split(';').skip(2).any(|number| number != "0") {
            draft.inform("OT", clock);
        }
        Ok(draft)
    }

    /// In pair Go a side has two players.
    fn name_players(&self, colour: Colour, draft: &mut Draft) {
        let letter = colour.letter();
        let seats = [
            [format!("Player{letter}"), format!("{letter}Memb1")],
            [format!("Player{letter}2"), format!("{letter}Memb2")],
        ];
        let is_taken = |name: &&String| !self.part(name, 0).is_empty();
        let fields = seats.iter().filter_map(|names| names.iter().find(is_taken));
        let [names, ranks] = [0, 1].map(|index| {
            let parts = fields.clone().map(|name| self.part(name, index));
            joined(parts, " & ")
        });
        draft.name_player(colour, &names, &ranks);
    }

    fn result(&self) -> String {
        let (winner, how) = self.halves("Winner");
        let how = match how.as_bytes().first().map(u8::to_ascii_uppercase) {
            Some(b'C' | b'R') => "R".to_owned(),
            Some(b'T') => "T".to_owned(),
            Some(b'F') => "F".to_owned(),
            _ => wording::margin(wording::number(how).unwrap_or(0.0)),
        };
        match winner {
            "B" | "W" => format!("{winner}+{how}"),
            "D" => "0".to_owned(),
            // No result, as after a triple ko; adjourned; lost by both.
            "N" | "N1" | "A" | "O" => "Void".to_owned(),
            "E" => "?".to_owned(),
            // Still being played.
            "P" | "" => String::new(),
            _ => self.field("Winner").to_owned(),
        }
    }
}

fn joined<'a>(parts: impl Iterator<Item = &'a str>, separator: &str) -> String {
    let filled = parts.map(str::trim).filter(|part| !part.is_empty());
    filled.collect::<Vec<_>>().join(separator)
}
