//! From a plan and its stored games to what a report is made of.

mod endings;
mod learning;
mod searches;
mod solved;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use rulesmith_reports::{self as reports, Sample, Sprt, Study, Tally};
use rulesmith_rules::GameRecord;
use rulesmith_samples::is_quick_win;

pub use self::searches::find_edge_cases;
use crate::plan::{Gaps, Plan, Planned, Twist};
use crate::store::{Store, replay};

/// The most engine faults of one sample that a report spells out.
const FAULTS_SHOWN: usize = 5;

/// What a plan's games add up to so far.
pub struct Digest {
    /// Its samples and pairings are in the order of the plan's.
    pub study: Study,
    pub tally: Tally,
    /// For each sample and each shard, the games below this number have been counted.
    counted: Vec<Vec<u64>>,
    /// For each sample, those among them that an engine's fault had cut short. A later round may yet play them.
    faulted: Vec<BTreeSet<u64>>,
    /// The ids of the samples whose start has been searched for a forced win.
    searched: BTreeSet<String>,
}

impl Digest {
    pub fn new(plan: &Plan) -> Result<Self> {
        let mut study = describe(plan)?;
        find_edge_cases(&mut study)?;
        let (samples, shards) = (plan.samples.len(), plan.shards as usize);
        Ok(Self {
            study,
            tally: Tally::default(),
            counted: vec![vec![0; shards]; samples],
            faulted: vec![BTreeSet::new(); samples],
            searched: BTreeSet::new(),
        })
    }

    /// Counts the plan's games that have been stored since the last call. In each shard it stops at a sample's first
    /// missing game: those beyond it finished first because they were short.
    pub fn catch_up(&mut self, plan: &Plan, store: &Store) -> Result<()> {
        let progress = self.counted.iter_mut().zip(&mut self.faulted);
        for ((planned, sample), (counted, faulted)) in plan.samples.iter().zip(&mut self.study.samples).zip(progress) {
            let id = planned.definition.id();
            let gaps = store.gaps(&id, planned.games, plan.shards, true)?;
            let end = |gaps: &Gaps| gaps.numbers().next().filter(|_| !plan.takes_all).unwrap_or(planned.games);
            let ends = Vec::from_iter(gaps.iter().map(end));
            let is_new = |number: u64| {
                let shard = (number % plan.shards) as usize;
                (counted[shard]..ends[shard]).contains(&number) || faulted.contains(&number)
            };
            let first = counted.iter().chain(faulted.first()).copied().min().unwrap_or(0);
            store.each_batch(&id, first..planned.games, |mut games| {
                games.retain(|game| is_new(game.number));
                if planned.is_ordinary() && games.iter().any(is_quick_win) && self.searched.insert(sample.id.clone()) {
                    sample.forced_win = planned.definition.forced_win(sample.rules());
                }
                count(sample, &games).map(|batch| self.tally.merge(batch)).map_err(|cause| store.damaged(cause))
            })?;
            let faults = store.faults(&id, planned.games)?.into_iter().map(|fault| fault.number);
            *faulted = faults.filter(|number| *number < ends[(number % plan.shards) as usize]).collect();
            *counted = ends;
        }
        Ok(())
    }

    /// The study, with what a reader must know about its players and about the games that are not counted, and with
    /// its puzzles and endings.
    pub fn annotated_study(&self, plan: &Plan, store: &Store) -> Result<Study> {
        let mut study = self.study.clone();
        let (mut uncounted, warnings) = (0, &mut study.warnings);
        for ((planned, sample), counted) in plan.samples.iter().zip(&mut study.samples).zip(&self.counted) {
            let (id, title) = (planned.definition.id(), planned.title());
            uncounted += counted.iter().map(|&end| (planned.games - end).div_ceil(plan.shards)).sum::<u64>();
            let faults = store.faults(&id, planned.games)?;
            sample.learning = learning::learning(plan, planned, store)?;
            sample.engine_faults = faults.len() as u64;
            for fault in faults.iter().take(FAULTS_SHOWN) {
                warnings
                    .push(format!("Game {} of {title} is left out: {} in {}.", fault.number, fault.cause, fault.fen));
            }
            sample.starts_not_found = store.blanks(&id, planned.games)?;
            let sought = match &planned.definition.twist {
                Some(Twist::Offer { tag, is_taken: true }) => format!("a move tagged {tag}"),
                Some(Twist::PawnDown { side: 1 }) => "a pawn to give as odds".into(),
                _ => continue,
            };
            let (blanks, tries) = (sample.starts_not_found, planned.games);
            if 4 * blanks > tries {
                warnings.push(format!(
                    "Under {title}, {blanks} of {tries} searches for a position with {sought} found none."
                ));
            }
        }
        warnings.extend(learning::symptoms(plan));
        if uncounted > 0 {
            let planned: u64 = plan.samples.iter().map(|sample| sample.games).sum();
            warnings
                .push(format!("The study is unfinished: this counts {} of its {planned} games.", planned - uncounted));
        }
        let is_whole = |index: usize| self.counted[index].iter().all(|&end| end == plan.samples[index].games);
        solved::add(&mut study, plan, store, is_whole)?;
        Ok(study)
    }
}

/// The plan in the terms of a report.
pub fn describe(plan: &Plan) -> Result<Study> {
    let mut uses = BTreeMap::new();
    let mut describe = |planned: &Planned| {
        // Two names for the same rules share their games, but each gets its row.
        let id = planned.definition.id();
        let count = uses.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
        sample(plan, planned, if *count == 1 { id } else { format!("{id}-{count}") })
    };
    let samples: Vec<Sample> = plan.samples.iter().map(&mut describe).collect::<Result<_>>()?;
    let pairings = plan.pairings.iter().map(|pairing| reports::Pairing {
        samples: pairing.samples.map(|index| samples[index].id.clone()),
        sprt: pairing.sprt.map(|[elo0, elo1]| Sprt { elo0, elo1 }),
    });
    Ok(Study {
        version: plan.version.clone(),
        seed: Some(plan.seed),
        command: plan.command.clone(),
        baseline: plan.baseline.clone(),
        pairings: pairings.collect(),
        samples,
        ..Study::default()
    })
}

fn sample(plan: &Plan, planned: &Planned, id: String) -> Result<Sample> {
    let ([white, black], seats) = (plan.rule_sets(planned)?, planned.definition.seats.each_ref());
    let mut sample = Sample::new(id, planned.experiment, &white, &black)?;
    sample.players = planned.players();
    sample.nodes = Some(seats.map(|seat| seat.nodes));
    sample.outside_engine = seats.iter().any(|seat| seat.engine.is_some());
    sample.variation = planned.variation.clone();
    if let Some(Twist::Offer { tag, .. }) = &planned.definition.twist {
        sample.tag = sample.rules().tag_named(tag);
    }
    Ok(sample)
}

fn count(sample: &Sample, games: &[GameRecord]) -> Result<Tally, String> {
    let add = |mut tally: Tally, game: &GameRecord| {
        replay(game, &sample.id, sample.rules())?;
        tally.add(sample, game).expect("the game has just been replayed");
        Ok(tally)
    };
    games.par_iter().with_min_len(16).try_fold(Tally::default, add).try_reduce(Tally::default, |mut all, part| {
        all.merge(part);
        Ok(all)
    })
}
