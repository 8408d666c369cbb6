//! Finding positions with exactly one winning move in a study's games.
//!
//! The stored scores give `leads` for nothing. A short search screens each, and the few that pass go to `proof`. Work is
//! counted in nodes and done in batches of a fixed size, so the puzzles depend on the games alone.

mod leads;
mod proof;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use rulesmith_engine::Player;
use rulesmith_reports::Puzzle;
use rulesmith_rules::{Position, Rules, Tags};

use self::leads::{Lead, Promise};
pub use self::proof::Found;
use self::proof::{Judge, SCREEN_NODES};
use crate::interrupt;
use crate::plan::{Plan, Planned};
use crate::progress::Progress;
use crate::store::Store;

/// The games whose leads are ranked against each other.
pub const GAMES_AT_ONCE: u64 = 1000;
const LEADS_AT_ONCE: usize = 32;
/// A search ends once it has this many times the puzzles that are wanted, even if few of them show a new rule.
const CHOICE: usize = 3;

/// What to look for in the games of one sample.
pub struct Quest {
    /// Among the games numbered below this.
    pub games: u64,
    pub wanted: usize,
    /// The budget is the nodes of so many `proofs`, or so many `nodes` if that is less.
    pub proofs: u64,
    pub nodes: u64,
}

/// For each rule set of a plan, the place of its first sample that was asked for.
pub fn sources(plan: &Plan) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    let is_source =
        |&index: &usize| plan.samples[index].is_ordinary() && seen.insert(&plan.samples[index].definition.rules);
    (0..plan.samples.len()).filter(is_source).collect()
}

/// The best puzzles first, and at most one from a game. After Ctrl-C, those that it has so far.
pub fn find(planned: &Planned, rules: &Rules, store: &Store, quest: &Quest) -> Result<Vec<Found>> {
    let (unchanged, player) = (rules.unchanged(), player(planned, store)?);
    let game_nodes = planned.definition.seats.iter().map(|seat| seat.nodes).max().unwrap_or(0);
    let judge = Judge::new(rules, unchanged.as_ref(), &player, new_tags(rules, unchanged.as_ref()), game_nodes);
    let budget = quest.nodes.min(judge.proof_nodes().saturating_mul(quest.proofs));
    if budget < judge.proof_nodes() {
        return Ok(Vec::new());
    }
    let progress = Progress::of_nodes("puzzles", budget);
    let mut search = Search { judge: &judge, quest, found: Vec::new(), left: budget, progress };
    for first in (0..quest.games).step_by(GAMES_AT_ONCE as usize) {
        let mut leads = Vec::new();
        store.each_batch(&planned.definition.id(), first..quest.games.min(first + GAMES_AT_ONCE), |games| {
            let of_games = games.par_iter().map(|game| leads::of(game, rules, judge.new_tags));
            leads.extend(of_games.collect::<Result<Vec<_>, _>>().map_err(|cause| store.damaged(cause))?.concat());
            Ok(())
        })?;
        leads.sort_by_key(|lead| Reverse(lead.promise));
        if !leads.chunks(LEADS_AT_ONCE).all(|leads| search.follow(leads)) {
            break;
        }
    }
    search.found.sort_by_key(|found| Reverse(found.merit));
    search.found.truncate(quest.wanted);
    Ok(search.found)
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    quest: &'a Quest,
    found: Vec<Found>,
    /// Of the budget.
    left: u64,
    progress: Progress,
}

impl Search<'_> {
    /// Says whether to go on.
    fn follow(&mut self, leads: &[Lead]) -> bool {
        let judge = self.judge;
        let start = |lead: &Lead| Position::from_fen(judge.rules, &lead.fen).ok();
        if !self.spend(leads.len() as u64 * SCREEN_NODES + judge.proof_nodes(), leads.len() as u64 * SCREEN_NODES) {
            return false;
        }
        let mut passed: Vec<_> = leads
            .par_iter()
            .filter(|lead| start(lead).is_some_and(|at| judge.screens(&at, lead.promise > Promise::Breakthrough)))
            .collect();
        passed.retain(|lead| !self.has_like(lead));
        let is_affordable = passed.len() as u64 * judge.proof_nodes() <= self.left;
        passed.truncate((self.left / judge.proof_nodes()) as usize);
        self.spend(0, passed.len() as u64 * judge.proof_nodes());
        let proved: Vec<_> = passed.par_iter().map(|lead| judge.prove(&start(lead)?, lead.game)).collect();
        for (lead, found) in passed.into_iter().zip(proved) {
            self.found.extend(found.filter(|_| !self.has_like(lead)));
        }
        let shown = self.found.iter().filter(|found| found.merit.shows_rule && found.merit.is_hidden).count();
        is_affordable && shown < self.quest.wanted && self.found.len() < CHOICE * self.quest.wanted
    }

    /// Takes `nodes` from the budget, if it still has those that are `needed`.
    fn spend(&mut self, needed: u64, nodes: u64) -> bool {
        let goes_on = needed <= self.left && !interrupt::is_requested();
        if goes_on {
            self.left -= nodes;
            self.progress.advance(nodes);
        }
        goes_on
    }

    fn has_like(&self, lead: &Lead) -> bool {
        self.found.iter().any(|Found { game, puzzle: Puzzle { fen, .. }, .. }| *game == lead.game || *fen == lead.fen)
    }
}

/// The player that the sample's players share, if it was taught from the built-in one and the study has it.
fn player(planned: &Planned, store: &Store) -> Result<Player> {
    let (course, beginner) = (planned.definition.real_course(), Player::default());
    if planned.definition.player != beginner.fingerprint()
        || planned.definition.engine_version != rulesmith_engine::VERSION
    {
        return Ok(beginner);
    }
    let Some(games) = course.shared_games(&store.stages(&course)?) else { return Ok(beginner) };
    Ok(store.player(&course.stage_key(games), &beginner)?.unwrap_or(beginner))
}

/// The tags that the `unchanged` game lacks.
fn new_tags(rules: &Rules, unchanged: Option<&Rules>) -> Tags {
    let is_old = |name| unchanged.is_some_and(|game| game.tag_names(game.tags()).contains(&name));
    rules.tags().iter().filter(|&tag| !is_old(rules.tag_name(tag))).collect()
}
