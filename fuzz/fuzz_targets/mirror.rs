//! Flipping the board and swapping the colours' rules mirrors the moves.
#![no_main]

use rulesmith_checks::{Unstructured, invariants, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::any_game(&invariants::Mirror, &mut Unstructured::new(bytes));
});
