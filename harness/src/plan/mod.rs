//! A plan: which games a command wants, under what names. A study keeps its last plan, so this is a file format:
//! add only fields that have a default.

mod baseline;
mod build;
mod entrant;
mod everything;
mod experiments;
mod options;
mod round;
mod shard;
mod sweep;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rulesmith_reports::{Experiment, Variation};
use rulesmith_rules::RuleSet;
pub use rulesmith_samples::{Course, Definition, Seat, Twist, identity};
use serde::{Deserialize, Serialize};

pub use self::build::{MAX_SAMPLES, Planner};
pub use self::entrant::Entrant;
pub use self::options::{BALANCE_BUDGET, StudyOptions, command_that_learns_longer, reproducing_command};
pub use self::shard::{Gaps, Shard};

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
    /// Among how many shards the games are dealt.
    pub shards: u64,
    /// Deprecated: only release 0.1.0 fills it. What showed that some [pupils](Definition::pupils) had not learned.
    #[serde(default)]
    pub symptoms: BTreeMap<String, Vec<String>>,
    /// Whether it is one round of a search, which its command goes on from.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_round: bool,
    /// Whether it stands for every stored game, even those that a gap comes before.
    #[serde(skip)]
    pub takes_all: bool,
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
    /// How it was played otherwise than the plan's first sample, if it comes from an earlier plan.
    #[serde(skip)]
    pub circumstances: Option<String>,
}

/// Two samples whose games of equal number form pairs.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pairing {
    /// Where in the plan's samples the first entrant has White, and where it has Black.
    pub samples: [usize; 2],
    /// The Elo bounds of a sequential test.
    pub sprt: Option<[f64; 2]>,
}

impl Planned {
    /// Whether it was asked for, and is not an experiment of a fixed size that the plan adds.
    pub fn is_ordinary(&self) -> bool {
        matches!(self.experiment, Experiment::SelfPlay | Experiment::Match)
    }

    /// Whether it is not only between outside engines.
    pub fn has_own_player(&self) -> bool {
        self.definition.seats.iter().any(|seat| seat.engine.is_none())
    }

    /// For messages.
    pub fn title(&self) -> String {
        let [white, black] = &self.names;
        if white == black { white.clone() } else { format!("{white} against {black}") }
    }

    /// Who plays White and Black, for reports and exports.
    pub fn players(&self) -> [String; 2] {
        let aside = self.circumstances.as_ref().map(|circumstances| format!(" ({circumstances})")).unwrap_or_default();
        self.definition.seats.each_ref().map(|seat| seat.player_name() + &aside)
    }
}

impl Plan {
    /// The games that it wants of each sample. Rule sets that differ only in name are one sample.
    pub fn wanted(&self) -> BTreeMap<&Definition, u64> {
        let mut wanted = BTreeMap::new();
        for sample in &self.samples {
            let games = wanted.entry(&sample.definition).or_default();
            *games = sample.games.max(*games);
        }
        wanted
    }

    /// The title of the first sample with this definition.
    pub fn title(&self, definition: &Definition) -> String {
        self.samples.iter().find(|sample| sample.definition == *definition).map(Planned::title).unwrap_or_default()
    }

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
