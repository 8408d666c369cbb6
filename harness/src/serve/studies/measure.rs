//! Measuring a version: a few games after each stage of learning, and all of them once the player has settled.
//!
//! Each stage is a `run` with its own budget of learning, and so its own samples. A longer budget goes on from the stages
//! that the study has, so nothing that the players share is learned twice.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use rulesmith_workbench::measure::{Effort, FEWEST_SHOWN, Stage, Version};

use super::Job;
use crate::digest::Digest;
use crate::plan::{Plan, Planner, StudyOptions};
use crate::store::Store;

/// A run saves its games about once a second.
const LOOK_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Parser)]
struct RunOptions {
    #[command(flatten)]
    options: StudyOptions,
}

/// The games of one stage, as far as the study has them.
struct Watch {
    plan: Plan,
    digest: Digest,
    budget: u64,
    /// Those of the sample that has fewest.
    games: u64,
    is_settled: bool,
}

pub fn run(job: &Job, version: &mut Version) -> Result<()> {
    let last = version.effort.budget;
    let words = job.place.command(&arguments(job, version, last, version.games));
    version.command = format!("rulesmith {}", shlex::try_join(words.iter().flat_map(|word| as_typed(word)))?);
    job.place.versions.save(version)?;

    for budget in version.provisional_budgets() {
        if job.is_stopping() || play_stage(job, version, budget)? {
            break;
        }
    }
    if !job.is_stopping() {
        play_stage(job, version, last)?;
    }
    Ok(())
}

fn arguments(job: &Job, version: &Version, budget: u64, games: u64) -> Vec<String> {
    let file = job.place.versions.path(version.number, "toml").display().to_string();
    ["run".into(), file, format!("--games={games}")]
        .into_iter()
        .chain(Effort { budget, ..version.effort }.options())
        .collect()
}

/// Says whether the player has settled. A stage before the last ends as soon as it has, and writes no report.
fn play_stage(job: &Job, version: &mut Version, budget: u64) -> Result<bool> {
    let (is_last, games) = (budget == version.effort.budget, version.games_at(budget));
    let arguments = arguments(job, version, budget, games);
    let mut process = job.place.start(&arguments)?;
    let mut watch = Watch::new(&arguments, budget, games)?;
    while !job.is_stopping() {
        let has_ended = match process.outcome() {
            Err(_) if job.is_stopping() => break,
            outcome => outcome?.is_some(),
        };
        // There is no study until the run has made one.
        let store = Store::open_to_read(&job.place.study).ok();
        if let Some(stage) = store.map(|store| watch.look(&store)).transpose()?.flatten()
            && watch.games >= FEWEST_SHOWN.min(games)
            && (is_last || !watch.is_settled)
        {
            version.show(stage);
            job.place.versions.save(version)?;
        }
        if has_ended && is_last {
            job.keep_report("html")?;
            version.is_finished = true;
        }
        if has_ended || !is_last && (watch.is_settled || watch.games == games) {
            break;
        }
        job.tell(match (watch.games, process.progress()) {
            (0, _) if budget == 0 => "Playing the first games".into(),
            (0, Some(progress)) => format!("The player is {progress}"),
            (0, None) => "The player is learning the rules".into(),
            (played, _) if played < games => format!("Playing: {played} of {games} games"),
            _ => "Finding puzzles and endings, and writing the report".into(),
        });
        thread::sleep(LOOK_INTERVAL);
    }
    Ok(watch.is_settled)
}

impl Watch {
    /// Makes the same plan as the run with these `arguments`.
    fn new(arguments: &[String], budget: u64, games: u64) -> Result<Self> {
        let RunOptions { options } = RunOptions::try_parse_from(&arguments[1..])?;
        let (plan, _) = Planner::new(&options)?.self_play(&arguments[1..2], None, games)?;
        Ok(Self { digest: Digest::new(&plan)?, plan, budget, games: 0, is_settled: false })
    }

    /// The stage's figures, if there are new games.
    fn look(&mut self, store: &Store) -> Result<Option<Stage>> {
        let mut games = u64::MAX;
        self.is_settled = true;
        for (planned, sample) in self.plan.samples.iter().zip(&mut self.digest.study.samples) {
            let gaps = store.gaps(&planned.definition.id(), planned.games, 1, true)?;
            games = games.min(gaps[0].numbers().next().unwrap_or(planned.games));

            let course = planned.definition.real_course();
            let learning = course.learning(&store.stages(&course)?);
            self.is_settled &= learning.settled;
            sample.learning = Some(learning);
        }
        if std::mem::replace(&mut self.games, games) == games {
            return Ok(None);
        }
        self.digest.catch_up(&self.plan, store)?;
        Ok(Some(Stage::new(self.budget, &self.digest.study, &self.digest.tally)))
    }
}

/// An option and its value as two words, which need no quotes.
fn as_typed(argument: &str) -> impl Iterator<Item = &str> {
    argument.splitn(if argument.starts_with("--") { 2 } else { 1 }, '=')
}
