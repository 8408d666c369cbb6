//! Training the network in floating point, by Adam, on what the linear terms get wrong.

use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_rules::{Color, Piece, Rules};

use super::Sample;
use crate::eval::Evaluator;
use crate::eval::network::{BUCKETS, HIDDEN, HIDDEN_ONE, INPUTS, OUTPUT_ONE, OUTPUT_SCALE, View, bucket};
use crate::player::Player;
use crate::score::{self, LOGISTIC_SCALE};

const BATCH: usize = 4096;
/// Keeps an output weight within 127 once it is quantised.
const MAX_WEIGHT: f32 = 1.98;

/// The rows of the parameters, in the order of the network's file. The offsets start the last row.
const BIAS_ROW: usize = INPUTS;
const OFFSET_ROW: usize = INPUTS + 1 + 2 * BUCKETS;

type Row = [f32; HIDDEN];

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
    weights: Vec<Row>,
    gradient: Vec<Row>,
    momentum: Vec<Row>,
    velocity: Vec<Row>,
    decay: f32,
    random: Xoshiro256PlusPlus,
}

impl Trainer {
    /// A random network that is to correct `linear`, a player without one. A fiftieth of the samples is held out, in
    /// runs long enough to keep most games whole.
    pub fn new(linear: &Player, samples: Vec<Sample>, result_share: f32, decay: f32) -> Self {
        let rules = Rules::chess();
        let mut evaluator = Evaluator::new(linear, &rules, 0);
        let (mut cases, mut held_out) = (Vec::with_capacity(samples.len()), Vec::new());
        for (index, sample) in samples.into_iter().enumerate() {
            let position = sample.position(&rules);
            evaluator.reset(&position);
            let target = sample.target(result_share);
            let target = if sample.turn == Color::White { target } else { 1.0 - target };
            let case = Case { sample, linear: evaluator.evaluate(&position) as f32 / LOGISTIC_SCALE as f32, target };
            if index / 2000 % 50 == 49 { &mut held_out } else { &mut cases }.push(case);
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let zero = vec![[0.0; HIDDEN]; OFFSET_ROW + 1];
        let mut weights = zero.clone();
        weights[..OFFSET_ROW].as_flattened_mut().fill_with(|| random.random_range(-0.05..0.05));
        weights[BIAS_ROW].fill(0.2);
        Self { cases, held_out, weights, gradient: zero.clone(), momentum: zero.clone(), velocity: zero, decay, random }
    }

    /// Carries on from the contents of a `network.bin`. A unit that it does not use keeps its random start.
    pub fn resume(&mut self, network: &[u8]) {
        let values: Vec<f32> = network.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair).into()).collect();
        let (rows, offsets) = values.as_chunks::<HIDDEN>();
        for unit in (0..HIDDEN).filter(|&unit| rows[BIAS_ROW + 1..].iter().any(|row| row[unit] != 0.0)) {
            for (index, row) in rows.iter().enumerate() {
                self.weights[index][unit] =
                    row[unit] / f32::from(if index <= BIAS_ROW { HIDDEN_ONE } else { OUTPUT_ONE });
            }
        }
        for (weight, offset) in self.weights[OFFSET_ROW].iter_mut().zip(offsets) {
            *weight = offset / OUTPUT_SCALE as f32;
        }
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
        let scaled = |values: &[f32], one: f32| Vec::from_iter(values.iter().map(|value| (value * one).round() as i16));
        let hidden = scaled(self.weights[..=BIAS_ROW].as_flattened(), HIDDEN_ONE.into());
        let outputs = scaled(self.weights[BIAS_ROW + 1..OFFSET_ROW].as_flattened(), OUTPUT_ONE.into());
        let offsets = scaled(&self.weights[OFFSET_ROW][..BUCKETS], OUTPUT_SCALE as f32);
        [hidden, outputs, offsets].concat().into_iter().flat_map(i16::to_le_bytes).collect()
    }

    /// Gives the batch's summed loss, and takes a step unless `rate` is zero.
    #[inline(always)]
    fn descend(&mut self, batch: &[Case], rate: f32) -> f64 {
        self.gradient.fill([0.0; HIDDEN]);
        let mut loss = 0.0;
        for case in batch {
            loss += f64::from(self.add_gradient(case));
        }
        if rate > 0.0 {
            let moments = self.momentum.as_flattened_mut().iter_mut().zip(self.velocity.as_flattened_mut());
            let parameters = self.weights.as_flattened_mut().iter_mut().zip(self.gradient.as_flattened());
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
        let (inputs, count) = inputs(&case.sample);
        let output_row = |view: usize| BIAS_ROW + 1 + 2 * bucket(count as u32) + view;
        let (mut hidden, mut products) = ([[0.0; HIDDEN]; 2], [0.0; HIDDEN]);
        for view in 0..2 {
            let mut sums = self.weights[BIAS_ROW];
            for &input in &inputs[view][..count] {
                add(&mut sums, &self.weights[usize::from(input)]);
            }
            for (index, weight) in self.weights[output_row(view)].iter().enumerate() {
                hidden[view][index] = sums[index].clamp(0.0, 1.0);
                products[index] += hidden[view][index] * hidden[view][index] * weight;
            }
        }
        let output = sum(&products) + self.weights[OFFSET_ROW][bucket(count as u32)];
        let logit = case.linear + output * OUTPUT_SCALE as f32 / LOGISTIC_SCALE as f32;
        let expected = score::expectation(f64::from(logit) * LOGISTIC_SCALE) as f32;
        let slope = (expected - case.target) * expected * (1.0 - expected);

        self.gradient[OFFSET_ROW][bucket(count as u32)] += slope;
        for view in 0..2 {
            let mut back = self.weights[output_row(view)];
            for (index, gradient) in self.gradient[output_row(view)].iter_mut().enumerate() {
                let value = hidden[view][index];
                *gradient += slope * value * value;
                back[index] *= if value < 1.0 { 2.0 * slope * value } else { 0.0 };
            }
            add(&mut self.gradient[BIAS_ROW], &back);
            for &input in &inputs[view][..count] {
                add(&mut self.gradient[usize::from(input)], &back);
            }
        }
        (expected - case.target).powi(2)
    }
}

/// The inputs in the view of the side to move and in the other's, and how many there are.
#[inline(always)]
fn inputs(sample: &Sample) -> ([[u16; 32]; 2], usize) {
    let mut kings = [None; Color::NUM];
    sample
        .pieces()
        .filter(|placed| placed.piece == Piece::King)
        .for_each(|king| kings[king.color as usize] = Some(king.square));
    let views = [sample.turn, !sample.turn].map(|color| View::new(color, kings[color as usize]));
    let (mut inputs, mut count) = ([[0; 32]; 2], 0);
    for placed in sample.pieces() {
        (inputs[0][count], inputs[1][count]) = (views[0].input(placed) as u16, views[1].input(placed) as u16);
        count += 1;
    }
    (inputs, count)
}

#[inline(always)]
fn add(row: &mut Row, other: &Row) {
    for index in 0..HIDDEN {
        row[index] += other[index];
    }
}

/// In eight running sums, which the compiler may keep in one vector.
#[inline(always)]
fn sum(row: &Row) -> f32 {
    let lanes = row.as_chunks::<8>().0.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|i| sums[i] + chunk[i]));
    lanes.iter().sum()
}
