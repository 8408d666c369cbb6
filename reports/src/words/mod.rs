//! Wording: a study and its summary in, a document out. It picks sentences, tables, charts and boards, and measures
//! nothing.

mod answers;
mod background;
mod concerns;
mod confidence;
mod details;
mod differences;
mod edge_cases;
mod elo;
mod game;
mod glossary;
mod labels;
mod learning;
mod matches;
mod moves;
mod outline;
mod overview;
mod play;
mod results;
mod rule_file;
mod solved;
mod start_names;
mod trends;
mod verdicts;
mod warnings;

use plotters::style::RGBColor;

pub(crate) use differences::differences_document;
pub(crate) use edge_cases::examples_document;
pub(crate) use labels::{Labels, listed};

use crate::charts::{Chart, Interval, Intervals, Stacks};
use crate::document::Table;
use crate::summary::{Measure, SampleSummary, Summary};
use crate::unit::{Unit, counted};

/// A chart compares at most so many rows. The tables and the JSON have the rest.
const MOST_CHART_ROWS: usize = 60;

/// Writes about one summary. Each module here adds the methods for its part of the report.
pub(crate) struct Writer<'a> {
    summary: &'a Summary,
    labels: Labels,
}

impl<'a> Writer<'a> {
    pub fn new(summary: &'a Summary) -> Self {
        Self { summary, labels: Labels::new(summary) }
    }

    /// The few tables that a terminal has room for.
    pub fn main_tables(&self) -> Vec<Table> {
        let mut tables =
            vec![self.results_table(), self.differences_table(), self.usage_shares(), self.matches_table()];
        tables.extend(self.summary.ratings.iter().map(|ratings| self.ratings_table(ratings)));
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    fn lead(&self) -> String {
        let games = counted(self.summary.samples.iter().map(|sample| sample.games).sum(), "game");
        let strengths = labels::strengths(self.summary.ordinary().flat_map(|sample| sample.nodes).flatten());
        let brackets = "Two numbers in brackets are a 95% interval: endless games would give a figure between them, 19 \
                        times in 20.";
        if strengths.is_empty() {
            return format!("A report on {games}. {brackets}");
        }
        let nodes = labels::listed_counts(&strengths);
        format!(
            "A report on {games} between computer players that look at {nodes} positions (“nodes”) a move. {brackets}"
        )
    }

    fn baseline(&self) -> String {
        self.labels.name(self.summary.baseline.as_deref().unwrap_or_default())
    }

    /// The samples that charts compare: one for each rule set, or those of the matches if there is no self-play.
    fn charted(&self) -> Vec<&'a SampleSummary> {
        let mut samples = self.summary.headliners();
        if samples.is_empty() {
            samples.extend(self.summary.ordinary());
        }
        samples.retain(|sample| sample.games > 0);
        samples
    }

    /// A chart of how each charted sample's games divide into `parts`.
    fn stacks_chart(
        &self,
        [name, title]: [&str; 2],
        parts: Vec<(String, RGBColor)>,
        counts: impl Fn(&SampleSummary) -> Vec<u64>,
    ) -> Option<Chart> {
        let mut rows: Vec<_> = self.charted().into_iter().map(|one| (self.labels.sample(one), counts(one))).collect();
        let note = format!("Shares of all games.{}", cut(&mut rows));
        (!rows.is_empty()).then(|| Chart::new(name, title, &note, &Stacks { parts, rows }))
    }
}

/// A chart of estimates, unless there are none.
fn intervals_chart(
    [name, title, note]: [&str; 3],
    unit: Unit,
    reference: Option<f64>,
    rows: impl IntoIterator<Item = Interval>,
) -> Option<Chart> {
    let mut rows: Vec<Interval> = rows.into_iter().collect();
    let note = format!("{note} Bars are 95% intervals.{}", cut(&mut rows));
    (!rows.is_empty()).then(|| Chart::new(name, title, note.trim(), &Intervals { rows, unit, reference }))
}

/// Cuts a chart's rows to their limit, and returns what its note must then say.
fn cut<T>(rows: &mut Vec<T>) -> String {
    let all = rows.len();
    rows.truncate(MOST_CHART_ROWS);
    if all > rows.len() { format!(" The first {} of {all} are shown.", rows.len()) } else { String::new() }
}

fn measure_title(measure: Measure) -> &'static str {
    match measure {
        Measure::WhiteScore => "White's score",
        Measure::DrawRate => "Draw rate",
        Measure::Plies => "Length in moves",
        Measure::Branching => "Legal moves a turn",
        Measure::LeadChanges | Measure::LeadChangesByChance => "Lead changes a game",
        Measure::Comebacks | Measure::ComebacksByChance => "Wins from behind",
        Measure::QueensOff => "Queens came off",
        Measure::QueensOffPly => "If so, at move",
    }
}

/// The stem of the files of a measure's charts.
fn measure_stem(measure: Measure) -> &'static str {
    match measure {
        Measure::WhiteScore => "white-score",
        Measure::DrawRate => "draw-rate",
        Measure::Plies => "length",
        Measure::Branching => "branching",
        Measure::LeadChanges | Measure::LeadChangesByChance => "lead-changes",
        Measure::Comebacks | Measure::ComebacksByChance => "comebacks",
        Measure::QueensOff => "queens-off",
        Measure::QueensOffPly => "queens-off-ply",
    }
}
