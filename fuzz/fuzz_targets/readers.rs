//! Any bytes: nothing panics, in the scheduler's messages either, and the fast and general readers agree.

#![no_main]

use kubetaint::{Instant, Options, Source, evaluate, oracle, place};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    evaluate(&[Source::bytes(bytes.to_vec())], &Options::at(Instant::default()));
    if let Ok(text) = str::from_utf8(bytes) {
        place(&[Source::text(text)], &Options::at(Instant::default()));
        oracle::readers_agree(text);
    }
});
