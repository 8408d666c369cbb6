//! Writing a report into a folder, and printing its gist.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use rulesmith_reports::{Report, ReportFile, Study, Tally};

use crate::digest::Digest;
use crate::exit::ignore_closed_pipe;
use crate::files::{remove_stale_drafts, write_atomically};
use crate::plan::Plan;
use crate::progress::say;
use crate::store::Store;

/// Writes the report, and prints its warnings and its table or its JSON.
pub fn publish((study, tally): &(Study, Tally), folder: &Path, json: bool) -> Result<()> {
    let report = Report::new(study, tally);
    write_report(folder, &report.files())?;
    report.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
    let output = if json { report.json() } else { report.table() };
    ignore_closed_pipe(io::stdout().write_all(output.as_bytes()).map_err(Into::into))?;
    say(format_args!("The report is in {}", folder.join("report.html").display()));
    Ok(())
}

/// Publishes the games of `plan` that `store` has.
pub fn publish_stored(plan: &Plan, store: &Store, folder: &Path, json: bool) -> Result<()> {
    let mut digest = Digest::new(plan)?;
    digest.catch_up(plan, store)?;
    publish(&(digest.annotated_study(plan, store)?, digest.tally), folder, json)
}

/// Also removes the charts that the last report showed and this one does not.
pub fn write_report(folder: &Path, files: &[ReportFile]) -> Result<()> {
    let last_report = fs::read_to_string(folder.join("report.md")).unwrap_or_default();
    files.iter().try_for_each(|file| write_atomically(&folder.join(&file.path), &file.contents))?;
    for entry in fs::read_dir(folder.join("charts")).into_iter().flatten().flatten() {
        let path = format!("charts/{}", entry.file_name().display());
        let stem = path.strip_suffix("svg").or(path.strip_suffix("png"));
        if stem.is_some_and(|stem| last_report.contains(stem)) && files.iter().all(|file| file.path != path) {
            fs::remove_file(entry.path())?;
        }
    }
    [folder, &folder.join("charts")].into_iter().for_each(remove_stale_drafts);
    Ok(())
}
