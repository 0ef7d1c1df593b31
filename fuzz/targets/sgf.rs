//! SGF in any charset: games, collections and surfaces.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ranka_fuzz::laws::any_file(bytes));
