//! The plan that `--all` stands for: the last one, and every other game of the study.

use std::collections::BTreeMap;

use anyhow::Result;
use rulesmith_rules::RuleSet;
use rulesmith_samples::Leg;

use super::{Definition, Pairing, Plan, Planned, identity};
use crate::store::Store;

impl Plan {
    /// A study's last plan, which `all` widens to every stored game.
    pub fn of(store: &Store, all: bool) -> Result<Self> {
        let mut plan = store.plan()?;
        if all {
            store.samples()?.into_iter().try_for_each(|(sample, rules)| plan.take_in(sample, &rules))?;
            plan.pair_legs();
            plan.takes_all = true;
        }
        Ok(plan)
    }

    /// Equal for plans whose games may be compared.
    pub fn setting(&self) -> String {
        format!("{:.6}", identity(&self.samples.first().map(|first| facts(&first.definition))))
    }

    fn take_in(&mut self, mut stored: Planned, rules: &[String; 2]) -> Result<()> {
        let mut is_known = false;
        for sample in self.samples.iter_mut().filter(|sample| sample.definition == stored.definition) {
            (sample.games, is_known) = (sample.games.max(stored.games), true);
        }
        if !is_known && stored.games > 0 {
            stored.names = [self.free_name(&stored.names[0], &rules[0])?, self.free_name(&stored.names[1], &rules[1])?];
            stored.circumstances =
                self.samples.first().and_then(|first| circumstances(&stored.definition, &first.definition));
            self.samples.push(stored);
        }
        Ok(())
    }

    /// `name`, with a number if it already stands for other rules, as it does once a rule file has been edited.
    fn free_name(&mut self, name: &str, text: &str) -> Result<String> {
        let (set, mut candidate) = (RuleSet::from_toml(text)?, name.to_owned());
        for number in 2.. {
            self.rules.entry(candidate.clone()).or_insert_with(|| text.into());
            if self.rule_set(&candidate)?.same_rules(&set) {
                break;
            }
            candidate = format!("{name} ({number})");
        }
        Ok(candidate)
    }

    fn pair_legs(&mut self) {
        let places =
            BTreeMap::from_iter(self.samples.iter().enumerate().map(|(index, sample)| (sample.definition.id(), index)));
        for (index, sample) in self.samples.iter().enumerate() {
            if let Some(Leg::ReturnOf(first)) = &sample.definition.leg
                && let Some(&first) = places.get(first)
                && !self.pairings.iter().any(|pairing| pairing.samples.contains(&index))
            {
                self.pairings.push(Pairing { samples: [first, index], sprt: None });
            }
        }
    }
}

/// What keeps a sample from being compared with the `usual` ones.
fn circumstances(own: &Definition, usual: &Definition) -> Option<String> {
    let usual = facts(usual);
    let differences = Vec::from_iter(facts(own).into_iter().filter(|fact| !usual.contains(fact)));
    (!differences.is_empty()).then(|| differences.join(", "))
}

/// How a sample is played, beyond its rules and its seats.
fn facts(
    Definition { engine_version, player, learn, fen, opening_plies, seed, book, settles, borrowed, .. }: &Definition,
) -> [String; 6] {
    let is_usual_start = fen.is_none() && book.is_none();
    [
        format!("version {engine_version}"),
        format!("weights {player:.6}"),
        match borrowed {
            Some(course) => format!("the borrowed player {:.6}", course.id()),
            None => format!("{}{learn} games of learning", if *settles { "up to " } else { "" }),
        },
        if is_usual_start { "the usual start".into() } else { format!("start {:.6}", identity(&(fen, book))) },
        format!("{opening_plies} sampled plies"),
        format!("seed {seed}"),
    ]
}
