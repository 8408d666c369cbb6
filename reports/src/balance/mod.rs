//! The answer of a search for rules that meet a goal. This serves the command `balance`, and may change in any release.
#![doc(hidden)]

mod charts;
mod goal;
mod words;

use serde::Serialize;

pub use self::goal::{Bounds, Goal};
use crate::stats::Estimate;
use crate::tally::Figure;
use crate::{ReportFile, Sample, Tally};

/// A fraction with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// What one sample's games show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub nodes: u64,
    pub games: u64,
    pub white_score: Share,
    pub draw_rate: Share,
}

#[derive(Clone, Debug, Serialize)]
pub struct Candidate {
    /// As a command takes them.
    pub rules: String,
    /// How they differ from the designer's, in words. Several changes are joined by `; `.
    pub change: String,
    #[serde(skip)]
    pub is_unchanged: bool,
    /// From fresh games if it is confirmed, and otherwise from those of the search.
    #[serde(flatten)]
    pub figures: Figures,
    /// Only one that is confirmed can.
    pub meets: bool,
    #[serde(flatten)]
    pub confirmation: Option<Confirmation>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Confirmation {
    pub other_strengths: Vec<Figures>,
    pub learning: Learned,
    /// The path of its rule file.
    pub file: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Learned {
    pub games: u64,
    pub settled: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    /// The name of the designer's rule set.
    pub name: String,
    pub goal: Goal,
    /// Whether the search has come to its end.
    pub finished: bool,
    /// Those of the search and of the confirmation, without those of learning.
    pub games: u64,
    /// Best first.
    pub candidates: Vec<Candidate>,
}

impl Figures {
    /// `None` if `tally` has no game of the sample.
    pub fn of(sample: &Sample, tally: &Tally) -> Option<Self> {
        let tally = tally.sample(&sample.id);
        let share = |estimate: Estimate| Share { value: estimate.value, low: estimate.low, high: estimate.high };
        Some(Self {
            nodes: sample.nodes.map_or(0, |[white, _]| white),
            games: tally.games(),
            white_score: share(tally.score()?.estimate()),
            draw_rate: share(tally.rate(&Figure::Drawn)?.estimate()),
        })
    }
}

impl Share {
    fn estimate(self) -> Estimate {
        Estimate { value: self.value, low: self.low, high: self.high }
    }
}

impl Candidate {
    /// Its figures at each strength.
    fn strengths(&self) -> impl Iterator<Item = &Figures> {
        std::iter::once(&self.figures).chain(self.confirmation.iter().flat_map(|found| &found.other_strengths))
    }
}

impl Answer {
    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("all keys are text") + "\n"
    }

    /// `balance.json`, and each chart as SVG and PNG.
    pub fn files(&self) -> Vec<ReportFile> {
        let mut files = vec![ReportFile { path: "balance.json".into(), contents: self.json().into() }];
        for chart in self.charts() {
            files.push(ReportFile { path: format!("{}.svg", chart.name), contents: chart.svg().into() });
            files.push(ReportFile { path: format!("{}.png", chart.name), contents: chart.png() });
        }
        files
    }

    /// The first so `many` candidates, and the designer's own rules for comparison.
    fn shown(&self, many: usize) -> impl Iterator<Item = &Candidate> {
        let is_shown = move |(place, candidate): &(usize, &Candidate)| *place < many || candidate.is_unchanged;
        self.candidates.iter().enumerate().filter(is_shown).map(|(_, candidate)| candidate)
    }
}
