//! What the targets share.

#[path = "../../crates/record/tests/record/laws.rs"]
pub mod laws;

use libfuzzer_sys::Corpus;

/// Checks a file, and keeps it for mutation only while it bears its format's mark, so that the
/// time goes to that format's reader. Guessing charsets is slow, and is left to the SGF target.
pub fn file_marked(bytes: &[u8], mark: &[u8]) -> Corpus {
    laws::any_file(String::from_utf8_lossy(bytes).as_bytes());
    if bytes.windows(mark.len()).any(|window| window == mark) {
        Corpus::Keep
    } else {
        Corpus::Reject
    }
}
