//! What a game's file is called.

use std::collections::HashMap;

use crate::wire::GameSummary;

/// At four bytes each, these fit the 255 bytes that file systems allow a name.
const MOST_CHARACTERS: usize = 60;

/// Windows has no files of these names, with a digit after them or not.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A title with nothing in it that a header, a shell or a file system gives a meaning to.
pub fn file_stem(title: &str) -> String {
    let title = title.replace('×', "x");
    let words = title.split(|c: char| !c.is_alphanumeric());
    let name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let name: String = name.chars().take(MOST_CHARACTERS).collect();
    if name.is_empty() { "game".into() } else { name }
}

/// Names such as `2026-05-03-Heron-vs-Crane.sgf`, no two of which differ only in case.
#[derive(Default)]
pub struct FileNames(HashMap<String, u32>);

impl FileNames {
    pub fn give(&mut self, game: &GameSummary) -> String {
        let (black, white) = (&game.players.black.name, &game.players.white.name);
        let players = game.online.then(|| format!("{black} vs {white}"));
        let parts = [game.date.as_deref(), players.as_deref(), Some(&game.title)];
        let stem = file_stem(&parts.map(Option::unwrap_or_default).join(" "));
        let key = super::fold(&stem);
        let is_device = DEVICES.contains(&key.trim_end_matches(|c: char| c.is_ascii_digit()));
        let count = self.0.entry(key).or_default();
        *count += 1;
        match *count {
            1 if !is_device => format!("{stem}.sgf"),
            count => format!("{stem}_{count}.sgf"),
        }
    }
}
