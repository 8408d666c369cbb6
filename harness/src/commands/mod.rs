//! The commands. Each has its arguments and its work in one file.

mod analyse;
mod balance;
mod bench;
mod completions;
mod diff;
mod endings;
mod examples_page;
mod export;
mod fuzz;
mod hunt;
mod learn;
mod licenses;
mod merge;
mod moves;
mod perft;
mod play;
mod puzzles;
mod report;
mod rules;
mod serve;
mod slurm_job;
mod study;
mod uci;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    Serve(serve::Serve),
    Run(study::Run),
    Match(study::Match),
    Balance(balance::Balance),
    Report(report::Report),
    Export(export::Export),
    Merge(merge::Merge),
    Rules(rules::Rules),
    Moves(moves::Moves),
    Analyse(analyse::Analyse),
    Puzzles(puzzles::Puzzles),
    Perft(perft::Perft),
    Fuzz(fuzz::Fuzz),
    Diff(diff::Diff),
    Endings(endings::Endings),
    Learn(learn::Learn),
    Play(play::Play),
    Uci(uci::Uci),
    Bench(bench::Bench),
    Completions(completions::Completions),
    Licenses(licenses::Licenses),
    #[command(subcommand, hide = true)]
    SlurmJob(slurm_job::SlurmJob),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Serve(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Match(command) => command.run(),
            Self::Balance(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Moves(command) => command.run(),
            Self::Analyse(command) => command.run(),
            Self::Puzzles(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Fuzz(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Endings(command) => command.run(),
            Self::Learn(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Uci(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Licenses(command) => command.run(),
            Self::SlurmJob(command) => command.run(),
        }
    }
}
