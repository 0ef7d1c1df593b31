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

/// Where a file's first game starts, which may have lost its parenthesis.
pub(super) fn first_start(text: &[u8]) -> Option<usize> {
    let first = skip(text, 0, is_space);
    if text.get(first) == Some(&b';') && is_property(text, skip(text, first + 1, is_space)) {
        return Some(first);
    }
    game_start(text, 0).filter(|&start| !is_chance(text, start))
}

/// Where a node next opens a tree and says that it is Go or names a format, or the text's length.
pub(super) fn header_start(text: &[u8], from: usize) -> usize {
    let is_header = |&open: &usize| {
        let node = skip(text, open + 1, is_space);
        let rest = text[node..].strip_prefix(b";").unwrap_or_default();
        let length = rest
            .iter()
            .take(256)
            .take_while(|&&byte| !b";(".contains(&byte))
            .count();
        rest[..length]
            .windows(5)
            .any(|property| matches!(property, b"GM[1]" | [b'F', b'F', b'[', b'1'..=b'4', b']']))
    };
    let mut opens = memchr::memchr_iter(b'(', &text[from..]).map(|open| from + open);
    opens.find(is_header).unwrap_or(text.len())
}

pub(super) fn has_move(text: &[u8]) -> bool {
    text.windows(3)
        .any(|start| start == b";B[" || start == b";W[")
}

/// The offset after the parenthesis that closes `depth` open ones, or the text's length.
pub(super) fn tree_end(text: &[u8], mut at: usize, mut depth: usize) -> usize {
    let mut in_value = false;
    while depth > 0 && at < text.len() {
        match text[at] {
            b'\\' if in_value => at += 1,
            b'[' => in_value = true,
            b']' => in_value = false,
            b'(' if !in_value => depth += 1,
            b')' if !in_value => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    at.min(text.len())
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
                    && text[..open].iter().rev().all(|&byte| is_space(byte))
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
    let mut names = memchr::memmem::find_iter(bytes, b"CA[");
    let name = names.find(|&at| at == 0 || !bytes[at - 1].is_ascii_uppercase())?;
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

/// Says of each colon in a value, as it is written, whether it is escaped.
pub(super) fn colons(raw: &str) -> impl Iterator<Item = bool> {
    let mut after_backslash = false;
    raw.bytes().filter_map(move |byte| {
        let is_escaped = after_backslash;
        after_backslash = byte == b'\\' && !is_escaped;
        (byte == b':').then_some(is_escaped)
    })
}

/// Whether what looks like a game's start is only an accident in a picture or other binary file.
fn is_chance(text: &[u8], start: usize) -> bool {
    let mut opening = text[start..text.len().min(start + 256)].windows(3);
    text[..start].contains(&0) && !opening.any(|name| matches!(name, b"GM[" | b"FF[" | b"SZ["))
}
