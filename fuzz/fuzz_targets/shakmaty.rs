//! Chess, Chess960 and the six Lichess games agree with shakmaty.
#![no_main]

#[path = "../checks/tests/properties/shakmaty_oracle.rs"]
mod shakmaty_oracle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut u = rulesmith_checks::Unstructured::new(bytes);
    let oracle = u.choose(&shakmaty_oracle::ORACLES[..]).expect("there are oracles");
    let is_whole = u.ratio(1, 32).unwrap_or(false) && !u.is_empty();
    if is_whole {
        oracle.compare_whole_game(&mut u)
    } else {
        oracle.compare(&mut u)
    };
});
