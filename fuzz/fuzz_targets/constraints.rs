//! A rule set compiles exactly if its keys meet their constraints.
#![no_main]

use rulesmith_checks::{Unstructured, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::constraints(&mut Unstructured::new(bytes));
});
