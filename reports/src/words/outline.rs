//! The order of a report: what the game is, the verdict, what to look at, things to play through, and last the figures.

use rulesmith_rules::RuleSet;

use super::game::Presenter;
use super::{Writer, background, edge_cases, glossary, labels, solved};
use crate::document::{Block, Document, Section};
use crate::scene::{ExampleGames, Link};
use crate::shorten;
use crate::study::{Experiment, Study, Variation};
use crate::tally::Tally;
use crate::unit::counted;

/// The page's size allows boards and charts in the parts of so many rule sets. The others have only words.
const MOST_PICTURED: usize = 24;

impl Writer<'_> {
    pub fn document(&self, study: &Study, tally: &Tally) -> Document {
        let games = ExampleGames::new(study, self.summary, tally, &self.labels);
        let (subjects, baseline) = self.subjects(study);
        let mut presenter = Presenter::new(study, tally, &games, &self.labels);

        let mut sections = match subjects[..] {
            [] => Vec::new(),
            [set] => self.part("", set, &mut presenter, true, true),
            _ => self.parts(&subjects, &mut presenter, study, &games),
        };
        let baseline = baseline.map(|set| Section {
            parts: self.part("baseline-", set, &mut presenter, false, false),
            is_folded: true,
            ..Section::new(&format!("The baseline: {}", self.baseline()), Vec::new()).with_id("baseline")
        });
        let to_play = [
            example_games(games),
            solved::puzzles(study, &self.labels),
            solved::endings(study, self.summary, &self.labels),
            edge_cases::of_study(study, &self.labels),
        ];
        sections.extend(to_play.into_iter().flatten());
        sections.extend(self.figures(baseline, subjects.len() > 1));
        sections.extend([self.method(), background::limits(), glossary::section()]);
        Document {
            title: self.title(&subjects),
            lead: self.lead(),
            warnings: [self.omissions(), self.warnings()].concat(),
            sections,
        }
    }

    /// The rule sets that the report is about, and the one that is only their yardstick.
    fn subjects<'s>(&self, study: &'s Study) -> (Vec<&'s RuleSet>, Option<&'s RuleSet>) {
        let mut sets = study.rule_sets();
        let is_baseline = |set: &&RuleSet| Some(&set.name) == study.baseline.as_ref();
        let is_chess = |set: &&RuleSet| set.same_rules(&RuleSet::default()) && self.is_only_an_opponent(set);
        let yardstick = sets.iter().position(|set| is_baseline(set) || is_chess(set)).filter(|_| sets.len() > 1);
        let baseline = yardstick.map(|place| sets.remove(place)).filter(is_baseline);
        (sets, baseline)
    }

    fn is_only_an_opponent(&self, set: &RuleSet) -> bool {
        self.summary.self_play().all(|sample| sample.white != set.name)
    }

    fn title(&self, subjects: &[&RuleSet]) -> String {
        let names = Vec::from_iter(subjects.iter().map(|set| self.labels.name(&set.name)));
        let mut varied = self.summary.ordinary().filter_map(|sample| sample.variation.as_ref());
        let is_in = |sweep: &&Variation| subjects.iter().all(|set| set.name.starts_with(&format!("{}+", sweep.of)));
        if let Some(sweep) = varied.next().filter(is_in).filter(|_| names.len() > 1) {
            let keys = labels::listed(&Vec::from_iter(sweep.values.iter().map(|(key, _)| key.clone())));
            return shorten::name(&format!("{}: {} settings of {keys}", sweep.of, names.len()));
        }
        match labels::listed(&names) {
            short if names.len() == 1 || (1..=60).contains(&short.len()) => short,
            _ => counted(names.len() as u64, "rule set"),
        }
    }

    /// The overview, and then a section for each rule set.
    fn parts<'s>(
        &self,
        sets: &[&'s RuleSet],
        presenter: &mut Presenter<'s>,
        study: &Study,
        games: &ExampleGames,
    ) -> Vec<Section> {
        let id = |index: usize| format!("rules-{}", index + 1);
        let links =
            sets.iter().enumerate().map(|(index, set)| Link { text: self.labels.name(&set.name), target: id(index) });
        let mut sections = vec![self.overview(sets, links.collect())];
        for (index, set) in sets.iter().enumerate() {
            let own_games = study.samples.iter().position(|sample| sample.sets.iter().any(|own| own.name == set.name));
            let links = own_games.and_then(|sample| games.link_to_first(sample)).into_iter();
            let links = links.chain(edge_cases::link_to(study, &set.name)).collect();
            sections.push(Section {
                parts: self.part(&format!("{}-", id(index)), set, presenter, index < MOST_PICTURED, false),
                is_in_contents: false,
                ..Section::new(&self.labels.name(&set.name), vec![Block::Links(links)]).with_id(&id(index))
            });
        }
        sections
    }

    /// The three questions about one rule set. The ids of their sections begin with `prefix`.
    fn part<'s>(
        &self,
        prefix: &str,
        set: &'s RuleSet,
        presenter: &mut Presenter<'s>,
        has_pictures: bool,
        tells_matches: bool,
    ) -> Vec<Section> {
        let mut findings = self.findings_of(&set.name);
        if tells_matches {
            findings.extend(self.match_findings(|one| one.experiment == Experiment::Match));
        }
        let chart = has_pictures.then(|| self.verdict_chart(&format!("{prefix}verdict"), &set.name)).flatten();
        let verdict = (!findings.is_empty()).then(|| {
            Section::new(
                "The verdict",
                vec![Block::beside(self.told(findings, &set.name), vec![Block::charts([chart])])],
            )
        });
        let sections = [Some(presenter.game(set, has_pictures)), verdict, self.concerns(&set.name)];
        sections.into_iter().flatten().map(|section| section.with_prefix(prefix)).collect()
    }

    /// With several rule sets, the overview has the charts of a sweep.
    fn figures(&self, baseline: Option<Section>, has_overview: bool) -> Option<Section> {
        let parts = [
            self.results(),
            self.learning(),
            self.against_strength(),
            (!has_overview).then(|| self.against_keys()).flatten(),
            self.matches(),
            self.special_moves(),
            self.course_of_games(),
            self.piece_values(),
            self.details(),
            baseline,
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        let links = parts.iter().map(Section::link).collect();
        (!parts.is_empty()).then(|| Section { parts, ..Section::new("The figures", vec![Block::Links(links)]) })
    }
}

fn example_games(games: ExampleGames) -> Option<Section> {
    games.0.first()?;
    Some(Section { is_only_in_page: true, ..Section::new("Example games", vec![Block::Games(games.0)]) })
}
