//! Playing in whole rounds until a goal is met. Each decision looks at exactly the games of the rounds so far, so it
//! depends neither on the threads nor on what the study already held.

use anyhow::Result;
use rulesmith_reports::{Experiment, Outlook};

use super::{Cast, play_missing};
use crate::digest::Digest;
use crate::interrupt;
use crate::plan::{Plan, Shard};
use crate::store::Store;

/// Games of a sample in the first round, and the step in which rounds grow. The learned players get equal shares.
const ROUND: u64 = 64;

/// Which of the plan's games to play. A pairing's sequential test is in the plan.
#[derive(Clone, Copy)]
pub struct Goal {
    /// Half the width of the widest interval that will do, as a fraction.
    pub precision: Option<f64>,
    pub shard: Shard,
}

/// Plays the plan, whose numbers of games are caps if there is a goal, and leaves in it those that were needed. Gives
/// the games that were played now.
pub fn play_to_goal(plan: &mut Plan, goal: Goal, cast: &Cast, store: &mut Store, digest: &mut Digest) -> Result<u64> {
    let is_open_ended = goal.precision.is_some() || plan.pairings.iter().any(|pairing| pairing.sprt.is_some());
    let caps: Vec<u64> = plan.samples.iter().map(|sample| sample.games).collect();
    if is_open_ended {
        plan.samples
            .iter_mut()
            .filter(|sample| sample.is_ordinary())
            .for_each(|sample| sample.games = sample.games.min(ROUND));
    }
    // This meets a damaged game before anything is written.
    store.check_games()?;
    let mut played = 0;
    loop {
        store.save_plan(plan)?;
        played += play_missing(plan, goal.shard, cast, store)?;
        digest.catch_up(plan, store)?;
        if !is_open_ended || interrupt::is_requested() {
            return Ok(played);
        }

        let mut is_done = true;
        for (samples, outlook) in outlooks(plan, goal, digest) {
            let (games, cap) = (plan.samples[samples[0]].games, caps[samples[0]]);
            if let Outlook::Needs(needed) = outlook
                && games < cap
            {
                // An early estimate of what is needed is rough, so a round at most doubles the games.
                let next = needed.clamp(games + 1, 2 * games).next_multiple_of(ROUND).min(cap);
                samples.iter().for_each(|&sample| plan.samples[sample].games = next);
                is_done = false;
            }
        }
        if is_done {
            for (samples, outlook) in outlooks(plan, goal, digest) {
                let name = plan.samples[samples[0]].title();
                digest
                    .study
                    .warnings
                    .extend(shortfall(outlook).map(|why| format!("{name} stopped short of its goal: {why}.")));
            }
            return Ok(played);
        }
    }
}

/// Each self-play sample and each match: its samples, and how many games each of them needs.
fn outlooks(plan: &Plan, goal: Goal, digest: &Digest) -> Vec<(Vec<usize>, Outlook)> {
    let (study, tally) = (&digest.study, &digest.tally);
    let self_play = study.samples.iter().enumerate().filter(|(_, sample)| sample.experiment == Experiment::SelfPlay);
    let self_play = self_play.filter_map(|(index, sample)| Some((vec![index], tally.outlook(sample, goal.precision?))));
    let outlook = |(planned, pairing): (&crate::plan::Pairing, _)| {
        let pairs = plan.samples[planned.samples[0]].games;
        let outlook =
            match (tally.sprt(pairing), goal.precision.map(|precision| tally.match_outlook(pairing, precision))) {
                (Some(test), _) if test.accepted.is_none() => {
                    tally.sprt_obstacle(pairing).map_or(Outlook::Needs(pairs + 1), Outlook::Unreachable)
                }
                (None, Some(Outlook::Needs(games))) => Outlook::Needs(games.div_ceil(2)),
                (None, Some(outlook)) => outlook,
                _ => Outlook::Reached,
            };
        (planned.samples.to_vec(), outlook)
    };
    let matches =
        plan.pairings.iter().zip(&study.pairings).filter(|(pairing, _)| plan.samples[pairing.samples[0]].is_ordinary());
    self_play.chain(matches.map(outlook)).collect()
}

fn shortfall(outlook: Outlook) -> Option<String> {
    match outlook {
        Outlook::Reached => None,
        Outlook::Needs(_) => Some("it reached the cap that --games sets".into()),
        Outlook::Unreachable(obstacle) => Some(obstacle.to_string()),
    }
}
