//! The figures of a study, with their intervals and tests. `docs/report.md` describes them as JSON.

mod chances;
mod comparisons;
mod concerns;
mod forced_win;
mod learning;
mod matches;
mod pieces;
mod sample;
mod starts;
mod usage;

use std::collections::BTreeMap;

use serde::Serialize;

pub(crate) use chances::{LEADING, LOSING};
pub(crate) use comparisons::{Comparison, Measure, Unsettled};
pub(crate) use concerns::{Concern, ConcernKind, FEWEST_GAMES};
pub(crate) use forced_win::ForcedWin;
pub(crate) use learning::{LearningSummary, StageSummary};
pub(crate) use matches::{Entrant, Match, Ratings};
pub(crate) use pieces::PieceValue;
pub(crate) use sample::SampleSummary;
pub(crate) use starts::StartScore;
pub(crate) use usage::Usage;

use crate::solved::{Endings, Puzzle};
use crate::stats::{Estimate, Mean};
use crate::study::{Experiment, Study};
use crate::tally::Tally;

/// The version of the JSON. Adding a field does not change it.
const FORMAT: u32 = 1;

/// Every figure of a study. It is what `summary.json` holds, and all that tables and charts are made from.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    format: u32,
    pub version: String,
    pub seed: Option<u64>,
    pub command: String,
    rules: BTreeMap<String, String>,
    /// By rule set, what it lacks of the game that people play.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub leaves_out: BTreeMap<String, String>,
    pub baseline: Option<String>,
    pub samples: Vec<SampleSummary>,
    pub comparisons: Vec<Comparison>,
    pub matches: Vec<Match>,
    pub ratings: Vec<Ratings>,
    pub puzzles: Vec<Puzzle>,
    /// One entry for each rule set that has any.
    pub endings: Vec<Endings>,
    /// What the caller had to say about the games, and which players may have more to learn.
    pub warnings: Vec<String>,
}

impl Summary {
    pub fn new(study: &Study, tally: &Tally) -> Self {
        let mut samples: Vec<_> =
            study.samples.iter().map(|sample| SampleSummary::new(sample, tally.sample(&sample.id))).collect();
        comparisons::judge_colours(&mut samples, tally);
        let comparisons = comparisons::compare(&mut samples, study.baseline.as_deref(), tally);
        let (matches, ratings) = matches::summarise(study, &samples, tally);
        let incomplete = study.rule_sets().into_iter().filter(|set| !set.leaves_out.is_empty());
        let endings = study.samples.iter().filter_map(|sample| sample.endings.as_ref());
        Self {
            format: FORMAT,
            version: study.version.clone(),
            seed: study.seed,
            command: study.command.clone(),
            rules: study.rule_sets().into_iter().map(|set| (set.name.clone(), set.to_toml())).collect(),
            leaves_out: incomplete.map(|set| (set.name.clone(), set.leaves_out.clone())).collect(),
            baseline: study.baseline.clone(),
            samples,
            comparisons,
            matches,
            ratings,
            puzzles: study.samples.iter().flat_map(|sample| sample.puzzles.clone()).collect(),
            endings: group_by(endings, |endings| &endings.rules).iter().map(|same| same[0].clone()).collect(),
            warnings: study.warnings.clone(),
        }
    }

    pub fn self_play(&self) -> impl Iterator<Item = &SampleSummary> {
        self.samples.iter().filter(|sample| sample.experiment == Experiment::SelfPlay)
    }

    /// The samples of self-play and of matches between entrants. The other experiments' games say little about the
    /// game.
    pub fn ordinary(&self) -> impl Iterator<Item = &SampleSummary> {
        self.samples.iter().filter(|sample| matches!(sample.experiment, Experiment::SelfPlay | Experiment::Match))
    }

    /// The self-play samples, grouped by rule set and player. Each group runs from the weakest to the strongest.
    pub fn ladders(&self) -> Vec<Vec<&SampleSummary>> {
        let mut ladders = group_by(self.self_play(), |sample| (&sample.white, &sample.black, &sample.players));
        ladders.iter_mut().for_each(|ladder| ladder.sort_by_key(|sample| sample.nodes));
        ladders
    }

    /// The sample that speaks for each rule set and player: the strongest that has games.
    pub fn headliners(&self) -> Vec<&SampleSummary> {
        self.ladders().iter().map(|ladder| strongest(ladder)).collect()
    }

    pub fn comparison(&self, sample: &SampleSummary, measure: Measure) -> Option<&Comparison> {
        self.comparisons.iter().find(|comparison| comparison.sample == sample.id && comparison.measure == measure)
    }

    pub fn is_baseline(&self, sample: &SampleSummary) -> bool {
        self.baseline.as_ref().is_some_and(|name| *name == sample.white && *name == sample.black)
    }
}

/// The highest rung of a ladder that has games, or its first.
pub(crate) fn strongest<'a>(ladder: &[&'a SampleSummary]) -> &'a SampleSummary {
    ladder.iter().rfind(|sample| sample.games > 0).unwrap_or(&ladder[0])
}

/// Groups of items with equal keys, in order of first appearance.
pub(crate) fn group_by<T: Copy, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(T) -> K) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (BTreeMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let place = *places.entry(key(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

fn estimate(mean: Option<Mean>) -> Option<Estimate> {
    mean.map(Mean::estimate)
}

/// The counts of a sparse histogram, up to its last bin that is not empty.
fn histogram(bins: impl IntoIterator<Item = (usize, u64)>) -> Vec<u64> {
    let mut counts = Vec::new();
    for (bin, count) in bins {
        counts.resize(counts.len().max(bin + 1), 0);
        counts[bin] = count;
    }
    counts
}
