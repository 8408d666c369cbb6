//! Training the network during one stage of a lesson, on the games that the stage has played so far.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;
use rulesmith_rules::{Color, Position};

use super::optimiser::Optimiser;
use super::practice::{Practice, Starts};
use super::{BOLDNESS, strangeness, ties, transplant};
use crate::eval::draft::Inputs;
use crate::eval::network::OUTPUT_SCALE;
use crate::eval::refined::Refined;
use crate::eval::{self, Judge};
use crate::player::Player;
use crate::score;

/// Older games are forgotten.
const MOST_KEPT: usize = 16_000;
/// The positions of so many games are shuffled together.
const MIXED_GAMES: usize = 256;
const BATCH: usize = 512;
/// The network has so many weights that it would learn the luck of each game from targets that look far ahead.
const TARGET_DECAY: f64 = 0.6;
/// Under rules that are no kin to chess the scores are poor, so its targets look further all the same.
const STRANGE_DECAY: f64 = 0.3;
/// The share of the full steps under the kin of chess, and how much more it is where all that was trained is in doubt.
const PACE: f32 = 0.25;
const STRANGE_PACE: f32 = 0.5;
/// A weight whose gradients are smaller than this takes smaller steps.
const FAINT: f32 = 0.01;
/// Under the kin of chess that limit is higher by this over the games of the stage. A few games would otherwise undo
/// what the built-in network knows about rare placements.
const FAINT_GAMES: f32 = 1000.0;

pub struct Coach<'p, 'r> {
    starts: Starts<'p, 'r>,
    optimiser: Optimiser,
    /// The share of the optimiser's steps that it takes at most.
    pace: f32,
    games: VecDeque<Practice>,
}

/// An example for the side to move, whose evaluation is `rest` and `gain` times the network's output.
struct Case {
    inputs: Inputs,
    rest: f32,
    gain: f32,
    target: f32,
}

impl<'p, 'r> Coach<'p, 'r> {
    /// For a stage of so many `games`. Gives `player` a network for the rules, if it has none.
    pub fn new(player: &mut Player, starts: Starts<'p, 'r>, games: u64) -> Self {
        let doubt = if starts.rules.is_narrow() { strangeness(starts.rules) as f32 } else { 1.0 };
        let draft = transplant::first_draft(player, starts.rules);
        let ties = ties::ties(&draft, starts.rules);
        let optimiser = Optimiser::new(draft, ties, FAINT + (1.0 - doubt) * (1.0 - doubt) * FAINT_GAMES / games as f32);
        let coach = Self { starts, optimiser, pace: PACE + STRANGE_PACE * doubt, games: VecDeque::new() };
        coach.hand_over(player);
        coach
    }

    /// Trains on new `games`, mixed with as many that are drawn from all.
    pub fn review(&mut self, player: &mut Player, games: Vec<Practice>, random: &mut impl Rng) {
        let new = games.len();
        self.games.extend(games);
        self.games.drain(..self.games.len().saturating_sub(MOST_KEPT));
        let kept = self.games.len();
        let mut chosen = Vec::from_iter(kept.saturating_sub(new)..kept);
        chosen.extend((0..new).map(|_| random.random_range(0..kept as u32) as usize));
        self.train(player, chosen, 1.0..1.0, random);
    }

    /// Trains on all of the games once more, with steps that shrink to nothing, which averages out their noise.
    pub fn conclude(mut self, player: &mut Player, random: &mut impl Rng) {
        let chosen = (0..self.games.len()).collect();
        self.train(player, chosen, 1.0..0.0, random);
    }

    /// The steps go from one share of their size to another.
    fn train(&mut self, player: &mut Player, mut chosen: Vec<usize>, pace: Range<f32>, random: &mut impl Rng) {
        chosen.shuffle(random);
        let (starts, mixes) = (self.starts, chosen.len().div_ceil(MIXED_GAMES));
        let decay = TARGET_DECAY + STRANGE_DECAY * strangeness(starts.rules);
        for (mix, indices) in chosen.chunks(chosen.len().div_ceil(mixes)).enumerate() {
            let cases_of = |indices: &[usize]| {
                let mut judge = Judge::new(player, starts.rules);
                let mut case = |position: &Position<'_>, target| Case::new(&mut judge, position, target);
                Vec::from_iter(indices.iter().flat_map(|&index| self.games[index].examples(starts, decay, &mut case)))
            };
            let mut cases: Vec<Case> = indices.par_chunks(32).flat_map_iter(cases_of).collect();
            cases.shuffle(random);
            let batches = cases.len().div_ceil(BATCH);
            dispatch!(Level::new(), _ => {
                for (index, batch) in cases.chunks(BATCH).enumerate() {
                    for case in batch {
                        case.add_gradient(&mut self.optimiser);
                    }
                    let done = (mix as f32 + index as f32 / batches as f32) / mixes as f32;
                    self.optimiser.step(self.pace * (pace.start + (pace.end - pace.start) * done), 0.0);
                }
            });
        }
        self.hand_over(player);
    }

    fn hand_over(&self, player: &mut Player) {
        player.refined = Some(Arc::new(Refined::new(self.optimiser.weights.clone())));
    }
}

impl Case {
    /// The `target` is White's.
    fn new(judge: &mut Judge, position: &Position<'_>, target: f64) -> Self {
        let (linear, inputs) = judge.parts(position);
        let [rest, raised] = [linear, linear + OUTPUT_SCALE].map(|score| eval::faded_in(score, position) as f32);
        let target = if position.turn() == Color::White { target } else { 1.0 - target };
        Self { inputs, rest, gain: raised - rest, target: target as f32 }
    }

    /// Of the cross-entropy, which the linear terms are fitted by too.
    #[inline(always)]
    fn add_gradient(&self, Optimiser { weights, gradient, .. }: &mut Optimiser) {
        let pass = weights.forward(&self.inputs);
        let expected = score::expectation(BOLDNESS * f64::from(self.rest + self.gain * pass.output)) as f32;
        weights.backward(&pass, (expected - self.target) * self.gain / OUTPUT_SCALE as f32, gradient);
    }
}
