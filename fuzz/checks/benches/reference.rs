//! How many positions one thread generates and holds to the reference model in a second.

use std::time::Instant;

use rulesmith_checks::invariants::Reference;
use rulesmith_checks::{seeded, targets};

const CASES: u64 = 50_000;

fn main() {
    let began = Instant::now();
    let positions: usize = (0..CASES).map(|number| seeded(1, number, |u| targets::any_rules(&Reference, u))).sum();
    let seconds = began.elapsed().as_secs_f64();
    println!("{CASES} cases with {positions} positions, each case under a random rule set, in {seconds:.1} s");
    println!("{:.0} cases and {:.0} positions a second", CASES as f64 / seconds, positions as f64 / seconds);
}
