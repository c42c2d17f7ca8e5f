//! One program for every target, since each would link the whole core. `FUZZ_TARGET` chooses, and `FUZZ_SHOW` prints
//! what the target read in each input.

#![no_main]

use std::env;
use std::sync::LazyLock;

static TARGET: LazyLock<planrail_fuzz::Target> =
    LazyLock::new(|| planrail_fuzz::target(&env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set")));
static SHOWS: LazyLock<bool> = LazyLock::new(|| env::var_os("FUZZ_SHOW").is_some());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = TARGET(input);
    if *SHOWS {
        println!("{read}");
    }
});
