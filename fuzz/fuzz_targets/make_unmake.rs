//! Make and unmake restore everything, and the incremental hash equals a fresh one.
#![no_main]

use rulesmith_checks::{Unstructured, invariants, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::any_game(&invariants::MakeUnmake, &mut Unstructured::new(bytes));
});
