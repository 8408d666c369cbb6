//! FEN, SAN, UCI, PGN and rule files survive a round trip.
#![no_main]

use rulesmith_checks::{Unstructured, invariants, targets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::any_game(&invariants::RoundTrip, &mut Unstructured::new(bytes));
});
