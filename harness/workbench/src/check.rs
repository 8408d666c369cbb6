//! The edge cases of a rule file, as boards.

use std::sync::atomic::{AtomicBool, Ordering};

use rulesmith_checks::{Findings, Fuzzer, quick_fuzz};
use rulesmith_reports::parts;
use rulesmith_rules::{Example, Position, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::request::{Refusal, load};

const MAX_CASES: u64 = 20_000;
const CASES_AT_ONCE: u64 = 16;

#[derive(Deserialize)]
pub struct Check {
    rules: String,
    /// Without it, the search is that of a report.
    cases: Option<u64>,
}

pub fn check(request: &Check, stop: &AtomicBool) -> Result<Value, Refusal> {
    let rules = load(&request.rules)?;
    let findings = match request.cases {
        None => quick_fuzz(&rules),
        Some(cases @ 1..=MAX_CASES) => fuzz(&rules, cases, stop),
        Some(_) => return Err(Refusal::new(format!("`cases` must be from 1 to {MAX_CASES}"))),
    };
    let cards = |examples: &[Example]| Vec::from_iter(examples.iter().map(|example| card(&rules, example)));
    Ok(json!({
        "cases": findings.cases,
        "positions": findings.positions,
        "violations": cards(&findings.violations),
        "edge_cases": cards(&findings.edge_cases),
    }))
}

fn fuzz(rules: &Rules, cases: u64, stop: &AtomicBool) -> Findings {
    let (mut fuzzer, mut left) = (Fuzzer::new(Some(rules), 1), cases);
    while left > 0 && !fuzzer.has_violation() && !stop.load(Ordering::Relaxed) {
        fuzzer.run(left.min(CASES_AT_ONCE));
        left = left.saturating_sub(CASES_AT_ONCE);
    }
    fuzzer.findings()
}

fn card(rules: &Rules, example: &Example) -> Value {
    let mut card = parts::card(example, rules);
    let position = Position::from_fen(rules, &example.fen).ok();
    let is_legal = |uci: &&String| position.as_ref().is_some_and(|position| position.parse_uci(uci).is_ok());
    card["fen"] = json!(position.as_ref().map(Position::fen));
    card["move"] = json!(example.uci.as_ref().filter(is_legal));
    card
}
