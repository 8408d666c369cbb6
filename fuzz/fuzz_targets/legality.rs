//! No royal king is left in check or captured, no move is listed twice, and material changes only by the rules.
#![no_main]

use rulesmith_checks::{Unstructured, invariants, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::any_game(&invariants::Legality, &mut Unstructured::new(bytes));
});
