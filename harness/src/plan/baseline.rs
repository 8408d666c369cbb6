//! The game that the entrants of a run are compared with.

use anyhow::Result;
use rulesmith_rules::RuleSet;
use rulesmith_samples::usual_baseline;

use super::entrant::Entrant;
use crate::input;
use crate::progress::say;

/// The one that is `named`, or else the game that the entrants are changes to, if they agree on it.
pub fn choose(named: Option<&str>, entrants: &[Entrant]) -> Result<Option<RuleSet>> {
    if let Some(name) = named {
        return (!name.eq_ignore_ascii_case("none")).then(|| input::rule_set(name)).transpose();
    }
    let is_wide_builtin = |set: &RuleSet| set.nearest_builtin().is_some_and(|nearest| nearest.same_rules(set));
    let (builtins, changes): (Vec<&RuleSet>, Vec<&RuleSet>) =
        entrants.iter().map(|entrant| &entrant.rules).partition(|set| is_wide_builtin(set));
    let is_base =
        |set: &&RuleSet| changes.iter().filter_map(|other| other.changed_section()).any(|base| base.same_rules(set));
    let deciding =
        if changes.is_empty() { builtins } else { changes.iter().copied().filter(|set| !is_base(set)).collect() };
    let bases = Vec::from_iter(deciding.into_iter().map(usual_baseline));
    if bases.iter().any(|base| *base != bases[0]) {
        say("The entrants are changes to different games, so none is the baseline; --baseline names one.");
        return Ok(None);
    }
    Ok(bases.into_iter().next().flatten())
}
