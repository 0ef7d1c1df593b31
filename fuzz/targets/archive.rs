//! Zip and gzip.
#![no_main]

use ranka_fuzz::laws;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    laws::any_archive(bytes);
    laws::packing(bytes);
});
