//! The built-in that a rule set with another board, other kinds or hands is a change to.

use std::sync::LazyLock;

use cozy_chess::Color;

use super::builtin::BUILTINS;
use crate::spec::RuleSet;

/// The built-ins after these are not narrow.
const NARROW_BUILTINS: usize = 37;

impl RuleSet {
    /// Of the built-ins that are not narrow and have this size of board and no kind that this lacks, the one that differs
    /// least from it. That may be itself. `None` if there is none that is nearer than chess.
    pub fn nearest_builtin(&self) -> Option<&'static Self> {
        static WIDE: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
            BUILTINS[NARROW_BUILTINS..]
                .iter()
                .map(|(name, _)| RuleSet::from_line(name).expect("it is a built-in"))
                .collect()
        });
        if self.is_narrow() {
            return None;
        }
        let (own, kinds) = (self.settings(), self.kinds(Color::White));
        let distance = |other: &Self| {
            let theirs = other.settings();
            let lacking = theirs.iter().filter(|setting| !own.iter().any(|mine| mine.key == setting.key));
            own.iter().filter(|setting| !theirs.contains(setting)).count() + lacking.count()
        };
        let fits = |other: &&Self| {
            let is_shared = |theirs: &crate::spec::Kind| {
                kinds.iter().any(|kind| (kind.name, kind.letter) == (theirs.name, theirs.letter))
            };
            other.board.size() == self.board.size() && other.kinds(Color::White).iter().all(is_shared)
        };
        let is_nearer_than_chess =
            |other: &&Self| self.board.size() != Self::default().board.size() || distance(other) < own.len();
        WIDE.iter().filter(fits).min_by_key(|other| distance(other)).filter(is_nearer_than_chess)
    }
}
