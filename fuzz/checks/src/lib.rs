//! Generators, a reference model and invariants for rulesmith's rules.

pub mod reference;
