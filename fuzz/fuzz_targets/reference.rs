//! Moves, successors, checks and outcomes agree with the reference model.
#![no_main]

use rulesmith_checks::{Unstructured, invariants, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::any_game(&invariants::Reference, &mut Unstructured::new(bytes));
});
