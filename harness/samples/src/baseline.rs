//! The game that a rule set is compared with.

use rulesmith_rules::RuleSet;

/// The game that `set` is a change to, or else chess if the board is that of chess.
pub fn usual_baseline(set: &RuleSet) -> Option<RuleSet> {
    let origin = set.changed_section().or(set.nearest_builtin());
    let chess = RuleSet::load("chess").expect("it is a built-in");
    let is_on_its_board = set.board.size() == chess.board.size();
    origin.filter(|origin| !origin.same_rules(set)).cloned().or(is_on_its_board.then_some(chess))
}
