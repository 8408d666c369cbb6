//! `merge`: the games of several studies in one.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::input::Threads;
use crate::plan::Plan;
use crate::progress::say;
use crate::publish::publish_stored;
use crate::runner;
use crate::store::Store;

/// Join the shards of a study, say which games are still missing, and report
#[derive(Args)]
#[command(after_help = "Example:
  rulesmith run torpedo --shard 0/2 --out first     on one machine
  rulesmith run torpedo --shard 1/2 --out second    on another
  rulesmith merge first second --out study")]
pub struct Merge {
    /// The folders of the shards, which are only read
    #[arg(value_name = "STUDY", required = true)]
    sources: Vec<PathBuf>,
    /// The study that gets their games; it may exist, and may be one of them
    #[arg(long, value_name = "STUDY", default_value = "study")]
    out: PathBuf,
    /// Print the summary as JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Merge {
    pub fn run(self) -> Result<ExitCode> {
        self.threads.start()?;
        let checked_plan = |path: &PathBuf| {
            Store::open_to_read(path).and_then(|store| store.check_games().and_then(|()| store.plan()))
        };
        let plans = self.sources.iter().map(checked_plan).collect::<Result<_>>()?;

        let mut store = Store::open_to_write(&self.out)?;
        let plan = common_plan(plans, store.plan().ok());
        let others = self.sources.iter().filter(|source| !store.is_at(source)).collect::<Vec<_>>();
        let games = store.merge(others.into_iter().map(|path| Store::open_to_read(path)))?;
        store.save_plan(&plan)?;
        say(format_args!("New games merged: {games}."));
        runner::describe_lacking(&plan, &store)?.iter().for_each(say);
        match plan.how_to_go_on().filter(|_| !self.json) {
            Some(advice) => say(advice),
            None => publish_stored(&plan, &store, store.folder(), self.json)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The sources' plan that wants the most games, or else the study's `own` if that wants those samples and no fewer.
fn common_plan(mut plans: Vec<Plan>, own: Option<Plan>) -> Plan {
    let size = |plan: &Plan| (plan.wanted().values().sum::<u64>(), plan.shards);
    let covers = |plan: &Plan, other: &Plan| {
        let wanted = plan.wanted();
        other.samples.iter().all(|sample| wanted.contains_key(&sample.definition))
    };
    let mut plan = plans.iter().max_by_key(|plan| size(plan)).expect("there is a source").clone();
    plans.extend(own.clone());
    plan = own.filter(|own| covers(own, &plan) && size(own) > size(&plan)).unwrap_or(plan);
    let is_other_round = |other: &Plan| other.is_round && other.command == plan.command;
    if plans.iter().any(|other| !covers(&plan, other) && !is_other_round(other)) {
        say(format_args!(
            "warning: these are not all shards of one command. The report is for `{}`; `report --all` shows every game.",
            plan.command
        ));
    }
    plan.symptoms.extend(plans.into_iter().flat_map(|other| other.symptoms));
    plan
}
