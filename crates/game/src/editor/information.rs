//! What a record says about its game.

use std::collections::BTreeMap;

use ranka_record::Record;

use super::{
    decide::{bad, check_length, plain_text},
    shown::Shown,
    stored::Change,
};
use crate::Refusal;

/// SGF's properties of game information.
pub(super) const NAMES: [&str; 23] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW", "RE",
    "RO", "RU", "SO", "TM", "US", "WR", "WT",
];
const NUMBERS: [(&str, &str); 3] = [("KM", "komi"), ("HA", "handicap"), ("TM", "main time")];
const MAX_CHARACTERS: usize = 10_000;

/// Each from the first node of the main line that gives it.
pub(super) fn of(record: &Record) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for property in record.main_line().flat_map(|node| node.properties()) {
        let name = property.name();
        if name.len() == 2
            && NAMES.contains(&name)
            && let Some(text) = property.values().map(str::trim).find(|t| !t.is_empty())
        {
            let text = || text.chars().take(MAX_CHARACTERS).collect();
            found.entry(name.to_owned()).or_insert_with(text);
        }
    }
    found
}

pub(super) fn set(shown: &Shown, given: &BTreeMap<String, String>) -> Result<Vec<Change>, Refusal> {
    let mut changes = Vec::new();
    for (name, text) in given {
        let text = checked(name, text)?;
        let mut values = Vec::from_iter((!text.is_empty()).then_some(text));
        let record = &shown.record;
        let mut holders: Vec<_> = (record.main_line())
            .filter(|node| node.values(name).len() > 0)
            .collect();
        if holders.is_empty() {
            holders.push(record.root());
        }
        // A second holder would speak up once the first was emptied.
        for node in holders {
            let values = std::mem::take(&mut values);
            if !node.values(name).eq(&values) {
                changes.push(Change::Set(shown.id_of(node), (name.clone(), values)));
            }
        }
    }
    Ok(changes)
}

fn checked(name: &str, text: &str) -> Result<String, Refusal> {
    if !NAMES.contains(&name) {
        let known = NAMES.join(", ");
        return Err(bad(format!("Game information is one of {known}.")));
    }
    check_length(text, MAX_CHARACTERS, "Game information")?;
    let text = plain_text(text.trim());
    match NUMBERS.iter().find(|(number, _)| *number == name) {
        Some((_, what)) if !text.is_empty() => {
            let fits = |number: &f64| match name {
                "KM" => number.abs() <= 10_000.0,
                "HA" => (0.0..=10_000.0).contains(number) && number.fract() == 0.0,
                _ => (0.0..1e9).contains(number),
            };
            let number = text.replace(',', ".").parse().ok().filter(fits);
            let refusal = || {
                bad(format!(
                    "\"{text:.40}\" cannot be the {what}: give a number."
                ))
            };
            number.map(|number| number.to_string()).ok_or_else(refusal)
        }
        _ if name == "GC" => Ok(text),
        _ => Ok(text.replace('\n', " ")),
    }
}
