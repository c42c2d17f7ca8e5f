//! One program for every target, since each would link the whole core. `FUZZ_TARGET` chooses.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<planrail_fuzz::Target> =
    LazyLock::new(|| planrail_fuzz::target(&std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set")));

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
