//! Measuring a version: a few games after each stage of learning, and all of them once the player has settled.
//!
//! Each stage is a `run` with its own budget of learning, and so its own samples. A longer budget goes on from the stages
//! that the study has, so nothing that the players share is learned twice.

use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use rulesmith_reports::{Learning, parts};
use serde::Deserialize;

use super::Job;
use super::version::{Effort, Stage, Version, Versions};
use crate::digest::Digest;
use crate::plan::{Plan, Planner, StudyOptions};
use crate::store::Store;

const MAX_GAMES: u64 = 100_000;
/// Those of each stage before the last.
const PROVISIONAL_GAMES: u64 = 200;
/// A stage replaces the one before it once it has so many games.
const FEWEST_SHOWN: u64 = 16;
const FIRST_BUDGET: u64 = 1000;
/// A run saves its games about once a second.
const LOOK_INTERVAL: Duration = Duration::from_millis(300);

#[derive(Deserialize)]
pub struct Order {
    rules: String,
    games: u64,
    #[serde(flatten)]
    effort: Effort,
}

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

impl Order {
    pub fn version(&self, versions: &Versions) -> Result<Version> {
        ensure!((1..=MAX_GAMES).contains(&self.games), "`games` must be from 1 to 100,000");
        Ok(Version { games: self.games, is_finished: false, ..versions.version_of(&self.rules, self.effort)? })
    }
}

pub fn run(job: &Job, version: &mut Version) -> Result<()> {
    let last = version.effort.budget;
    let words = job.place.command(&arguments(job, version, last, version.games));
    version.command = format!("rulesmith {}", shlex::try_join(words.iter().flat_map(|word| as_typed(word)))?);
    job.place.versions.save(version)?;

    let doubled = std::iter::successors(Some(FIRST_BUDGET), |budget| Some(2 * budget));
    let reached = version.stages.last().map_or(0, |stage| stage.budget);
    for budget in [0].into_iter().chain(doubled).take_while(|&budget| budget < last).filter(|&budget| budget >= reached)
    {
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
    let learning = if budget == 0 { "--learn=0".into() } else { format!("--learn-budget={budget}") };
    vec!["run".into(), file, format!("--games={games}"), format!("--nodes={}", version.effort.nodes), learning]
}

/// Says whether the player has settled. A stage before the last ends as soon as it has, and writes no report.
fn play_stage(job: &Job, version: &mut Version, budget: u64) -> Result<bool> {
    let is_last = budget == version.effort.budget;
    let games = if is_last { version.games } else { version.games.min(PROVISIONAL_GAMES) };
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
            version.stages.retain(|earlier| earlier.budget < budget);
            version.stages.push(stage);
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
        let (mut games, mut learned) = (u64::MAX, 0);
        self.is_settled = true;
        for (planned, sample) in self.plan.samples.iter().zip(&mut self.digest.study.samples) {
            let gaps = store.gaps(&planned.definition.id(), planned.games, 1, true)?;
            games = games.min(gaps[0].numbers().next().unwrap_or(planned.games));

            let (course, mut learning) = (planned.definition.real_course(), Learning::default());
            let stages = store.stages(&course)?;
            (learning.games, learning.settled) = (course.games_taken(&stages), course.has_settled(&stages));
            // The rules come after their baseline.
            (learned, self.is_settled) = (learning.games, self.is_settled && learning.settled);
            sample.learning = Some(learning);
        }
        if std::mem::replace(&mut self.games, games) == games {
            return Ok(None);
        }
        self.digest.catch_up(&self.plan, store)?;
        let verdict = parts::verdict(&self.digest.study, &self.digest.tally);
        Ok(Some(Stage { budget: self.budget, learned, is_settled: self.is_settled, verdict }))
    }
}

/// An option and its value as two words, which need no quotes.
fn as_typed(argument: &str) -> impl Iterator<Item = &str> {
    argument.splitn(if argument.starts_with("--") { 2 } else { 1 }, '=')
}
