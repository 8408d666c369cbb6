//! `diff`: the smallest positions on which two rule sets differ.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::hunt::{self, Hunt, Title, counted};
use crate::exit::ignore_closed_pipe;

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// Show the smallest positions on which two rule sets differ; the status is 1 if there are any
#[derive(Args)]
#[command(after_help = "Example:\n  rulesmith diff rebirth rebirth+rebirth.guard=after")]
pub struct Diff {
    /// A built-in's name, a rule file, or parts joined by `+`
    #[arg(value_name = "RULES")]
    first: String,
    /// The rule set to compare it with
    #[arg(value_name = "RULES")]
    second: String,
    #[command(flatten)]
    hunt: Hunt,
}

impl Diff {
    pub fn run(self) -> Result<ExitCode> {
        let (first, second) = (hunt::rules(&self.first)?, hunt::rules(&self.second)?);
        let page = self.hunt.start("diff.html")?;

        let mut diff = rulesmith_checks::Diff::new(&first, &second, self.hunt.seed);
        self.hunt.spend(DEFAULT_TIME, "comparing", |count| {
            diff.run(count);
            Ok(true)
        })?;
        let (differences, cases) = (diff.differences(), counted(diff.cases(), "case"));
        let title = format!("{} against {}", first.set().name, second.set().name);
        let summary = format!("{} in {cases} (seed {}).", counted(differences.len(), "difference"), self.hunt.seed);
        let note = if differences.is_empty() {
            "That is no proof that there is none."
        } else {
            "Each is the smallest position found for its cause."
        };

        let introduction = format!("The comparison found {summary} {note}");
        page.write(&rulesmith_reports::differences_page([first.set(), second.set()], &introduction, &differences))?;

        let print = |out: &mut io::StdoutLock<'_>| {
            if self.hunt.json {
                let differences = hunt::entries(&differences, Title::Kind);
                let answer = json!({"cases": diff.cases(), "seed": self.hunt.seed, "differences": differences});
                return Ok(writeln!(out, "{answer}")?);
            }
            writeln!(out, "{title}: {summary} {note}")?;
            hunt::list(&differences, out)
        };
        ignore_closed_pipe(print(&mut io::stdout().lock()))?;
        Ok(hunt::status(!differences.is_empty()))
    }
}
