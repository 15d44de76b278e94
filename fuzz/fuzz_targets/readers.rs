//! Any bytes: nothing panics, the fast and general readers agree, and what is not shown changes no taint.

#![no_main]

use kubetaint::{Instant, Options, Source, evaluate, inspect, oracle, place};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (sources, options) = ([Source::bytes(bytes.to_vec())], Options::at(Instant::default()));
    evaluate(&sources, &options);
    place(&sources, &options);
    inspect(&sources, &options);
    if let Ok(text) = str::from_utf8(bytes) {
        oracle::messages_are_whole(text);
        oracle::readers_agree(text);
        oracle::unknown_is_not_false(text);
    }
});
