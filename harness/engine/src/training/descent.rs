//! Training the network in floating point, by Adam, on what the linear terms get wrong.

use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_rules::{Color, Piece, Placed, Rules};

use super::Sample;
use crate::eval::Judge;
use crate::eval::draft::{Draft, Input, Inputs};
use crate::eval::network::{HIDDEN, Network, OUTPUT_SCALE, PARTS};
use crate::eval::shape::{Encoding, Shape, Spot};
use crate::learn::optimiser::{Optimiser, Tie};
use crate::player::Player;
use crate::score::{self, LOGISTIC_SCALE};

const BATCH: usize = 4096;
/// A weight whose gradients are smaller than this takes smaller steps.
const FAINT: f32 = 1e-4;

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
    encoding: Encoding,
    optimiser: Optimiser,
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
        let mut weights = Draft::zero(Shape::CHESS);
        let (bias, offsets) = (weights.bias_row(), weights.offset_row());
        weights.rows[..offsets].as_flattened_mut().fill_with(|| random.random_range(-0.05..0.05));
        weights.rows[bias].fill(0.2);
        // There are positions enough for each row to learn alone.
        let ties = (0..=offsets).map(|row| Tie { rows: vec![row], step: 1.0 }).collect();
        let optimiser = Optimiser::new(weights, ties, FAINT);
        Self { cases, held_out, encoding: Encoding::new(Shape::CHESS), optimiser, decay, random }
    }

    /// Carries on from the contents of a `network.bin`. A unit that it does not use keeps its random start.
    pub fn resume(&mut self, network: &[u8]) -> Option<()> {
        let (earlier, rows) = (Draft::of(&Network::from_bytes(network)?), &mut self.optimiser.weights.rows);
        let outputs = &earlier.rows[earlier.bias_row() + 1..earlier.offset_row()];
        for unit in (0..HIDDEN).filter(|&unit| outputs.iter().any(|row| row[unit] != 0.0)) {
            rows.iter_mut().zip(&earlier.rows).for_each(|(row, earlier)| row[unit] = earlier[unit]);
        }
        rows[earlier.offset_row()] = earlier.rows[earlier.offset_row()];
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
            dispatch!(Level::new(), _ => {
                loss += self.measure(batch, true);
                self.optimiser.step(rate, rate * self.decay);
            });
        }
        let held_out_loss = dispatch!(Level::new(), _ => self.measure(&held_out, false));
        (self.cases, self.held_out) = (cases, held_out);
        [loss / self.cases.len() as f64, held_out_loss / self.held_out.len() as f64]
    }

    /// The contents of `network.bin`.
    pub fn quantised(&self) -> Vec<u8> {
        self.optimiser.weights.quantised().values().flat_map(i16::to_le_bytes).collect()
    }

    /// Gives the summed squared error of `cases`, and adds its gradient if it `learns` from them.
    #[inline(always)]
    fn measure(&mut self, cases: &[Case], learns: bool) -> f64 {
        let (Optimiser { weights, gradient, .. }, mut loss) = (&mut self.optimiser, 0.0);
        for case in cases {
            let inputs = inputs(&self.encoding, &case.sample);
            let pass = weights.forward(&inputs);
            let logit = case.linear + pass.output * OUTPUT_SCALE as f32 / LOGISTIC_SCALE as f32;
            let expected = score::expectation(f64::from(logit) * LOGISTIC_SCALE) as f32;
            if learns {
                weights.backward(&pass, (expected - case.target) * expected * (1.0 - expected), gradient);
            }
            loss += f64::from((expected - case.target).powi(2));
        }
        loss
    }
}

fn inputs(encoding: &Encoding, sample: &Sample) -> Inputs {
    let views = [sample.turn, !sample.turn].map(|color| {
        let king = sample.pieces().find(|placed| (placed.color, placed.piece) == (color, Piece::King));
        encoding.view(color, king.is_some_and(|king| encoding.mirrors(king.square.file() as u8)))
    });
    let input = |Placed { color, piece, square }| {
        let spot = Spot { color, plane: piece as usize, square: square as usize };
        Input { rows: views.map(|view| encoding.input(view, spot) as u16), parts: PARTS }
    };
    let all = Vec::from_iter(sample.pieces().map(input));
    Inputs { bucket: encoding.bucket(all.len() as u32), all }
}
