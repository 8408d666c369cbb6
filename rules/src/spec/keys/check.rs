//! `[check]`: checks that are counted toward a win, or forbidden.

use super::{Clauses, Manner, Matchup, Mechanic, tags_where};
use crate::board::Size;
use crate::spec::{Advice, Explanation, Fault, Key, SideRules, Tag, key};

/// The table `[check]`. It belongs to the side that gives check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// The number of checks that wins, from 1 to 99.
    pub to_win: Option<u32>,
    /// Whether a move may give check.
    pub allowed: bool,
}

impl Default for Checks {
    fn default() -> Self {
        Self { to_win: None, allowed: true }
    }
}

impl Mechanic for Checks {
    fn table(&self) -> &'static str {
        "check"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("to_win", &mut self.to_win), key("allowed", &mut self.allowed)]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        Fault::unless(
            self.to_win.is_none_or(|checks| (1..=99).contains(&checks)),
            "to_win",
            r#"must be 1 to 99, or "off""#,
        )?;
        Fault::unless(
            self.allowed || self.to_win.is_none(),
            "to_win",
            "cannot be reached, since `check.allowed` is false",
        )
    }

    fn fit(&self, matchup: Matchup<'_>) -> Result<(), Fault> {
        const CAUSE: &str = r#"needs an enemy whose `king.role` is "royal", since no other king is ever in check"#;
        let can_check = |_: &SideRules, enemy: &SideRules| enemy.king.is_royal();
        Fault::unless(matchup.allows(|side| side.check.to_win.is_some(), can_check), "to_win", CAUSE)?;
        Fault::unless(matchup.allows(|side| !side.check.allowed, can_check), "allowed", CAUSE)
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        match self.to_win {
            None => {}
            Some(1) => out.rules.push("A player who gives check wins.".into()),
            Some(checks) => {
                out.rules.push(format!("A player who has given {checks} checks wins."));
                out.rulings.push("A double check counts as one.".into());
            }
        }
        if !self.allowed {
            out.rules.push("No move may give check.".into());
        }
    }

    fn tags(&self, Matchup { enemy, .. }: Matchup<'_>) -> Vec<Tag> {
        tags_where([(self.to_win.is_some() && enemy.king.is_royal(), Tag::COUNTED_CHECK)]).collect()
    }

    fn clauses(&self, out: &mut Clauses) {
        if !self.allowed {
            out.own("check.allowed", Manner::Plain, "forbid any move leaving enemy is in check");
        }
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.to_win.is_some(), 80);
        advice.limit_kinship(!self.allowed, 20);
        advice.hunts_king &= self.allowed;
    }
}
