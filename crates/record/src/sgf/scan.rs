//! Looking ahead in SGF text: where a game starts and where a value ends.
//!
//! Every search stops at the next bracket or resumes where it gave up, which keeps reading linear.

/// The offset of the first byte from `at` that fails a test.
pub(super) fn skip(text: &[u8], mut at: usize, test: impl Fn(u8) -> bool) -> usize {
    while at < text.len() && test(text[at]) {
        at += 1;
    }
    at
}

pub(super) fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0B
}

/// The end of a word that could name a property, or `at` if none starts there.
pub(super) fn name_end(text: &[u8], at: usize) -> usize {
    match text.get(at) {
        Some(first) if first.is_ascii_alphabetic() => skip(text, at, |byte| {
            byte.is_ascii_alphanumeric() || byte == b'_'
        }),
        _ => at,
    }
}

/// Whether a name and an opening bracket start here.
pub(super) fn is_property(text: &[u8], at: usize) -> bool {
    let end = name_end(text, at);
    end > at && text.get(skip(text, end, is_space)) == Some(&b'[')
}

/// The end of a property's name that wrapping has cut in two, if one starts here.
pub(super) fn wrapped_name_end(text: &[u8], at: usize) -> Option<usize> {
    let cut = skip(text, at, |byte| byte.is_ascii_uppercase());
    let resumed = skip(text, cut, |byte| byte == b'\r' || byte == b'\n');
    let end = skip(text, resumed, |byte| byte.is_ascii_uppercase());
    (at < cut && cut < resumed && resumed < end && text.get(end) == Some(&b'[')).then_some(end)
}

/// The opening parenthesis of the next game. Mail headers and web pages have others.
pub(super) fn game_start(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let open = at + text[at..].iter().position(|&byte| byte == b'(')?;
        at = skip(text, open, |byte| {
            is_space(byte) || byte == b'(' || byte == b';'
        });
        let has_node = text[open..at].contains(&b';');
        let starts = match text.get(at) {
            Some(b')') => {
                has_node
                    && text[..open].iter().all(|&byte| is_space(byte))
                    && skip(text, at + 1, is_space) == text.len()
            }
            Some(first) => {
                let is_root_name = first.is_ascii_uppercase() && name_end(text, at) > at + 1;
                (has_node || is_root_name) && is_property(text, at)
            }
            None => false,
        };
        if starts {
            return Some(open);
        }
    }
}

/// The value of the first `CA`, found before decoding.
pub(crate) fn charset_label(bytes: &[u8]) -> Option<&str> {
    let name = bytes.windows(3).enumerate().position(|(at, window)| {
        window == b"CA[" && (at == 0 || !bytes[at - 1].is_ascii_uppercase())
    })?;
    let value = &bytes[name + 3..];
    let length = value.iter().take(40).position(|&byte| byte == b']')?;
    let label = std::str::from_utf8(&value[..length]).ok()?.trim();
    (!label.is_empty()).then_some(label)
}

/// Whether the unescaped `]` before `after` belongs to the text instead of closing it.
///
/// `depth` counts the open parentheses of the game, and `paired` says that the value has a `[`
/// which this bracket would match.
pub(super) fn bracket_is_text(text: &[u8], after: usize, depth: usize, paired: bool) -> bool {
    if text.get(skip(text, after, is_space)) == Some(&b'[') {
        return false;
    }
    let next = skip(text, after, |byte| {
        is_space(byte) || matches!(byte, b';' | b'(' | b')')
    });
    if is_property(text, next) {
        // In "see [1] and [2]" a word only looks like a property.
        let end = name_end(text, next);
        let is_spaced = text[end] == b' ' && text[end - 1].is_ascii_lowercase();
        let runs_on = text[next].is_ascii_lowercase() && !text[after..next].contains(&b';');
        return paired && (is_spaced || runs_on);
    }
    let closed = text[after..next]
        .iter()
        .filter(|&&byte| byte == b')')
        .count();
    if closed >= depth && !paired {
        return false;
    }
    match text.get(skip(text, next, |byte| byte != b'[' && byte != b']')) {
        Some(b']') => true,
        Some(_) => paired && closed < depth,
        None => false,
    }
}

/// Resolves escapes, drops soft line breaks and turns every other line break into `\n`.
pub(super) fn unescape(raw: &str) -> String {
    if !raw.bytes().any(|byte| byte == b'\\' || byte == b'\r') {
        return raw.to_owned();
    }
    let mut value = String::with_capacity(raw.len());
    let mut characters = raw.chars().peekable();
    while let Some(first) = characters.next() {
        let escaped = first == '\\';
        let character = if escaped {
            characters.next().unwrap_or(first)
        } else {
            first
        };
        let partner = match character {
            '\r' => '\n',
            '\n' => '\r',
            _ => {
                value.push(character);
                continue;
            }
        };
        characters.next_if_eq(&partner);
        if !escaped {
            value.push('\n');
        }
    }
    value
}

/// Whether what looks like a game's start is only an accident in a picture or other binary file.
pub(super) fn is_chance(text: &[u8], start: usize) -> bool {
    let mut opening = text[start..text.len().min(start + 256)].windows(3);
    text[..start].contains(&0) && !opening.any(|name| matches!(name, b"GM[" | b"FF[" | b"SZ["))
}
