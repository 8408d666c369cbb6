//! `licenses`: the notices that must go with a copy of the program.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_reports::FONT_LICENSE;
use rulesmith_workbench::EDITOR_LICENSE;

/// Print the program's licence, and the notices of the font and the editor that are compiled into it
#[derive(Args)]
#[command(after_help = "Example:\n  rulesmith licenses > NOTICE.txt")]
pub struct Licenses;

impl Licenses {
    pub fn run(self) -> Result<ExitCode> {
        let own = env!("CARGO_PKG_LICENSE");
        write!(
            io::stdout(),
            "rulesmith is under {own}. It holds the font DejaVu Sans, with this notice:\n\n{FONT_LICENSE}"
        )?;
        write!(io::stdout(), "\nIt holds the editor CodeMirror, with these notices:\n\n{EDITOR_LICENSE}")?;
        Ok(ExitCode::SUCCESS)
    }
}
