//! The charsets of an SGF file. Files that were joined into a collection each keep their own.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::scan;
use crate::charset;

/// Enough of the games of one kind to tell their charset.
const SAMPLE_BYTES: usize = 256 << 10;

/// More labels than any real collection has.
const MOST_KINDS: usize = 32;

/// Games are of one charset if they name the same, and are alike in being plainly UTF-8 or not.
fn kind(game: &[u8]) -> (Option<&str>, bool) {
    let is_utf8 = str::from_utf8(game).is_ok() && game.iter().any(|&byte| byte >= 0xE0);
    (scan::charset_label(game), is_utf8)
}

/// The bytes from each header to the next.
fn games(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        bytes.first()?;
        bytes.split_off(..scan::header_start(bytes, 1))
    })
}

/// Decodes a file, and says what had to be guessed or replaced.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Vec<String>) {
    let whole = || charset::decode(bytes, scan::charset_label(bytes));
    if encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return whole();
    }
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let mut samples = BTreeMap::<_, Vec<u8>>::new();
    for game in games(bytes).filter(|game| !game.is_ascii()) {
        let sample = samples.entry(kind(game)).or_default();
        if sample.len() < SAMPLE_BYTES {
            sample.extend(&game[..game.len().min(SAMPLE_BYTES)]);
        }
        if samples.len() > MOST_KINDS {
            return whole();
        }
    }
    // What comes before the first game is no reason to part from that game's label.
    let first = scan::charset_label(bytes);
    if samples
        .keys()
        .all(|&(label, is_utf8)| !is_utf8 && label.is_none_or(|l| Some(l) == first))
    {
        return whole();
    }

    let mut notes = Vec::new();
    let mut choose = |(kind, sample): ((Option<_>, bool), Vec<u8>)| {
        (kind, charset::choose(&sample, kind.0, &mut notes))
    };
    let encodings: BTreeMap<_, _> = samples.into_iter().map(&mut choose).collect();
    let mut text = String::with_capacity(bytes.len());
    for game in games(bytes) {
        let encoding = encodings.get(&kind(game)).filter(|_| !game.is_ascii());
        text += &charset::decode_as(encoding.unwrap_or(&encoding_rs::UTF_8), game, &mut notes);
    }
    (Cow::Owned(text), notes)
}
