//! `[pass]`: a side may hand the turn over without moving.

use super::{Clauses, Manner, Matchup, Mechanic};
use crate::board::Size;
use crate::spec::{Advice, Explanation, Fault, Key, key, words};

/// The table `[pass]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pass {
    /// Whether the rule is on.
    pub enabled: bool,
    /// When the side may pass.
    pub when: PassWhen,
}

words! {
    /// When a side that is not in check may pass.
    PassWhen {
        /// In every position.
        Always = "always",
        /// Only if it has no other move.
        Stalemated = "stalemated",
    }
}

impl Default for Pass {
    fn default() -> Self {
        Self { enabled: false, when: PassWhen::Always }
    }
}

impl Mechanic for Pass {
    fn table(&self) -> &'static str {
        "pass"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("enabled", &mut self.enabled), key("when", &mut self.when)]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        if !self.enabled {
            *self = Self::default();
        }
        Ok(())
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if self.enabled {
            let only = if self.when == PassWhen::Always { "" } else { " and has no other move" };
            out.rules.push(format!("A player who is not in check{only} may pass."));
        }
    }

    fn clauses(&self, out: &mut Clauses) {
        if self.enabled {
            let only = if self.when == PassWhen::Always { "" } else { " if I cannot play any move" };
            out.own("pass", Manner::Pass, &format!("instead of moving{only}: may do nothing"));
        }
    }

    fn advise(&self, advice: &mut Advice) {
        advice.hunts_king &= !self.enabled;
    }
}
