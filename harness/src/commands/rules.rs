//! `rules`: the built-ins, the sections of a `variants.ini`, or one rule set resolved.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use rulesmith_rules::{IniSection, RuleSet};
use rulesmith_workbench::section_name;

use crate::exit::{bad_input, refuse};
use crate::input;

/// List the built-in rule sets, or print one resolved, as a rule file with its rules in plain words
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith rules
  rulesmith rules rebirth > my-variant.toml     a rule file to start from
  rulesmith rules my-variant.toml               check a rule file, and read what it says
  rulesmith rules variants.ini                  which sections of Fairy-Stockfish's file load
  rulesmith rules variants.ini:orda             one of them as a rule file
  rulesmith rules my-variant.toml --format ini  a section for Fairy-Stockfish")]
pub struct Rules {
    /// A built-in's name, a rule file, or parts joined by `+`; or a FILE.ini, or `fairy:`, to list its games
    rules: Option<String>,
    /// What to print the rule set as
    #[arg(long, value_enum, default_value_t, requires = "rules")]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// A rule file
    #[default]
    Toml,
    /// A section for Fairy-Stockfish's variants.ini
    Ini,
}

impl Rules {
    pub fn run(self) -> Result<ExitCode> {
        let mut out = io::stdout().lock();
        let Some(name) = self.rules else {
            let width = RuleSet::builtin_names().map(str::len).max().unwrap_or_default();
            for name in RuleSet::builtin_names() {
                writeln!(out, "{name:width$}  {}", RuleSet::from_line(name)?.description)?;
            }
            return Ok(ExitCode::SUCCESS);
        };
        match (self.format, IniSection::all_in(&name)) {
            (Format::Toml, Some(sections)) => list_sections(&name, &sections.map_err(bad_input)?, &mut out)?,
            (Format::Toml, None) => write!(out, "{}", input::rule_set(&name)?.to_toml())?,
            (Format::Ini, _) => {
                let set = input::rule_set(&name)?;
                write!(out, "{}", set.to_ini(&section_name(&set.name)).map_err(bad_input)?)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn list_sections(source: &str, sections: &[IniSection], out: &mut impl Write) -> Result<()> {
    if sections.is_empty() {
        refuse!("{source} has no section; one starts with a line such as `[mine:chess]`");
    }
    let width = sections.iter().map(|section| section.name.chars().count()).max().unwrap_or_default().min(40);
    for IniSection { name, rules, .. } in sections {
        let state = match rules {
            Ok(set) if set.ini_warnings.is_empty() => "loads".into(),
            Ok(set) => {
                set.ini_warnings.iter().fold("loads, with warnings:".into(), |all, next| format!("{all}\n    {next}"))
            }
            Err(error) => {
                let message = error.to_string();
                let place = message.lines().find_map(|line| line.trim().strip_prefix("--> "));
                let place = place.and_then(|place| place.rsplit_once(':')).map(|(line, _)| format!("{line}: "));
                format!("is refused: {}{}", place.unwrap_or_default(), message.lines().next().unwrap_or_default())
            }
        };
        writeln!(out, "{:width$}  {state}", name.escape_debug().to_string())?;
    }
    let loading = sections.iter().filter(|section| section.rules.is_ok()).count();
    Ok(writeln!(out, "\n{loading} of {} load. Name one as {}:NAME.", sections.len(), source.trim_end_matches(':'))?)
}
