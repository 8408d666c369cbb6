//! The parsers take any bytes without a panic or a hang.
#![no_main]

use rulesmith_checks::{Unstructured, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::parsers(&mut Unstructured::new(bytes));
});
