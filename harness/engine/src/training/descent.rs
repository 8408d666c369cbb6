//! Training the network in floating point, by Adam, on what the linear terms get wrong.

use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_rules::{Color, Rules};

use super::Sample;
use crate::eval::Judge;
use crate::eval::draft::{self, BIAS_ROW, Draft, MAX_WEIGHT, OFFSET_ROW};
use crate::eval::network::{HIDDEN, Network, OUTPUT_SCALE};
use crate::player::Player;
use crate::score::{self, LOGISTIC_SCALE};

const BATCH: usize = 4096;

/// A sample as the network sees it, for the side to move.
#[derive(Clone, Copy)]
struct Case {
    sample: Sample,
    /// The linear terms' score, in logits.
    linear: f32,
    target: f32,
}

/// A network in training.
pub struct Trainer {
    cases: Vec<Case>,
    held_out: Vec<Case>,
    weights: Draft,
    gradient: Draft,
    momentum: Draft,
    velocity: Draft,
    decay: f32,
    random: Xoshiro256PlusPlus,
}

impl Trainer {
    /// A random network that is to correct `linear`, a player without one. A fiftieth of the samples is held out, in
    /// runs long enough to keep most games whole.
    pub fn new(linear: &Player, samples: Vec<Sample>, result_share: f32, decay: f32) -> Self {
        let rules = Rules::chess();
        let mut judge = Judge::new(linear, &rules);
        let (mut cases, mut held_out) = (Vec::with_capacity(samples.len()), Vec::new());
        for (index, sample) in samples.into_iter().enumerate() {
            let position = sample.position(&rules);
            let (evaluation, _) = judge.evaluate(&position, &mut |_, _, _| {});
            let target = sample.target(result_share);
            let target = if sample.turn == Color::White { target } else { 1.0 - target };
            let case = Case { sample, linear: evaluation as f32 / LOGISTIC_SCALE as f32, target };
            if index / 2000 % 50 == 49 { &mut held_out } else { &mut cases }.push(case);
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let zero = Draft::zero();
        let mut weights = zero.clone();
        weights.0[..OFFSET_ROW].as_flattened_mut().fill_with(|| random.random_range(-0.05..0.05));
        weights.0[BIAS_ROW].fill(0.2);
        Self { cases, held_out, weights, gradient: zero.clone(), momentum: zero.clone(), velocity: zero, decay, random }
    }

    /// Carries on from the contents of a `network.bin`. A unit that it does not use keeps its random start.
    pub fn resume(&mut self, network: &[u8]) -> Option<()> {
        let Draft(earlier) = Draft::of(&Network::from_bytes(network)?);
        for unit in (0..HIDDEN).filter(|&unit| earlier[BIAS_ROW + 1..OFFSET_ROW].iter().any(|row| row[unit] != 0.0)) {
            self.weights.0.iter_mut().zip(&earlier).for_each(|(row, earlier)| row[unit] = earlier[unit]);
        }
        self.weights.0[OFFSET_ROW] = earlier[OFFSET_ROW];
        Some(())
    }

    /// One pass over the samples, as the learning rate goes from one value to another. Gives the mean squared error
    /// on them and on those held out.
    pub fn epoch(&mut self, rates: [f32; 2]) -> [f64; 2] {
        self.cases.shuffle(&mut self.random);
        let (cases, held_out) = (std::mem::take(&mut self.cases), std::mem::take(&mut self.held_out));
        let mut loss = 0.0;
        for (index, batch) in cases.chunks(BATCH).enumerate() {
            let rate = rates[0] + (rates[1] - rates[0]) * (index * BATCH) as f32 / cases.len() as f32;
            loss += dispatch!(Level::new(), _ => self.descend(batch, rate));
        }
        let held_out_loss = dispatch!(Level::new(), _ => self.descend(&held_out, 0.0));
        (self.cases, self.held_out) = (cases, held_out);
        [loss / self.cases.len() as f64, held_out_loss / self.held_out.len() as f64]
    }

    /// The contents of `network.bin`.
    pub fn quantised(&self) -> Vec<u8> {
        self.weights.quantised().values().flat_map(i16::to_le_bytes).collect()
    }

    /// Gives the batch's summed loss, and takes a step unless `rate` is zero.
    #[inline(always)]
    fn descend(&mut self, batch: &[Case], rate: f32) -> f64 {
        self.gradient.0.fill([0.0; HIDDEN]);
        let mut loss = 0.0;
        for case in batch {
            loss += f64::from(self.add_gradient(case));
        }
        if rate > 0.0 {
            let moments = self.momentum.0.as_flattened_mut().iter_mut().zip(self.velocity.0.as_flattened_mut());
            let parameters = self.weights.0.as_flattened_mut().iter_mut().zip(self.gradient.0.as_flattened());
            for ((weight, &gradient), (momentum, velocity)) in parameters.zip(moments) {
                *momentum += 0.1 * (gradient - *momentum);
                *velocity += 0.001 * (gradient * gradient - *velocity) + 1e-12;
                let step = *momentum / (velocity.sqrt() + 1e-4) + self.decay * *weight;
                *weight = (*weight - rate * step).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
        loss
    }

    /// Gives the case's squared error.
    #[inline(always)]
    fn add_gradient(&mut self, case: &Case) -> f32 {
        let inputs = draft::inputs(case.sample.pieces(), case.sample.turn);
        let pass = self.weights.forward(&inputs);
        let logit = case.linear + pass.output * OUTPUT_SCALE as f32 / LOGISTIC_SCALE as f32;
        let expected = score::expectation(f64::from(logit) * LOGISTIC_SCALE) as f32;
        self.weights.backward(&pass, (expected - case.target) * expected * (1.0 - expected), &mut self.gradient);
        (expected - case.target).powi(2)
    }
}
