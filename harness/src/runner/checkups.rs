//! Examining the players of a plan, so that its report can say if one has not learned its rules.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rulesmith_engine::{Checkup, Player};
use rulesmith_rules::keys::Start;
use rulesmith_rules::{Advice, Color, RuleSet, Rules};

use super::learning::take_lessons;
use crate::interrupt;
use crate::plan::{Plan, Planned};
use crate::progress::Progress;
use crate::store::Store;

/// The games times the nodes a move of a sample beside which a checkup costs about 3%.
const LARGE_SAMPLE: u64 = 5_000_000;

/// The players that are due for a checkup, each with its rules, by the identity of the pupils that it stands for.
#[derive(Default)]
pub struct Checkups(BTreeMap<String, (Player, Rules)>);

/// Takes over the symptoms of the study's last plan, before `plan` replaces it, so that no player is examined twice.
pub fn recall_symptoms(plan: &mut Plan, store: &Store) {
    let pupils = BTreeSet::from_iter(plan.samples.iter().filter_map(Planned::own_pupils));
    plan.symptoms = store.plan().map(|last| last.symptoms).unwrap_or_default();
    plan.symptoms.retain(|examined, _| pupils.contains(examined));
}

/// Saves `plan` with the symptoms of the players that are due, as far as they are known by Ctrl-C.
pub fn examine_players(plan: &mut Plan, beginner: &Player, store: &mut Store) -> Result<()> {
    store.save_plan(plan)?;
    Checkups::due(plan, beginner, store)?.carry_out(plan, store)
}

/// Whether what the player knows of chess may be a poor guide, so that a report needs a checkup to be trusted.
pub fn needs_checkup(rules: &Rules) -> bool {
    rules.advice().kinship < Advice::AKIN || !rules.is_narrow() || rules.is_chess960() || may_be_lopsided(rules.set())
}

/// Whether the sides may differ in their armies or their rules. The player can then be better at one side than at the
/// other, which looks like an edge for that colour.
pub fn may_be_lopsided(set: &RuleSet) -> bool {
    matches!(set.start, Start::Fen(_)) || set.side(Color::White) != set.side(Color::Black)
}

impl Checkups {
    /// Those that the rules need and the plan's size can bear. Other rules than chess also get one where it adds little
    /// to the cost. There are none after Ctrl-C.
    pub fn due(plan: &Plan, beginner: &Player, store: &Store) -> Result<Self> {
        let mut due = BTreeMap::new();
        for sample in &plan.samples {
            let is_new = |pupils: &String| !plan.symptoms.contains_key(pupils) && !due.contains_key(pupils);
            let Some(pupils) = sample.own_pupils().filter(is_new) else { continue };
            let (definition, games) = (&sample.definition, sample.games);
            let own_seats = definition.seats.iter().filter(|seat| seat.engine.is_none());
            let (rules, nodes) = (definition.compile_rules()?, own_seats.map(|seat| seat.nodes).max().unwrap_or(0));
            let is_large = nodes.saturating_mul(games) >= LARGE_SAMPLE && !rules.set().same_rules(&RuleSet::default());
            if !(needs_checkup(&rules) || is_large) || rules.start().outcome(1).is_some() {
                continue;
            }

            // One player stands for all that have had such a lesson.
            let learned = take_lessons(definition.lessons(0).into_iter().take(1).collect(), beginner, store)?;
            let Some(learned) = learned.filter(|_| !interrupt::is_requested()) else { return Ok(Self::default()) };
            let player = learned.into_values().next().unwrap_or_else(|| beginner.clone());
            if Checkup::is_affordable(&player, &rules, definition.learn, games, nodes) {
                due.insert(pupils, (player, rules));
            }
        }
        Ok(Self(due))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Saves `plan` with the symptoms that are known by Ctrl-C.
    pub fn carry_out(self, plan: &mut Plan, store: &mut Store) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let progress = Progress::new("checking", Checkup::GAMES * self.0.len() as u64);
        let carry_on = || {
            progress.count_game();
            !interrupt::is_requested()
        };
        let examine = |(pupils, (player, rules))| Some((pupils, Checkup::of(&player, &rules, carry_on)?.symptoms()));
        plan.symptoms.extend(self.0.into_iter().map_while(examine));
        store.save_plan(plan)
    }
}
