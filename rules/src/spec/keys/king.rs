//! `[king]`: whether a side has a king, and what losing it means.

use super::{Matchup, Mechanic};
use crate::board::Size;
use crate::spec::{Advice, Explanation, Fault, Key, Tag, key, words};

/// The table `[king]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct King {
    /// What the side's king is.
    pub role: Role,
    /// Which capturable king's loss ends the game.
    pub loss: KingLoss,
}

words! {
    /// What a side's king is.
    Role {
        /// As in chess: there is one, and it may not be left in check.
        Royal = "royal",
        /// It is never in check, and its capture loses the game.
        Capturable = "capturable",
        /// A piece like any other.
        Ordinary = "ordinary",
        /// There is none.
        Absent = "absent",
    }
}

words! {
    /// Which of several capturable kings a side may not lose.
    KingLoss {
        /// Its last.
        Last = "last",
        /// Any of those that it starts with.
        Any = "any",
    }
}

impl Default for King {
    fn default() -> Self {
        Self { role: Role::Royal, loss: KingLoss::Last }
    }
}

impl King {
    #[inline]
    pub(crate) fn is_royal(&self) -> bool {
        self.role == Role::Royal
    }

    pub(crate) fn exists(&self) -> bool {
        self.role != Role::Absent
    }

    /// Whether one more king would change nothing but the material.
    pub(crate) fn may_multiply(&self) -> bool {
        self.role == Role::Ordinary || self.role == Role::Capturable && self.loss == KingLoss::Last
    }

    /// With fewer kings than this, a side that starts with `at_start` has lost.
    pub(crate) fn fewest(&self, at_start: u32) -> u32 {
        match (self.role, self.loss) {
            (Role::Capturable, KingLoss::Any) => at_start.max(1),
            (Role::Royal | Role::Capturable, _) => 1,
            (Role::Ordinary | Role::Absent, _) => 0,
        }
    }
}

impl Mechanic for King {
    fn table(&self) -> &'static str {
        "king"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("role", &mut self.role), key("loss", &mut self.loss)]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        let fits = self.loss == KingLoss::Last || self.role == Role::Capturable;
        Fault::unless(fits, "loss", r#"may be "any" only if `king.role` is "capturable""#)
    }

    fn explain(&self, Matchup { own, .. }: Matchup<'_>, out: &mut Explanation) {
        let rule = match (self.role, self.loss) {
            (Role::Royal, _) => return,
            (Role::Capturable, KingLoss::Last) => {
                "Kings are never in check. A player whose last king is captured loses."
            }
            (Role::Capturable, KingLoss::Any) => "Kings are never in check. A player who loses any king has lost.",
            (Role::Ordinary, _) => "The king is an ordinary piece: it is never in check, and may be captured.",
            (Role::Absent, _) => "There is no king.",
        };
        out.rules.push(rule.into());
        if own.may_castle() {
            out.rulings.push("Attacks never stand in the way of castling.".into());
        }
    }

    fn tags(&self, Matchup { enemy, .. }: Matchup<'_>) -> Vec<Tag> {
        Vec::from_iter((enemy.king.exists() && !enemy.king.is_royal()).then_some(Tag::KING_CAPTURE))
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.role == Role::Ordinary, 70);
        advice.limit_kinship(self.role == Role::Absent, 30);
    }
}
