//! The `rulesmith` command: it plans games, plays them in parallel, stores them and has them reported.
//!
//! This is the only crate that touches the terminal, processes and the database.

mod balance;
mod book;
mod commands;
mod compressed;
mod digest;
mod exit;
mod files;
mod input;
mod interrupt;
mod outside;
mod pgn;
mod plan;
mod progress;
mod publish;
mod puzzles;
mod runner;
mod serve;
mod slurm;
mod store;
mod words;

use std::process::ExitCode;

use clap::Parser;

/// Fuzz, play and measure chess variants, from a rule file to a balance report.
///
/// RULES is a built-in's name (see `rulesmith rules`), a rule file, or parts joined by `+`, where a part may set one
/// key: `chess960+rebirth+rebirth.guard=after`.
#[derive(Parser)]
#[command(version, propagate_version = true)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|error| exit::explain(&error))
}
