//! The hand-written paths of the keys agree with their clauses, and the two layouts with each other.
#![no_main]

use rulesmith_checks::{Unstructured, invariants, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::any_game(&invariants::Interpreted, &mut Unstructured::new(bytes));
    targets::any_game(&invariants::Layouts, &mut Unstructured::new(bytes));
});
