//! Keys that are set and change nothing, which is most often a rule that its author has misread.

use rayon::prelude::*;
use rulesmith_rules::{Example, RuleSet, Rules, Setting};

use super::{Contrast, Probe};
use crate::generate::seeded;
use crate::{example, shrink};

/// The keys whose value in chess gave the same game on `setups` generated positions. Those that the rules have
/// from the built-in that they are a change to are not tried.
pub(crate) fn idle_keys(rules: &Rules, seed: u64, setups: u64) -> Vec<Example> {
    let is_idle = |setting: &Setting| {
        // A key that cannot be taken back holds up another, so it matters.
        let Some(plainer) = shrink::without(rules.set(), setting).and_then(|set| Rules::new(&set).ok()) else {
            return false;
        };
        let contrast = Contrast::new(rules, &plainer);
        let differs = |number| {
            let mut differs = false;
            contrast.scan(&seeded(seed, number, |u| contrast.generate(u)), &mut |_, _| differs = true);
            differs
        };
        contrast.starts().is_none() && !(0..setups).into_par_iter().any(differs)
    };
    let describe = |setting: Setting| {
        let mut example = example::at(&rules.start(), None);
        example.kind = format!("A key that never made a difference: {}", setting.key);
        example.caption = format!(
            "In {setups} positions, {setting} gave the same moves, checks and outcomes as {}={}. Another key may leave \
             it nothing to do, or the positions that it changes are too rare to have come up.",
            setting.key, setting.default
        );
        example.command = None;
        example
    };
    let inherited = rules.set().nearest_builtin().map(RuleSet::settings).unwrap_or_default();
    let own = shrink::key_settings(rules.set()).into_iter().filter(|setting| !inherited.contains(setting));
    own.filter(is_idle).map(describe).collect()
}
