//! The games of one stage of a run, which are counted in the order of their numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use rulesmith_checks::quick_fuzz;
use rulesmith_reports::{Experiment, Report, Sample, Study, Tally};
use rulesmith_rules::{Reason, RuleSet};
use rulesmith_samples::{Definition, PLAYERS, identity, is_quick_win, usual_baseline};

use super::task::{Played, Task, Work};
use super::{FEWEST_SHOWN, Version};
use crate::request::Refusal;

/// So many games of each sample are counted together. Each of the players has a task among them.
const BLOCK: u64 = FEWEST_SHOWN;
/// Tasks are handed out for so many blocks at once.
const BLOCKS_AHEAD: u64 = 4;

pub(super) struct Round {
    pub budget: u64,
    /// The baseline's, if there is one, and then that of the rules. The study has its samples in this order.
    pub definitions: Vec<Definition>,
    pub study: Study,
    pub tally: Tally,
    /// The games of each sample that are wanted, and those that have been counted.
    pub games: u64,
    pub counted: u64,
    /// For each sample, whether it has had a quick win.
    has_quick_win: Vec<bool>,
}

/// For each player of a sample, the keys of the results that it is made of.
pub(super) type Class = Vec<Vec<String>>;

impl Round {
    pub fn new(version: &Version, budget: u64) -> Result<Self, Refusal> {
        let mut set = version.rule_set()?;
        let baseline = usual_baseline(&set).filter(|baseline| !baseline.same_rules(&set));
        if baseline.as_ref().is_some_and(|baseline| baseline.name == set.name) {
            set.name.insert_str(0, "my-");
        }
        let sets = Vec::from_iter(baseline.iter().chain([&set]));
        let definitions =
            Vec::from_iter(sets.iter().map(|set| Definition::self_play(set, version.effort.nodes, budget)));
        let sample = |(set, definition): (&&RuleSet, &Definition)| {
            let mut sample = Sample::new(definition.id(), Experiment::SelfPlay, set, set)?;
            sample.players = definition.seats.each_ref().map(|seat| seat.player_name());
            sample.nodes = Some(definition.seats.each_ref().map(|seat| seat.nodes));
            Ok(sample)
        };
        let study = Study {
            version: env!("CARGO_PKG_VERSION").into(),
            seed: Some(Definition::SEED),
            command: version.command.clone(),
            samples: sets.iter().zip(&definitions).map(sample).collect::<Result<_, Refusal>>()?,
            baseline: baseline.as_ref().map(|baseline| baseline.name.clone()),
            ..Study::default()
        };
        let (games, has_quick_win) = (version.games_at(budget), vec![false; definitions.len()]);
        Ok(Self { budget, definitions, study, tally: Tally::default(), games, counted: 0, has_quick_win })
    }

    /// Counts the whole blocks that are next among the `results`, and takes them out. Gives the tasks that come then.
    pub fn count(
        &mut self,
        classes: &[Class],
        results: &mut BTreeMap<String, Vec<Played>>,
    ) -> Result<Vec<Task>, Refusal> {
        while self.counted < self.games {
            let tasks = self.tasks(classes, self.block(0));
            if tasks.iter().any(|(_, task)| !results.contains_key(&task.key)) {
                break;
            }
            for (index, task) in tasks {
                results.remove(&task.key).into_iter().flatten().try_for_each(|game| self.add(index, game))?;
            }
            self.counted = self.block(0).end;
        }
        let coming = (0..BLOCKS_AHEAD).flat_map(|ahead| self.tasks(classes, self.block(ahead)));
        Ok(coming.map(|(_, task)| task).filter(|task| !results.contains_key(&task.key)).collect())
    }

    fn block(&self, ahead: u64) -> Range<u64> {
        let first = self.counted + ahead * BLOCK;
        first..self.games.min(first + BLOCK)
    }

    /// Each with the place of its sample.
    fn tasks(&self, classes: &[Class], block: Range<u64>) -> Vec<(usize, Task)> {
        let task = |index: usize, first: u64| {
            let (definition, class) = (&self.definitions[index], &classes[index]);
            let numbers = Vec::from_iter((first..block.end).step_by(PLAYERS as usize));
            let player = first as usize % class.len();
            let key = identity(&("games", definition.id(), &numbers));
            let work = Work::Games { definition: Box::new(definition.clone()), player: player as u32, numbers };
            (index, Task { key, needs: class[player].clone(), work })
        };
        let firsts = block.clone().take(PLAYERS as usize);
        firsts.flat_map(|first| (0..classes.len()).map(move |index| task(index, first))).collect()
    }

    fn add(&mut self, index: usize, game: Played) -> Result<(), Refusal> {
        let (game, sample) = (game.record()?, &mut self.study.samples[index]);
        if game.outcome.reason == Reason::TooManyChoices {
            let played = game.replay(sample.rules())?;
            let cause = played.position().check_limits().err().map(|error| error.to_string()).unwrap_or_default();
            return Err(Refusal::new(format!(
                "game {} cannot go on in {}: {cause}",
                game.number,
                played.position().fen()
            )));
        }
        self.has_quick_win[index] |= is_quick_win(&game);
        Ok(self.tally.add(sample, &game)?)
    }

    /// The page of the report, after a search for edge cases and for a forced win.
    pub fn report(&mut self) -> Result<String, Refusal> {
        for ((sample, definition), &has_quick_win) in
            self.study.samples.iter_mut().zip(&self.definitions).zip(&self.has_quick_win)
        {
            sample.forced_win = has_quick_win.then(|| definition.forced_win(sample.rules())).flatten();
            let findings = quick_fuzz(sample.rules());
            if let Some(violation) = findings.violations.first() {
                return Err(Refusal::new(format!(
                    "in {}: {} This is a bug in rulesmith.",
                    violation.fen, violation.caption
                )));
            }
            self.study.edge_cases.extend(findings.edge_cases);
        }
        Ok(Report::new(&self.study, &self.tally).page())
    }
}
