//! A rule set with everything that the checks hold it against.

use rulesmith_rules::keys::Start;
use rulesmith_rules::{RuleSet, Rules, RulesError};

use crate::reference::Model;

/// A rule set under test.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(crate) rules: Rules,
    pub(crate) model: Model,
    /// The rules with the colours swapped.
    pub(crate) mirror: Rules,
}

impl Subject {
    /// Compiles a rule set for the fast code, and hands the model the same set as it was before compiling.
    pub fn new(set: &RuleSet) -> Result<Self, RulesError> {
        let rules = Rules::new(set)?;
        let mut swapped = set.clone();
        swapped.sides.reverse();
        if !rules.is_chess960() {
            // A start position of its own need not be valid once the colours have swapped rules.
            swapped.start = Start::Standard;
        }
        Ok(Self { rules, model: Model::new(set), mirror: Rules::new(&swapped)? })
    }

    /// The subject for rules that have been compiled before.
    pub(crate) fn of(rules: &Rules) -> Self {
        Self::new(rules.set()).expect("these rules have compiled once")
    }

    /// The fast code's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}
