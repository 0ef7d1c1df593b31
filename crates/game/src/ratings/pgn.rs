//! The tags of chess games in Portable Game Notation. The moves are passed over.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

const NAMES: [&str; 8] = [
    "White",
    "Black",
    "WhiteElo",
    "BlackElo",
    "Date",
    "UTCDate",
    "UTCTime",
    "EventDate",
];

/// One game's tags, as far as a chart needs them.
#[derive(Default)]
pub(super) struct Tags([Option<String>; NAMES.len()]);

impl Tags {
    pub fn get(&self, name: &str) -> &str {
        let index = NAMES.iter().position(|known| *known == name);
        index
            .and_then(|index| self.0[index].as_deref())
            .unwrap_or("")
    }
}

/// The file in a charset in which ASCII is itself.
pub(super) fn narrowed(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => {
            Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes())
        }
        _ => Cow::Borrowed(bytes),
    }
}

/// Whether a game's players are named anywhere, as they are after a mail's own words.
pub(super) fn has_players(bytes: &[u8]) -> bool {
    let mut is_found = false;
    read(bytes, |tags| is_found |= !tags.get("White").is_empty());
    is_found
}

/// Whether a tag comes before anything but blank lines and comments.
pub(super) fn is_pgn(bytes: &[u8]) -> bool {
    let mut lines = without_mark(bytes).split(|byte| b"\r\n".contains(byte));
    let is_content = |line: &&[u8]| !matches!(line.trim_ascii(), [] | [b'%' | b';' | b'{', ..]);
    (lines.find(is_content)).is_some_and(|line| tag(line.trim_ascii()).is_some())
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}

pub(super) fn read(bytes: &[u8], mut each: impl FnMut(&Tags)) {
    let (mut game, mut has_moves, mut in_comment) = (None::<Tags>, false, false);
    for line in bytes.split(|byte| b"\r\n".contains(byte)) {
        let mut rest = without_mark(line).trim_ascii();
        // A comment that was never closed ends with its game.
        in_comment &= !rest.starts_with(b"[Event \"");
        while let Some((name, value, after)) = tag(rest).filter(|_| !in_comment) {
            let index = NAMES.iter().position(|known| known.as_bytes() == name);
            let repeats = |game: &Tags| index.is_some_and(|index| game.0[index].is_some());
            if let Some(ended) = game.take_if(|game| has_moves || repeats(game)) {
                each(&ended);
            }
            let tags = game.get_or_insert_default();
            if let Some(index) = index {
                tags.0[index] = Some(text(value));
            }
            (rest, has_moves) = (after.trim_ascii_start(), false);
        }
        if !in_comment && matches!(rest, [] | [b'%' | b';' | b'[', ..]) {
            continue;
        }
        has_moves = true;
        for byte in rest {
            match byte {
                b';' if !in_comment => break,
                b'{' | b'}' => in_comment = *byte == b'{',
                _ => {}
            }
        }
    }
    game.iter().for_each(each);
}

/// The name and the value of a leading `[Name "value"]`, and what follows it.
fn tag(line: &[u8]) -> Option<(&[u8], &[u8], &[u8])> {
    let inside = line.strip_prefix(b"[")?.trim_ascii_start();
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let (name, rest) = inside.split_at(inside.iter().take_while(is_name).count());
    let value = rest.trim_ascii_start().strip_prefix(b"\"")?;
    // Not every program escapes a quote, so the value ends only at one before a bracket.
    let mut quotes = (0..value.len()).filter(|&at| value[at] == b'"');
    quotes.find_map(|at| {
        let after = value[at + 1..].trim_ascii_start().strip_prefix(b"]")?;
        Some((name, &value[..at], after))
    })
}

/// The standard asks for Latin-1, ChessBase writes Windows' form of it, and most others UTF-8.
fn text(value: &[u8]) -> String {
    let latin = |_| WINDOWS_1252.decode_without_bom_handling(value).0;
    let text = str::from_utf8(value).map_or_else(latin, Cow::Borrowed);
    text.replace("\\\"", "\"").replace("\\\\", "\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_read_and_what_looks_like_one_in_a_comment_is_not() {
        let file = b"\xEF\xBB\xBF% exported\r\n[White \"R\xE9ti\"][WhiteElo \"2500\"]\r\n\r\n\
            1. Nf3 { [%clk 0:03:00]\n[White \"Nobody\"] } d5 ; {\n1-0\n\n\
            [White \"The \\\"Rook\\\"\"]\n[White \"No moves\"]\n1. e4 { cut\n\
            [Event \"?\"]\n[White \"Last\"]";
        assert!(is_pgn(file) && !is_pgn(b"[Header]\nLang=EN") && !is_pgn(b"(;PB[x])"));
        let mut games = Vec::new();
        read(file, |tags| {
            games.push(format!("{} {}", tags.get("White"), tags.get("WhiteElo")))
        });
        assert_eq!(games, ["Réti 2500", "The \"Rook\" ", "No moves ", "Last "]);
    }
}
