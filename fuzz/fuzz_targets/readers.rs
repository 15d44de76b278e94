//! Any bytes: nothing panics, a scheduler's messages are read, and the fast and general readers agree.

#![no_main]

use kubetaint::{Instant, Options, Source, evaluate, oracle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    evaluate(&[Source::bytes(bytes.to_vec())], &Options::at(Instant::default()));
    if let Ok(text) = str::from_utf8(bytes) {
        oracle::messages_are_whole(text);
        oracle::readers_agree(text);
    }
});
