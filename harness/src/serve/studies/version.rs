//! The versions of a rule that have been measured. In the study's folder `versions`, each has its rule file `N.toml`, its
//! figures `N.json` and its report `N.html`. All but the rule file can be made again from the study's games.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use rulesmith_rules::RuleSet;
use rulesmith_workbench::Refusal;
use rulesmith_workbench::measure::Version;

use crate::files::write_atomically;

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
            let mut version: Version = serde_json::from_slice(&fs::read(self.path(number, "json")).ok()?).ok()?;
            version.number = number;
            Some(version)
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

    /// The version that `choose` makes of all known ones and the next free number. Its rule file is saved.
    pub fn open(&self, choose: impl FnOnce(Vec<Version>, u32) -> Result<Version, Refusal>) -> Result<Version> {
        let next = self.numbers().last().map_or(1, |last| last.saturating_add(1));
        let version = choose(self.all(), next).map_err(Error::msg)?;
        let text = saved_text(&version.rules, &version.rule_set().map_err(Error::msg)?);
        write_atomically(&self.path(version.number, "toml"), text.as_bytes())?;
        Ok(version)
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
