//! What a kept network may be called. A name is part of a file's, so it is never a path.

use super::RECOMMENDED;

pub const BUILT_IN: &str = "built-in";
pub(super) const LONGEST: usize = 100;

/// Small letters only, since some file systems do not tell them from capitals.
fn is_allowed(character: char) -> bool {
    matches!(character, 'a'..='z' | '0'..='9' | '.' | '-' | '_')
}

pub(super) fn is_name(text: &str) -> bool {
    text.len() <= LONGEST
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(is_allowed)
        && ![BUILT_IN, RECOMMENDED].contains(&text)
}

/// A name for the network in a file of this name.
pub fn name_after(file_name: &str) -> String {
    let small = file_name.to_lowercase();
    let endings = [".gz", ".bin", ".txt", ".safetensors", ".network"];
    let stem = endings.iter().fold(&small[..], |rest, ending| {
        rest.strip_suffix(ending).unwrap_or(rest)
    });
    let words = stem.split(|character| !is_allowed(character));
    let mut name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    // With room for a number, should the name be taken.
    name.truncate(LONGEST - 10);
    match name.trim_matches(['.', '-', '_']) {
        name if is_name(name) => name.to_owned(),
        _ => "network".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_name_gives_a_name() {
        for (file, name) in [
            ("kata1-b6c96-s17.TXT.gz", "kata1-b6c96-s17"),
            ("../My net (2).bin.gz", "my-net-2"),
            ("囲碁.bin.gz", "network"),
            ("built-in.gz", "network"),
            ("", "network"),
        ] {
            assert_eq!(name_after(file), name);
        }
        assert!(is_name(&name_after(&"long".repeat(99))));
        assert!(!is_name("../a") && !is_name("a/b") && !is_name(".a") && !is_name("A"));
    }
}
