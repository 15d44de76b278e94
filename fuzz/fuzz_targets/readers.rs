//! Any bytes: nothing panics, the fast and general readers agree, and what is not shown changes no taint.

#![no_main]

use kubetaint::{Instant, Options, Source, evaluate, oracle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    evaluate(&[Source::bytes(bytes.to_vec())], &Options::at(Instant::default()));
    if let Ok(text) = str::from_utf8(bytes) {
        oracle::readers_agree(text);
        oracle::unknown_is_not_false(text);
    }
});
