//! A version: a rule file with an effort, and its figures after each stage of learning.

use rulesmith_reports::{Study, Tally, parts};
use rulesmith_rules::RuleSet;
use rulesmith_samples::FIRST_STAGE;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::request::{Refusal, load};

const MAX_GAMES: u64 = 100_000;
/// Those of each stage before the last.
const PROVISIONAL_GAMES: u64 = 200;
/// A stage replaces the one before it once it has so many games.
pub const FEWEST_SHOWN: u64 = 16;

/// What the page asks to have measured.
#[derive(Deserialize)]
pub struct Order {
    /// The rule file.
    pub rules: String,
    /// The games that are wanted of it, and of the baseline.
    pub games: u64,
    #[serde(flatten)]
    effort: Effort,
}

/// What figures depend on besides the rules.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
pub struct Effort {
    /// Those of each move.
    pub nodes: u64,
    /// The most games of learning.
    pub budget: u64,
}

/// A set of rules that has been measured, or is being.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Version {
    /// From 1.
    pub number: u32,
    /// That of its rules.
    pub name: String,
    /// Its rule file.
    pub rules: String,
    /// The whole game on one line.
    line: String,
    /// The parts of that line.
    settings: Vec<String>,
    /// Another effort makes another version.
    pub effort: Effort,
    /// The games that are wanted of it, and of the baseline.
    pub games: u64,
    /// The figures of each stage of learning. No two share a game.
    stages: Vec<Stage>,
    /// Whether it has those games and its report.
    pub is_finished: bool,
    /// The command that plays them.
    pub command: String,
    /// The goal and the answer of its last search for balance.
    pub balance: Option<Value>,
    /// That of its last job.
    pub failure: Option<Failure>,
}

/// Why a job has ended early.
#[derive(Clone, Deserialize, Serialize)]
pub struct Failure {
    /// The kind of the job.
    pub kind: String,
    /// In words for the designer.
    pub error: String,
}

/// The figures after some learning.
#[derive(Clone, Deserialize, Serialize)]
pub struct Stage {
    /// Its own, which is less than the version's unless it is the last.
    budget: u64,
    /// The games that its player has learned from.
    learned: u64,
    is_settled: bool,
    /// The figures of the baseline, if there is one, and of the rules; and what they mean.
    verdict: Value,
}

impl Order {
    /// The one of the `known` versions that it continues, or else a new one with the `next` number.
    pub fn version(&self, known: Vec<Version>, next: u32) -> Result<Version, Refusal> {
        if !(1..=MAX_GAMES).contains(&self.games) {
            return Err(Refusal::new("`games` must be from 1 to 100,000"));
        }
        Ok(Version { games: self.games, is_finished: false, ..Version::of(&self.rules, self.effort, known, next)? })
    }
}

impl Effort {
    /// The options of `run` for it.
    pub fn options(self) -> [String; 2] {
        let learning = if self.budget == 0 { "--learn=0".into() } else { format!("--learn-budget={}", self.budget) };
        [format!("--nodes={}", self.nodes), learning]
    }
}

impl Version {
    /// The one of the `known` versions that has these rules and this effort, or else a new one with the `next` number.
    /// Either way its rule file is now `text`.
    pub fn of(text: &str, effort: Effort, known: Vec<Self>, next: u32) -> Result<Self, Refusal> {
        if !(1..=100_000).contains(&effort.nodes) {
            return Err(Refusal::new("`nodes` must be from 1 to 100,000"));
        }
        if !matches!(effort.budget, 0 | FIRST_STAGE..=128_000) {
            return Err(Refusal::new("`budget` must be 0, or from 1,000 to 128,000"));
        }
        let rules = load(text)?;
        let (set, start) = (rules.set(), rules.start());
        start.check_limits()?;
        if let Some(outcome) = start.outcome(1) {
            return Err(Refusal::new(format!(
                "the game is already over at its start: {}",
                start.outcome_text(outcome)
            )));
        }
        let (line, settings) = (set.to_line(), set.settings().iter().map(ToString::to_string).collect());
        let same = known.into_iter().find(|version| version.line == line && version.effort == effort);
        let version = same.unwrap_or(Self { number: next, line, effort, ..Self::default() });
        Ok(Self { name: set.name.clone(), rules: text.into(), settings, failure: None, ..version })
    }

    /// Its rules.
    pub fn rule_set(&self) -> Result<RuleSet, Refusal> {
        Ok(RuleSet::from_toml(&self.rules)?)
    }

    /// The budgets of the stages before the last, from the one that it has reached. They are left out once the player has
    /// settled.
    pub fn provisional_budgets(&self) -> Vec<u64> {
        let doubled = std::iter::successors(Some(FIRST_STAGE), |budget| Some(2 * budget));
        let reached = self.stages.last().map_or(0, |stage| stage.budget);
        let budgets = [0].into_iter().chain(doubled).take_while(|&budget| budget < self.effort.budget);
        budgets.filter(|&budget| budget >= reached).collect()
    }

    /// Those of the stage with this budget.
    pub fn games_at(&self, budget: u64) -> u64 {
        if budget == self.effort.budget { self.games } else { self.games.min(PROVISIONAL_GAMES) }
    }

    /// Makes `stage` its newest.
    pub fn show(&mut self, stage: Stage) {
        self.stages.retain(|earlier| earlier.budget < stage.budget);
        self.stages.push(stage);
    }
}

impl Stage {
    /// The `study` has the rules after their baseline, each with its learning.
    pub fn new(budget: u64, study: &Study, tally: &Tally) -> Self {
        let mut learning = study.samples.iter().filter_map(|sample| sample.learning.as_ref());
        let is_settled = learning.clone().all(|learning| learning.settled);
        let learned = learning.next_back().map_or(0, |learning| learning.games);
        Self { budget, learned, is_settled, verdict: parts::verdict(study, tally) }
    }
}
