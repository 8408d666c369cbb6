//! What the jobs of `--slurm` run, in the folder of their submission. It is no stable interface.

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Subcommand;

use crate::input::Threads;
use crate::{exit, slurm};

#[derive(Subcommand)]
pub enum SlurmJob {
    /// Plays the task that lies as far beyond `first` as the job's place in its array.
    Task { first: usize },
    /// Merges the tasks' games and reports. It fails if games are missing.
    Merge,
}

impl SlurmJob {
    pub fn run(self) -> Result<ExitCode> {
        let number = |name| env::var(name).ok()?.parse::<u64>().ok();
        // A node may show all of its cores to a job that has been given few.
        Threads::new(number("SLURM_CPUS_PER_TASK").or(number("SLURM_CPUS_ON_NODE")).unwrap_or(1)).start()?;
        let is_whole = match self {
            Self::Task { first } => {
                let place = number("SLURM_ARRAY_TASK_ID").context("this is not a task of a Slurm array")?;
                slurm::play_task(Path::new("."), first + place as usize).map(|()| true)?
            }
            Self::Merge => slurm::finish(Path::new("."))?,
        };
        Ok(if is_whole { ExitCode::SUCCESS } else { exit::FAILURE.into() })
    }
}
