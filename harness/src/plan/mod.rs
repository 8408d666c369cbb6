//! A plan: which games a command wants, under what names. A study keeps its last plan, so this is a file format:
//! add only fields that have a default.

mod build;
mod definition;
mod entrant;
mod options;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rulesmith_rules::RuleSet;
use serde::{Deserialize, Serialize};

pub use self::build::Planner;
pub use self::definition::{Definition, Lesson, Seat};
pub use self::options::StudyOptions;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Plan {
    /// The release that made it.
    pub version: String,
    /// What was typed, without the options that cannot change a result.
    pub command: String,
    pub seed: u64,
    pub baseline: Option<String>,
    /// Each rule set's resolved rule file, by its name.
    pub rules: BTreeMap<String, String>,
    pub samples: Vec<Planned>,
    pub pairings: Vec<Pairing>,
}

/// A sample, as one plan uses it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Planned {
    pub experiment: Experiment,
    /// The names of White's and Black's rule sets.
    pub names: [String; 2],
    /// The plan wants the games numbered from 0 up to this.
    pub games: u64,
    pub definition: Definition,
    pub variation: Option<Variation>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Experiment {
    SelfPlay,
    Match,
}

/// One point of a sweep: the rule set that is varied, and each key with its value.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Variation {
    pub of: String,
    pub values: Vec<(String, String)>,
}

/// Two samples whose games of equal number form pairs.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pairing {
    /// Where in the plan's samples the first entrant has White, and where it has Black.
    pub samples: [usize; 2],
    /// The Elo bounds of a sequential test.
    pub sprt: Option<[f64; 2]>,
}

impl Plan {
    pub fn rule_set(&self, name: &str) -> Result<RuleSet> {
        let text = self.rules.get(name).with_context(|| format!("the plan lacks the rule set `{name}`"))?;
        let mut set = RuleSet::from_toml(text).with_context(|| format!("the study's rule set `{name}` is damaged"))?;
        set.name = name.into();
        Ok(set)
    }

    /// White's and Black's rule sets.
    pub fn rule_sets(&self, sample: &Planned) -> Result<[RuleSet; 2]> {
        Ok([self.rule_set(&sample.names[0])?, self.rule_set(&sample.names[1])?])
    }
}
