//! `report`: the report again, from the stored games.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::input::Threads;
use crate::publish::Digest;
use crate::store::Store;

/// Build a study's report again from its games, even while a run is adding to them
#[derive(Args)]
#[command(after_help = "Example:\n  rulesmith report study")]
pub struct Report {
    /// The study's folder
    #[arg(default_value = "study")]
    study: PathBuf,
    /// Print the summary as JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Report {
    pub fn run(self) -> Result<ExitCode> {
        self.threads.start()?;
        let store = Store::open_to_read(&self.study)?;
        let plan = store.plan()?;
        let mut digest = Digest::new(&plan)?;
        digest.catch_up(&plan, &store)?;
        digest.publish(&plan, &store, self.json)?;
        Ok(ExitCode::SUCCESS)
    }
}
