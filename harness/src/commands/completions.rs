//! `completions`: a script that lets a shell complete commands and options.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

/// Print a script that makes a shell complete commands and options
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith completions bash > ~/.local/share/bash-completion/completions/rulesmith
  rulesmith completions fish > ~/.config/fish/completions/rulesmith.fish")]
pub struct Completions {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "rulesmith", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
