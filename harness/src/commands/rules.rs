//! `rules`: the built-ins, or one rule set resolved.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_rules::RuleSet;

use crate::input;

/// List the built-in rule sets, or print one resolved, as a rule file with its rules in plain words
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith rules
  rulesmith rules rebirth > my-variant.toml     a rule file to start from
  rulesmith rules my-variant.toml               check a rule file, and read what it says")]
pub struct Rules {
    /// A built-in's name, a rule file, or parts joined by `+`
    rules: Option<String>,
}

impl Rules {
    pub fn run(self) -> Result<ExitCode> {
        let mut out = io::stdout().lock();
        match self.rules {
            Some(name) => write!(out, "{}", input::rule_set(&name)?.to_toml())?,
            None => {
                let width = RuleSet::builtin_names().map(str::len).max().unwrap_or_default();
                for name in RuleSet::builtin_names() {
                    writeln!(out, "{name:width$}  {}", RuleSet::from_line(name)?.description)?;
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
