//! The search in the narrow layout.

#[path = "../eval/accumulators.rs"]
mod accumulators;
#[path = "../eval/attacks.rs"]
pub mod attacks;
#[path = "../eval/roster.rs"]
pub mod roster;
#[path = "../search/mod.rs"]
pub mod search;
#[path = "../eval/sight.rs"]
pub mod sight;

pub use rulesmith_rules::narrow::*;

use super::narrow as layout;
pub use crate::eval::narrow::Evaluator;

/// Those that a program's rules hold, if they are in this layout.
pub fn rules_in(rules: &rulesmith_rules::Rules) -> Option<&Rules> {
    rules.narrow()
}

/// Likewise for a position.
pub fn position_in<'p, 'r>(position: &'p rulesmith_rules::Position<'r>) -> &'p Position<'r> {
    position.narrow().expect("a searcher plays under the rules that it was made for")
}
