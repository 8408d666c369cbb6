//! The arena whose games are those of a study.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use rulesmith_reports::Tally;
use rulesmith_reports::balance::Figures;
use rulesmith_rules::Color;

use super::arena::{Arena, Change, Players, Request};
use super::handicaps::Handicaps;
use crate::plan::{Course, Entrant, Plan, Planned, Planner, Shard};
use crate::progress::say;
use crate::store::Store;
use crate::{digest, interrupt, runner};

/// The rule sets that a search has, by their numbers, each with its change in words.
pub struct Candidates {
    pub all: Vec<(Entrant, String)>,
    /// Where more come from, if they may.
    pub handicaps: Option<Handicaps>,
}

/// Why a search cannot go on now.
pub enum Pause {
    Interrupted,
    /// Other shards, or a cluster, have yet to play games of this round.
    Awaits(Box<Plan>),
    Failed(anyhow::Error),
}

pub struct StudyArena<'a> {
    pub planner: Planner<'a>,
    pub store: Store,
    pub candidates: Candidates,
    /// The nodes of each strength.
    nodes: Vec<u64>,
    /// The share of each round that is played here, if any is.
    shard: Option<Shard>,
    rounds: usize,
    /// The games that have been counted, by the identity of their sample.
    counted: BTreeMap<String, u64>,
}

impl From<anyhow::Error> for Pause {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

impl<'a> StudyArena<'a> {
    pub fn new(
        planner: Planner<'a>,
        store: Store,
        candidates: Candidates,
        nodes: Vec<u64>,
        shard: Option<Shard>,
    ) -> Self {
        Self { planner, store, candidates, nodes, shard, rounds: 0, counted: BTreeMap::new() }
    }

    /// Those of all rounds so far, whenever they were played.
    pub fn games(&self) -> u64 {
        self.counted.values().sum()
    }

    pub fn plan(&mut self, round: &[Request]) -> Result<Plan> {
        let (mut lent, mut samples) = (HashMap::new(), Vec::new());
        for &Request { candidate, players, strength, games } in round {
            if let (Players::Borrowed { from, parts }, false) = (players, lent.contains_key(&players)) {
                lent.insert(players, self.course(from)?.lent(parts));
            }
            let (entrant, borrowed) = (&self.candidates.all[candidate].0, lent.get(&players).cloned());
            samples.push(self.planner.single(entrant, self.nodes[strength], games, borrowed)?);
        }
        Ok(self.planner.round(samples))
    }

    /// What a candidate's own players learn.
    pub fn course(&mut self, candidate: usize) -> Result<Course> {
        Ok(self.planner.single(&self.candidates.all[candidate].0, self.nodes[0], 0, None)?.definition.real_course())
    }

    /// A game that ended in a fault is not missing, since it would end so again.
    fn is_complete(&self, plan: &Plan) -> Result<bool> {
        let lacks =
            |sample: &Planned| Ok(!self.store.gaps(&sample.definition.id(), sample.games, 1, true)?[0].is_empty());
        Ok(!plan.samples.iter().map(lacks).collect::<Result<Vec<_>>>()?.contains(&true))
    }

    fn announce(&self, round: &[Request]) {
        let Request { players, games, .. } = round[0];
        let (verb, count) = match players {
            Players::Own => ("confirming", round.len() / self.nodes.len()),
            Players::Borrowed { .. } => ("trying", round.len()),
        };
        let who = if count == 1 {
            self.candidates.all[round[0].candidate].0.rules.name.clone()
        } else {
            format!("{count} candidates")
        };
        say(format_args!("Round {}: {verb} {who}, up to game {games}.", self.rounds));
    }

    fn count(&mut self, plan: &Plan) -> Result<Vec<Figures>> {
        let study = digest::describe(plan)?;
        let mut count = |(planned, sample): (&Planned, _)| {
            let (id, mut tally) = (planned.definition.id(), Tally::default());
            self.store.each_batch(&id, 0..planned.games, |games| {
                games.iter().try_for_each(|game| tally.add(sample, game)).map_err(|cause| self.store.damaged(cause))
            })?;
            let figures = Figures::of(sample, &tally);
            let figures = figures.with_context(|| format!("every game of {} ended in a fault", planned.title()))?;
            let counted = self.counted.entry(id).or_default();
            *counted = figures.games.max(*counted);
            Ok(figures)
        };
        plan.samples.iter().zip(&study.samples).map(&mut count).collect()
    }
}

impl Arena for StudyArena<'_> {
    type Stop = Pause;

    fn play(&mut self, round: &[Request]) -> Result<Vec<Figures>, Pause> {
        let plan = self.plan(round)?;
        self.rounds += 1;
        let mut is_complete = self.is_complete(&plan)?;
        if !is_complete && !interrupt::is_requested() {
            self.announce(round);
            if let Some(shard) = self.shard {
                self.store.save_plan(&plan)?;
                runner::play_missing(&plan, shard, self.planner.cast(), &mut self.store)?;
                is_complete = self.is_complete(&plan)?;
            }
        }
        match is_complete {
            _ if interrupt::is_requested() => Err(Pause::Interrupted),
            true => Ok(self.count(&plan)?),
            false => Err(Pause::Awaits(Box::new(plan))),
        }
    }

    fn add_handicaps(&mut self, parent: usize, side: Color) -> Vec<Change> {
        let Candidates { all, handicaps } = &mut self.candidates;
        let children = handicaps.iter_mut().flat_map(|handicaps| handicaps.children(parent, side));
        let keep = |(entrant, words, change)| {
            all.push((entrant, words));
            change
        };
        children.map(keep).collect()
    }
}
