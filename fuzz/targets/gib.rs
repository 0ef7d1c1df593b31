//! Tygem GIB.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus { ranka_fuzz::file_marked(bytes, b"\\GS") });
