//! The puzzles and endings of a report. Each is worked out once, within a budget, and then kept in the study.

use anyhow::Result;
use rulesmith_reports::{Experiment, Puzzle, Sample, Study};

use super::endings;
use crate::interrupt;
use crate::plan::{Plan, Planned, identity};
use crate::puzzles::{self, GAMES_AT_ONCE, Quest};
use crate::store::Store;

/// Raise it when the same games would give other puzzles or endings.
const METHOD: u32 = 1;
const PUZZLES: usize = 4;
const PROOFS: u64 = 12;
/// For each game, the search for puzzles may use the nodes of this many of its moves, counted as at least `LEAST_NODES`.
const MOVES_OF_BUDGET: u64 = 10;
const LEAST_NODES: u64 = 1000;

/// Adds them to the first sample of each rule set, unless the study is a sweep. `is_whole` says of a sample's place whether
/// all of its games are counted.
pub fn add(study: &mut Study, plan: &Plan, store: &Store, is_whole: impl Fn(usize) -> bool) -> Result<()> {
    if plan.samples.iter().any(|planned| planned.variation.is_some()) {
        return Ok(());
    }
    let mut sources = puzzles::sources(plan);
    let is_baseline =
        |&index: &usize| plan.samples[index].names.iter().all(|name| Some(name) == plan.baseline.as_ref());
    if !sources.iter().all(is_baseline) {
        sources.retain(|index| !is_baseline(index));
    }
    for index in sources.into_iter().filter(|&index| is_whole(index) && !interrupt::is_requested()) {
        let (planned, sample) = (&plan.samples[index], &mut study.samples[index]);
        sample.puzzles = puzzles_of(planned, sample, store)?;
        if planned.experiment == Experiment::SelfPlay {
            let budget = endings::budget(planned.games);
            let key = identity(&("endings", METHOD, &planned.definition.rules, budget));
            let mut endings = kept(store, &key, || Ok(endings::of(sample.rules(), budget)))?;
            endings.rules.clone_from(&planned.names[0]);
            sample.endings = Some(endings).filter(|_| !interrupt::is_requested());
        }
    }
    Ok(())
}

fn puzzles_of(planned: &Planned, sample: &Sample, store: &Store) -> Result<Vec<Puzzle>> {
    let (games, rules) = (planned.games.min(GAMES_AT_ONCE), sample.rules());
    let nodes = games * MOVES_OF_BUDGET * planned.definition.seats[0].nodes.max(LEAST_NODES);
    let quest = Quest { games, wanted: PUZZLES, proofs: PROOFS, nodes };
    let find =
        || Ok(Vec::from_iter(puzzles::find(planned, rules, store, &quest)?.into_iter().map(|found| found.puzzle)));
    let key =
        identity(&("puzzles", METHOD, rulesmith_engine::VERSION, planned.definition.id(), games, sample.engine_faults));
    let mut puzzles: Vec<Puzzle> = kept(store, &key, find)?;
    puzzles.iter_mut().for_each(|puzzle| puzzle.rules.clone_from(&rules.set().name));
    Ok(puzzles)
}

/// What the study has under `key`, or else what `solve` gives. Work that Ctrl-C has cut short gives nothing.
fn kept<T>(store: &Store, key: &str, solve: impl FnOnce() -> Result<T>) -> Result<T>
where
    T: Default + serde::Serialize + serde::de::DeserializeOwned,
{
    if let Some(value) = store.solved(key)? {
        return Ok(value);
    }
    let value = solve()?;
    if interrupt::is_requested() {
        return Ok(T::default());
    }
    store.save_solved(key, &value).map(|()| value)
}
