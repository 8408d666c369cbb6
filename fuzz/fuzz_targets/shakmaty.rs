//! Chess and Chess960 agree with shakmaty.
#![no_main]

#[path = "../checks/tests/properties/shakmaty_oracle.rs"]
mod shakmaty_oracle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    shakmaty_oracle::target(&mut rulesmith_checks::Unstructured::new(bytes));
});
