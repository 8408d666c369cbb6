//! A study's report, in each of its forms.

use crate::study::Study;
use crate::summary::Summary;
use crate::tally::Tally;
use crate::words::Writer;
use crate::{markdown, page, terminal};

/// The figures of a study, ready to be written out. The same games always give the same bytes.
pub struct Report<'a> {
    study: &'a Study,
    tally: &'a Tally,
    summary: Summary,
}

/// A file of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportFile {
    /// Relative to the study's folder, with `/` between its parts. It never leaves that folder.
    pub path: String,
    /// What to write there.
    pub contents: Vec<u8>,
}

impl<'a> Report<'a> {
    /// Works out every figure. A sample of `study` that has no games in `tally` is reported as having none.
    pub fn new(study: &'a Study, tally: &'a Tally) -> Self {
        let mut summary = Summary::new(study, tally);
        // A program that trusts a summary without warnings must hear of this too.
        let unsettled = Writer::new(&summary).unsettled_players();
        summary.warnings.extend(unsettled);
        Self { study, tally, summary }
    }

    /// What `summary.json` holds, ending in a newline.
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(&self.summary).expect("a summary's keys are all text") + "\n"
    }

    /// The main results as plain text for a terminal, and below them what the rules leave out of the game that people
    /// play.
    pub fn table(&self) -> String {
        let writer = Writer::new(&self.summary);
        terminal::tables(&writer.main_tables()) + &terminal::notes(&writer.omissions())
    }

    /// What a reader must know before trusting the table, a sentence each. The page begins with the same.
    pub fn warnings(&self) -> Vec<String> {
        Writer::new(&self.summary).warnings().iter().map(|warning| terminal::printable(warning)).collect()
    }

    /// What `report.html` holds.
    pub fn page(&self) -> String {
        page::page(&Writer::new(&self.summary).document(self.study, self.tally))
    }

    /// `summary.json`, `report.html`, `report.md`, and each chart in `charts/` as SVG and PNG. Which
    /// charts there are depends on the study, so those of an earlier report should be removed.
    pub fn files(&self) -> Vec<ReportFile> {
        let document = Writer::new(&self.summary).document(self.study, self.tally);
        let file = |path: &str, contents: Vec<u8>| ReportFile { path: path.into(), contents };
        let mut files = vec![
            file("summary.json", self.json().into()),
            file("report.html", page::page(&document).into()),
            file("report.md", markdown::markdown(&document).into()),
        ];
        for chart in document.charts() {
            files.push(file(&format!("charts/{}.svg", chart.name), chart.svg().into()));
            files.push(file(&format!("charts/{}.png", chart.name), chart.png()));
        }
        files
    }
}
