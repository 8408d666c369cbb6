//! Running `balance` on a version, and keeping its answer.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rulesmith_rules::RuleSet;
use rulesmith_workbench::measure::{Effort, Version};
use rulesmith_workbench::short_rule_file;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Job;
use super::version::Versions;
use crate::plan::BALANCE_BUDGET;

const MAX_KEYS: usize = 4;
const LOOK_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
pub struct Order {
    rules: String,
    #[serde(flatten)]
    effort: Effort,
    goal: Goal,
}

/// The options of `balance` that have these names.
#[derive(Clone, Deserialize, Serialize)]
struct Goal {
    games: u64,
    score: [f64; 2],
    draws: [f64; 2],
    vary: Vec<String>,
}

impl Order {
    pub fn version(&self, versions: &Versions) -> Result<Version> {
        let Goal { games, vary, .. } = &self.goal;
        ensure!((1..=100_000).contains(games), "`games` must be from 1 to 100,000");
        ensure!(vary.len() <= MAX_KEYS, "at most {MAX_KEYS} keys may vary");
        for sweep in vary {
            // A sweep becomes a part of a rule set's name, where `+`, a path or `extends` would name a file.
            let is_plain = sweep.chars().all(|letter| letter.is_ascii_alphanumeric() || " _-.,:=[]".contains(letter));
            ensure!(
                is_plain && sweep.contains('=') && !sweep.contains("extends"),
                "`{sweep:.60}` cannot vary here; write a key and its values, such as parameters.price=1..5"
            );
        }
        let mut version = versions.open(|known, next| Version::of(&self.rules, self.effort, known, next))?;
        version.balance = Some(json!({ "goal": self.goal, "answer": null }));
        Ok(version)
    }
}

/// Its answer is what `balance --json` prints, with the `text` of each confirmed candidate's rule file.
pub fn run(job: &Job, version: &mut Version) -> Result<()> {
    let Effort { nodes, budget } = version.effort;
    let search = version.balance.as_mut().expect("the order has set it");
    let Goal { games, score, draws, vary } = Goal::deserialize(&search["goal"])?;
    let mut arguments = vec![
        "balance".into(),
        job.place.versions.path(version.number, "toml").display().to_string(),
        "--json".into(),
        format!("--games={games}"),
        format!("--score={}..{}", score[0], score[1]),
        format!("--draws={}..{}", draws[0], draws[1]),
    ];
    arguments.extend(Effort { nodes, budget: budget.min(BALANCE_BUDGET) }.options());
    arguments.extend(vary.iter().map(|sweep| format!("--vary={sweep}")));

    let mut process = job.place.start(&arguments)?;
    let printed = loop {
        match process.outcome() {
            _ if job.is_stopping() => return Ok(()),
            Ok(None) => {
                job.tell(
                    process.progress().map_or("Searching".into(), |now| format!("Searching; {now} in this round")),
                );
            }
            ended => break ended?.unwrap_or_default(),
        }
        thread::sleep(LOOK_INTERVAL);
    };
    let mut answer: Value = serde_json::from_str(&printed)?;
    for candidate in answer["candidates"].as_array_mut().context("`balance` gave no candidates")? {
        if let Some(file) = candidate["file"].as_str() {
            let mut set = RuleSet::load(file)?;
            set.name = format!("{}-balanced", version.name);
            candidate["text"] = short_rule_file(&set).into();
        }
    }
    search["answer"] = answer;
    job.keep_report("balance.html")
}
