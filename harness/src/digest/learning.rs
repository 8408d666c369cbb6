//! What a report says about how well its players know their rules.

use std::collections::BTreeSet;

use anyhow::Result;
use rulesmith_reports::Learning;

use crate::plan::{Plan, Planned, command_that_learns_longer};
use crate::store::Store;

/// `None` if only outside engines play it.
pub fn learning(plan: &Plan, planned: &Planned, store: &Store) -> Result<Option<Learning>> {
    if !planned.has_own_player() {
        return Ok(None);
    }
    let course = planned.definition.real_course();
    let mut learning = course.learning(&store.stages(&course)?);
    learning.command = command_that_learns_longer(&plan.command, learning.games);
    Ok(Some(learning))
}

/// A warning for each set of players in which a checkup of release 0.1.0 found symptoms.
pub fn symptoms(plan: &Plan) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let warning = |planned: &Planned| {
        let (pupils, symptoms) = plan.symptoms.get_key_value(&planned.definition.pupils())?;
        (!symptoms.is_empty() && seen.insert(pupils))
            .then(|| format!("The player has not learned {}: {}.", planned.title(), symptoms.join(", and ")))
    };
    plan.samples.iter().filter(|planned| planned.is_ordinary()).filter_map(warning).collect()
}
