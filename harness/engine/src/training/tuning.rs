//! Tuning the search's dials by matches, with Spall's simultaneous perturbation.
//!
//! Each pair of games sets every dial a step up for one player and a step down for the other, at random. All dials then
//! move a little toward the player that did better for the time that it took.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use rulesmith_rules::Rules;

use super::{DOUBLING, Kit, Sample, play_out};
use crate::dials::Dials;
use crate::player::{Base, Player};

/// The dials in the course of tuning.
pub struct Tuner {
    base: Base,
    values: Vec<f64>,
}

/// What a pair of games says about the dials.
pub struct Verdict {
    /// The quiet positions of both games, which are as good for training as any.
    pub samples: Vec<Sample>,
    /// For each dial, its step, times the points by which a step up did better.
    pulls: Vec<f64>,
}

impl Tuner {
    /// Starts from the dials of `kit`.
    pub fn new(kit: &Kit) -> Option<Self> {
        let values = kit.search.lines().map(|line| line.split_once(' ')?.1.parse().ok()).collect::<Option<_>>()?;
        Some(Self { base: kit.player()?.base().clone(), values })
    }

    /// Plays a colour-swapped pair.
    pub fn try_pair(&self, rules: &Rules, nodes: u64, seed: u64) -> Verdict {
        let mut random = SplitMix64::seed_from_u64(seed);
        let signed = |(_, _, step): (_, _, i32)| f64::from(if random.random() { step } else { -step });
        let steps: Vec<f64> = Dials::default().each().into_iter().map(signed).collect();
        let [up, down] = [1.0, -1.0].map(|sign| {
            let mut base = self.base.clone();
            for ((_, dial, _), (value, step)) in base.dials.each().into_iter().zip(self.values.iter().zip(&steps)) {
                *dial = libm::round(value + sign * step) as i32;
            }
            Player::untaught(Arc::new(base))
        });
        let [first, second] = [[&up, &down], [&down, &up]].map(|players| play_out(players, rules, nodes, seed));
        let doublings = libm::log2((first.seconds[0] + second.seconds[1]) / (first.seconds[1] + second.seconds[0]));
        // A pair that its random moves decide takes no time at all.
        let cost = if doublings.is_finite() { 2.0 * DOUBLING * doublings.clamp(-1.0, 1.0) } else { 0.0 };
        let lead = f64::from(first.result - second.result) - cost;
        Verdict {
            samples: [first.samples, second.samples].concat(),
            pulls: steps.iter().map(|step| lead * step).collect(),
        }
    }

    /// Moves each dial by `rate` steps for each point.
    pub fn heed(&mut self, verdict: &Verdict, rate: f64) {
        self.values.iter_mut().zip(&verdict.pulls).for_each(|(value, pull)| *value += rate * pull);
    }

    /// The contents of `search.txt`.
    pub fn text(&self) -> String {
        let line = |((name, ..), value): ((&str, _, _), &f64)| format!("{name} {value:.2}\n");
        Dials::default().each().into_iter().zip(&self.values).map(line).collect()
    }
}
