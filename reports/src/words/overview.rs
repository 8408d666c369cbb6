//! Several rule sets at a glance, and the picture of a verdict.

use rulesmith_rules::RuleSet;

use super::answers::answer_cell;
use super::concerns::point;
use super::{Writer, intervals_chart, measure_stem, measure_title};
use crate::charts::{Chart, Interval, Intervals, Panels};
use crate::document::{Block, Cell, Section, Table};
use crate::scene::Link;
use crate::study::Experiment;
use crate::summary::{Measure, SampleSummary};
use crate::unit::Unit;

/// A taller picture would be no overview.
const MOST_COMPARED: usize = 6;

impl Writer<'_> {
    /// `links` lead to the parts of the `sets`.
    pub(super) fn overview(&self, sets: &[&RuleSet], links: Vec<Link>) -> Section {
        let headliners = self.summary.headliners();
        let row = |(set, link): (&&RuleSet, &Link)| {
            let sample = headliners.iter().find(|sample| sample.white == set.name && sample.games > 0);
            let cell = |measure| sample.and_then(|sample| answer_cell(self, sample, measure)).unwrap_or_default();
            let concerns =
                sample.and_then(|sample| Some(point(sample.concerns.first()?, sample).0)).unwrap_or_default();
            [link.text.as_str().into()]
                .into_iter()
                .chain(Measure::TESTED.map(cell))
                .chain([Cell::from(concerns)])
                .collect()
        };
        let head = ["Rules", "White's score", "Draws", "Length in moves", "First to look at"];
        let caption = "Each name leads to that game's rules and verdict.";
        let table = Table::new(caption, &head, sets.iter().zip(&links).map(row));
        let mut blocks = vec![if table.rows.is_empty() {
            Block::Links(links)
        } else {
            Block::Index(table, links.into_iter().map(|link| link.target).collect())
        }];

        let matches = self.told(self.match_findings(|one| one.experiment == Experiment::Match), "");
        let sweep = self.against_keys();
        let few = Some(self.charted()).filter(|all| all.len() <= MOST_COMPARED && sweep.is_none());
        let chart = |measure: Measure| {
            let name = format!("overview {}", measure_stem(measure));
            let (rows, unit, even) = self.intervals(few.as_ref()?, measure);
            intervals_chart([&name, measure_title(measure), ""], unit, even, rows)
        };
        blocks.push(Block::charts(Measure::TESTED.map(chart)));
        blocks.push(Block::beside(matches, vec![Block::charts([self.match_chart("overview matches")])]));
        Section { parts: Vec::from_iter(sweep), ..Section::new("Overview", blocks) }
    }

    /// A rule set beside the baseline, or without self-play its matches.
    pub(super) fn verdict_chart(&self, name: &str, rules: &str) -> Option<Chart> {
        let Some(own) = self.summary.headliners().into_iter().find(|sample| sample.white == rules) else {
            return self.match_chart(name);
        };
        let is_alike = |other: &&SampleSummary| (other.nodes, &other.players) == (own.nodes, &own.players);
        let baselines = self.summary.self_play().filter(is_alike).filter(|other| self.summary.is_baseline(other));
        let samples = Vec::from_iter([own].into_iter().chain(baselines.filter(|other| other.id != own.id).take(1)));
        let names = Vec::from_iter(samples.iter().map(|sample| self.labels.ladder(sample)));
        let panel = |measure: Measure| {
            let (rows, unit, reference) = self.intervals(&samples, measure);
            (measure_title(measure), Intervals { rows, unit, reference })
        };
        let note = "A dot is what these games gave, and its bar is the 95% interval.";
        (own.games > 0)
            .then(|| Chart::new(name, &names.join(" beside "), note, &Panels(Measure::TESTED.map(panel).into())))
    }

    /// The rows of those that are self-play, their unit, and the value of an even game.
    fn intervals(&self, samples: &[&SampleSummary], measure: Measure) -> (Vec<Interval>, Unit, Option<f64>) {
        let rows = samples.iter().filter(|sample| sample.experiment == Experiment::SelfPlay).filter_map(|sample| {
            let muted = samples.len() > 1 && self.summary.is_baseline(sample);
            Some(Interval { label: self.labels.ladder(sample), estimate: sample.measured(measure)?, muted })
        });
        (rows.collect(), Unit::of(measure), (measure == Measure::WhiteScore).then_some(0.5))
    }

    fn match_chart(&self, name: &str) -> Option<Chart> {
        let matches = self
            .summary
            .matches
            .iter()
            .filter(|one| matches!(one.experiment, Experiment::Match | Experiment::PawnOdds));
        let rows = Vec::from_iter(matches.filter_map(|one| {
            let muted = one.experiment == Experiment::PawnOdds;
            Some(Interval { label: self.labels.pairing(one), estimate: one.score?, muted })
        }));
        let texts = [name, "The score of the first named", "The line marks an even match."];
        (rows.len() <= 2 * MOST_COMPARED).then(|| intervals_chart(texts, Unit::PERCENT, Some(0.5), rows))?
    }
}
