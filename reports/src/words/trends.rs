//! Each figure against the players' strength, and against the values of a key.

use std::collections::BTreeSet;

use super::labels::strengths;
use super::{Writer, measure_stem, measure_title};
use crate::charts::{Chart, Grid, Lines, NEUTRAL, PALETTE};
use crate::document::{Block, Section};
use crate::stats::Estimate;
use crate::study::{Experiment, Variation};
use crate::summary::{Measure, SampleSummary, Summary, group_by};
use crate::unit::{Unit, count};

/// More lines in one chart could not be followed.
const MOST_LINES: usize = 4;
/// The page's size allows so many sets of charts in a section.
const MOST_SETS: usize = 6;

/// A figure that can be followed from sample to sample.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trend<'a> {
    Measure(Measure),
    Played(&'a str),
    /// The score of a match's first entrant, which goes with its first sample.
    MatchScore,
}

impl<'a> Trend<'a> {
    /// Those that some of `samples` have.
    fn all(samples: impl Iterator<Item = &'a SampleSummary>) -> BTreeSet<Self> {
        let of = |sample: &'a SampleSummary| match sample.experiment {
            Experiment::SelfPlay => Measure::TESTED
                .map(Self::Measure)
                .into_iter()
                .chain(sample.usage.keys().map(|tag| Self::Played(tag)))
                .collect(),
            _ => vec![Self::MatchScore],
        };
        samples.flat_map(of).collect()
    }

    fn of(self, sample: &SampleSummary, summary: &Summary) -> Option<Estimate> {
        let in_self_play = Some(sample).filter(|sample| sample.experiment == Experiment::SelfPlay);
        match self {
            Self::Measure(measure) => in_self_play?.measured(measure),
            Self::Played(tag) => in_self_play?.usage.get(tag)?.played,
            Self::MatchScore => summary.matches.iter().find(|pairing| pairing.samples[0] == sample.id)?.score,
        }
    }

    /// The stem of a file name, a title and a unit.
    fn naming(self) -> (String, String, Unit) {
        match self {
            Self::Measure(measure) => (measure_stem(measure).into(), measure_title(measure).into(), Unit::of(measure)),
            Self::Played(tag) => (tag.into(), format!("Games with a move by “{tag}”"), Unit::PERCENT),
            Self::MatchScore => ("match-score".into(), "The first entrant's score".into(), Unit::PERCENT),
        }
    }
}

/// A name, and a sample for each setting.
type Series<'a> = (String, Vec<Option<&'a SampleSummary>>);

impl<'a> Writer<'a> {
    /// The self-play samples and the first sample of each match.
    fn followed(&self) -> impl Iterator<Item = &'a SampleSummary> {
        let firsts: BTreeSet<&str> = self.summary.matches.iter().map(|pairing| pairing.samples[0].as_str()).collect();
        self.summary.samples.iter().filter(move |sample| match sample.experiment {
            Experiment::SelfPlay => true,
            Experiment::Match => firsts.contains(sample.id.as_str()),
            _ => false,
        })
    }

    pub(super) fn against_strength(&self) -> Option<Section> {
        let even = self.followed().filter(|sample| sample.nodes.is_some_and(|[white, black]| white == black));
        let mut ladders = group_by(even, |sample| (&sample.white, &sample.black, &sample.players));
        ladders.retain(|ladder| ladder.len() > 1);
        let nodes = strengths(ladders.iter().flatten().filter_map(|sample| sample.strength()));
        let settings: Vec<String> = nodes.iter().map(|&nodes| count(nodes)).collect();
        let series = |ladder: &Vec<&'a SampleSummary>| -> Series<'a> {
            let rung = |&nodes| ladder.iter().copied().find(|sample| sample.strength() == Some(nodes));
            (self.labels.ladder(ladder[0]), nodes.iter().map(rung).collect())
        };

        let baseline =
            ladders.iter().position(|ladder| self.summary.is_baseline(ladder[0])).filter(|_| ladders.len() > 1);
        let baseline = baseline.map(|index| series(&ladders.remove(index)));
        let charts = (1..).zip(ladders.chunks(MOST_LINES)).take(MOST_SETS).flat_map(|(number, ladders)| {
            let all: Vec<Series<'a>> = ladders.iter().map(series).collect();
            self.lines_charts(
                [&format!("strength {number}"), "strength", "Nodes a move"],
                &settings,
                &all,
                baseline.as_ref(),
            )
        });
        let blocks = vec![
            Block::text("A figure that drifts as the players get stronger may be different again in master play."),
            Block::Charts(charts.collect()),
        ];
        Section::of_figures("Against strength", blocks)
    }

    pub(super) fn against_keys(&self) -> Option<Section> {
        let varied = self.followed().filter_map(|sample| Some((sample, sample.variation.as_ref()?)));
        // The first two keys make the chart, and each setting of the others gets a chart of its own.
        let sweeps = group_by(varied, |(sample, variation)| {
            let opponent = (sample.experiment == Experiment::Match).then_some(&sample.black);
            (&variation.of, variation.values.get(2..), opponent, sample.nodes, &sample.players)
        });
        let charts = (1..).zip(&sweeps).take(MOST_SETS).flat_map(|(number, sweep)| self.sweep_charts(number, sweep));
        Section::of_figures("Against the values tried", vec![Block::Charts(charts.collect())])
    }

    fn sweep_charts(&self, number: usize, sweep: &[(&'a SampleSummary, &'a Variation)]) -> Vec<Chart> {
        let (first, variation) = sweep[0];
        let value = |point: &'a Variation, key: usize| point.values.get(key).map(|(_, value)| self.labels.value(value));
        let values = |key| {
            group_by(sweep, |point| value(point.1, key)).iter().filter_map(|same| value(same[0].1, key)).collect()
        };
        let (columns, rows): (Vec<String>, Vec<String>) = (values(0), values(1));
        let row = |down: Option<&String>| -> Vec<_> {
            let is_at = |point, across| value(point, 0).as_ref() == Some(across) && value(point, 1).as_ref() == down;
            columns
                .iter()
                .map(|across| sweep.iter().find(|point| is_at(point.1, across)).map(|point| point.0))
                .collect()
        };
        let (stem, subject) = (format!("sweep {number}"), self.sweep_name(first, variation));

        match &variation.values[..] {
            [] => Vec::new(),
            [(key, _)] => {
                let alike = |other: &&SampleSummary| (other.nodes, &other.players) == (first.nodes, &first.players);
                let baseline = self.summary.self_play().filter(alike).find(|other| self.summary.is_baseline(other));
                let level = baseline.map(|baseline| {
                    (format!("{}, the baseline", self.baseline()), vec![Some(baseline); columns.len()])
                });
                self.lines_charts([&stem, key, key], &columns, &[(subject, row(None))], level.as_ref())
            }
            [(across, _), (down, _), ..] => {
                let samples: Vec<_> = rows.iter().map(|down| row(Some(down))).collect();
                let chart = |trend: Trend<'_>| {
                    let (name, title, unit) = trend.naming();
                    let estimate = |sample: &Option<&SampleSummary>| trend.of((*sample)?, self.summary);
                    let margin =
                        samples.iter().flatten().filter_map(estimate).map(Estimate::margin).reduce(f64::max)?;
                    let cell = |sample| estimate(sample).map(|estimate| (estimate.value, unit.plain(estimate.value)));
                    let cells = samples.iter().map(|row| row.iter().map(cell).collect()).collect();
                    let grid = Grid {
                        across: across.clone(),
                        columns: columns.clone(),
                        rows: rows.clone(),
                        cells,
                        crossed: Vec::new(),
                    };
                    let note = format!("Rows are {down}. A cell may be off by ±{} (95%).", unit.plain(margin));
                    Some(Chart::new(&format!("{stem} {name}"), &format!("{title}: {subject}"), &note, &grid))
                };
                Trend::all(sweep.iter().map(|point| point.0)).into_iter().filter_map(chart).collect()
            }
        }
    }

    /// What the points of a sweep have in common.
    fn sweep_name(&self, sample: &SampleSummary, variation: &Variation) -> String {
        let mut entrant = sample.entrant(0);
        entrant.rules = variation.of.clone();
        entrant.rules.extend(variation.values.iter().skip(2).map(|(key, value)| format!("+{key}={value}")));
        let opponent =
            (sample.experiment == Experiment::Match).then(|| format!(" against {}", self.labels.name(&sample.black)));
        self.labels.entrant(&entrant) + &opponent.unwrap_or_default()
    }

    /// A chart for each figure that some of `series` has.
    fn lines_charts(
        &self,
        [stem, by, across]: [&str; 3],
        settings: &[String],
        series: &[Series<'a>],
        baseline: Option<&Series<'a>>,
    ) -> Vec<Chart> {
        let chart = |trend: Trend<'_>| {
            let coloured = series.iter().zip(PALETTE).chain(baseline.map(|baseline| (baseline, NEUTRAL)));
            let lines = coloured.filter_map(|((name, samples), color)| {
                let estimates: Vec<_> = samples.iter().map(|sample| trend.of((*sample)?, self.summary)).collect();
                estimates.iter().any(Option::is_some).then(|| (name.clone(), color, estimates))
            });
            let (name, title, unit) = trend.naming();
            let plot = Lines { across: across.into(), settings: settings.into(), series: lines.collect(), unit };
            let title = format!("{title} by {by}");
            (!plot.series.is_empty())
                .then(|| Chart::new(&format!("{stem} {name}"), &title, "Bars are 95% intervals.", &plot))
        };
        Trend::all(series.iter().flat_map(|(_, samples)| samples).flatten().copied())
            .into_iter()
            .filter_map(chart)
            .collect()
    }
}
