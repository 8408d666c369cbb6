//! An alpha-beta player for any rulesmith rule set.
