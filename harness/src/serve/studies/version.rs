//! The versions of a rule that have been measured. In the study's folder `versions`, each has its rule file `N.toml`, its
//! figures `N.json` and its report `N.html`. All but the rule file can be made again from the study's games.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use rulesmith_rules::RuleSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::balance::Search;
use crate::files::write_atomically;
use crate::input;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Version {
    pub number: u32,
    pub name: String,
    /// Its rule file.
    pub rules: String,
    /// The whole game on one line, and each of its parts.
    pub line: String,
    pub settings: Vec<String>,
    pub effort: Effort,
    /// The games that are wanted of it, and of the baseline.
    pub games: u64,
    /// The figures of each stage of learning. No two share a game.
    pub stages: Vec<Stage>,
    /// Whether it has those games and its report.
    pub is_finished: bool,
    /// The command that continues it.
    pub command: String,
    pub balance: Option<Search>,
    /// That of its last job.
    pub failure: Option<Failure>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Failure {
    /// The kind of the job.
    pub kind: String,
    pub error: String,
}

/// What figures depend on besides the rules.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
pub struct Effort {
    pub nodes: u64,
    /// The most games of learning.
    pub budget: u64,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Stage {
    /// Its own, which is less than the version's unless it is the last.
    pub budget: u64,
    /// The games that its player has learned from.
    pub learned: u64,
    pub is_settled: bool,
    /// The figures of the baseline, if there is one, and of the rules; and what they mean.
    pub verdict: Value,
}

#[derive(Clone)]
pub struct Versions(PathBuf);

impl Versions {
    pub fn of(study: &Path) -> Self {
        Self(study.join("versions"))
    }

    pub fn path(&self, number: u32, ending: &str) -> PathBuf {
        self.0.join(format!("{number}.{ending}"))
    }

    /// Oldest first. One whose figures cannot be read is left out, and measuring it again takes no new games.
    pub fn all(&self) -> Vec<Version> {
        let read = |number| {
            let version = serde_json::from_slice(&fs::read(self.path(number, "json")).ok()?).ok()?;
            Some(Version { number, ..version })
        };
        self.numbers().into_iter().filter_map(read).collect()
    }

    fn numbers(&self) -> Vec<u32> {
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.split('.').next()?.parse().ok();
        let mut numbers = Vec::from_iter(fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(number));
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The version that has these rules and this effort, or else a new one. Either way its rule file is now `text`.
    pub fn version_of(&self, text: &str, effort: Effort) -> Result<Version> {
        ensure!((1..=100_000).contains(&effort.nodes), "`nodes` must be from 1 to 100,000");
        ensure!(matches!(effort.budget, 0 | 1000..=128_000), "`budget` must be 0, or from 1,000 to 128,000");
        let rules = rulesmith_workbench::load(text).map_err(|refusal| anyhow!("{refusal}"))?;
        input::playable(&rules.start())?;
        let (set, line) = (rules.set(), rules.set().to_line());
        let known = self.all().into_iter().find(|version| version.line == line && version.effort == effort);
        let next = self.numbers().last().map_or(1, |last| last.saturating_add(1));
        let version = known.unwrap_or(Version { number: next, line, effort, ..Version::default() });
        write_atomically(&self.path(version.number, "toml"), saved_text(text, set).as_bytes())?;
        let settings = set.settings().iter().map(ToString::to_string).collect();
        Ok(Version { name: set.name.clone(), rules: text.into(), settings, ..version })
    }

    pub fn save(&self, version: &Version) -> Result<()> {
        write_atomically(&self.path(version.number, "json"), &serde_json::to_vec_pretty(version)?)
    }
}

/// In a file, a part of `extends` is first tried as a path. One that the page took for a `key=value` could lead out of the
/// folder only by `/..`, written plainly or with escapes, so such a file is saved resolved.
fn saved_text(text: &str, set: &RuleSet) -> String {
    if text.contains("/..") || text.contains('\\') { set.to_toml() } else { text.into() }
}
