//! A record that a reply to a mail has quoted, with `>` before each line.

/// Replies to replies are followed this far.
pub(crate) const DEPTH: usize = 4;

pub(crate) const NOTE: &str = "the '>' that a mail put before each line was skipped";

/// The text with one level of quoting less, if the game at `start` is quoted. With no game found,
/// any quoted line may be one's.
pub(crate) fn unquoted(text: &str, start: Option<usize>) -> Option<String> {
    let is_quoted = match start {
        Some(start) => {
            let before = text[..start].rsplit(['\r', '\n']).next()?;
            before.starts_with('>') && before.trim_matches(['>', ' ']).is_empty()
        }
        None => text.starts_with('>') || text.contains("\n>"),
    };
    let lines = text.split_inclusive(['\r', '\n']);
    let bare = lines.map(|line| {
        let rest = line.strip_prefix("> ").or(line.strip_prefix('>'));
        rest.unwrap_or(line)
    });
    is_quoted.then(|| bare.collect())
}
