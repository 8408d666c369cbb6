//! Fuzzing for rulesmith's rules: a rule set goes in, and shrunk examples of what is wrong or odd come out.
//!
//! Generators make rule sets, positions that are dense in what the rules care about, and games. The [`invariants`]
//! hold the fast code to a naive reference model and to itself. A [`Fuzzer`] runs them on seeded cases and collects
//! edge cases for a designer, a [`Diff`] tells two rule sets apart, and the [`targets`] do the same checks on
//! libFuzzer's bytes.
//!
//! ```
//! use rulesmith_rules::{RuleSet, Rules};
//!
//! let findings = rulesmith_checks::quick_fuzz(&Rules::new(&RuleSet::load("rebirth")?)?);
//! assert!(findings.violations.is_empty());
//! assert!(findings.edge_cases.iter().any(|example| example.kind == "A rebirth move that stalemates"));
//! # Ok::<(), rulesmith_rules::RulesError>(())
//! ```

mod case;
mod chess_setup;
mod diff;
mod example;
mod fuzzer;
mod generate;
mod grid;
pub mod invariants;
mod oddities;
mod panics;
mod prover;
mod raw_fen;
mod reference;
mod shrink;
mod subject;
pub mod targets;
mod violation;

pub use arbitrary::Unstructured;

pub use diff::Diff;
pub use fuzzer::{Findings, Fuzzer, quick_forced_win, quick_fuzz};
pub use generate::{played_game, seeded};
pub use prover::prove_win;
pub use subject::Subject;
pub use violation::{violation_at, violation_in};
