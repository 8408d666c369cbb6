//! `report`: the report again, from a study's games or from PGN files.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::exit::refuse;
use crate::input::{self, Threads};
use crate::plan::{Plan, reproducing_command};
use crate::publish::{publish, publish_stored};
use crate::store::{self, Store};
use crate::{digest, pgn};

/// Build the report from a study, even while a run is adding to it, or from PGN files
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith report study
  rulesmith report study --all                     also the games of earlier commands
  rulesmith report club.pgn --rules torpedo --out club-report")]
pub struct Report {
    /// A study's folder, or PGN files
    #[arg(value_name = "SOURCE", default_value = "study")]
    sources: Vec<PathBuf>,
    /// The rules of every game in the PGN files [default: what each game's Rules or Variant tag says]
    #[arg(long, value_name = "RULES")]
    rules: Option<String>,
    /// Take every game of the study, and not only those of its last command
    #[arg(long)]
    all: bool,
    /// The folder for the report [default: the study's own, and `report` for PGN files]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the summary as JSON instead of a table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Report {
    pub fn run(self) -> Result<ExitCode> {
        self.threads.start()?;
        if let Some(missing) = self.sources.iter().find(|source| !source.exists()) {
            refuse!("{} is not a study or a PGN file: it does not exist", missing.display());
        }
        match &self.sources[..] {
            [study] if store::is_study(study) => self.on_study(study)?,
            sources if sources.iter().any(|source| store::is_study(source)) => {
                refuse!("a report is of one study, or of PGN files; `rulesmith merge` joins studies")
            }
            _ => self.on_files()?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn on_study(&self, path: &Path) -> Result<()> {
        if self.rules.is_some() {
            refuse!("--rules is for PGN files; a study carries its own rules");
        }
        let store = Store::open_to_read(path)?;
        let plan = Plan::of(&store, self.all)?;
        let elsewhere = self.out.as_deref().filter(|out| !store.is_at(out));
        elsewhere.map(store::claim_for_report).transpose()?;
        publish_stored(&plan, &store, elsewhere.unwrap_or(store.folder()), self.json)
    }

    fn on_files(&self) -> Result<()> {
        let (rules, folder) = (
            self.rules.as_deref().map(input::rule_set).transpose()?,
            self.out.as_deref().unwrap_or(Path::new("report")),
        );
        store::check_for_report(folder)?;
        let (mut study, tally) = pgn::import(&self.sources, rules.as_ref())?;
        (study.version, study.command) = (env!("CARGO_PKG_VERSION").into(), reproducing_command());
        digest::find_edge_cases(&mut study)?;
        store::claim_for_report(folder)?;
        publish(&(study, tally), folder, self.json)
    }
}
