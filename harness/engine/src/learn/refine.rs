//! Training the network on the positions of one stage of a lesson.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rand::Rng;
use rand::seq::SliceRandom;
use rulesmith_rules::Color;
use rulesmith_rules::narrow::Rules;

use super::{BOLDNESS, Example};
use crate::eval::draft::{self, BIAS_ROW, Draft, Input, MAX_WEIGHT};
use crate::eval::network::{self, OUTPUT_SCALE};
use crate::layouts::narrow::{Evaluator, position_in};
use crate::player::Player;
use crate::{eval, score};

const BATCH: usize = 1024;
/// A step of a typical size, at full pace. The inputs have so many weights that larger steps only memorise games.
const INPUT_STEP: f32 = 0.0001;
const BIAS_STEP: f32 = 0.0003;
const OUTPUT_STEP: f32 = 0.002;
/// A weight whose gradients are smaller than this takes smaller steps.
const FAINT: f32 = 0.01;

/// An example for the side to move, whose evaluation is `rest` and `gain` times the network's output.
struct Case {
    inputs: Vec<Input>,
    rest: f32,
    gain: f32,
    target: f64,
}

/// The network of `player` after one pass over `examples`, as the pace goes from one share of the full steps to another.
pub fn refine(
    player: &Player,
    rules: &Rules,
    examples: &[Example<'_>],
    pace: Range<f32>,
    random: &mut impl Rng,
) -> Draft {
    let mut evaluator = Evaluator::new(player, rules, 0);
    let mut cases: Vec<Case> = examples.iter().map(|example| Case::new(example, &mut evaluator)).collect();
    cases.shuffle(random);

    let (mut weights, mut squares) = (player.draft(), Draft::zero());
    dispatch!(Level::new(), _ => {
        for (index, batch) in cases.chunks(BATCH).enumerate() {
            let mut gradient = Draft::zero();
            for case in batch {
                case.add_gradient(&weights, &mut gradient);
            }
            let pace = pace.start + (pace.end - pace.start) * (index * BATCH) as f32 / cases.len() as f32;
            descend(&mut weights, &gradient, &mut squares, index + 1, pace);
        }
    });
    weights
}

/// Each weight's step is measured against its own gradients, whose `squares` are summed over so many `batches`.
#[inline(always)]
fn descend(weights: &mut Draft, gradient: &Draft, squares: &mut Draft, batches: usize, pace: f32) {
    for (row, ((weights, gradient), squares)) in weights.0.iter_mut().zip(&gradient.0).zip(&mut squares.0).enumerate() {
        let step = match row {
            ..BIAS_ROW => INPUT_STEP,
            BIAS_ROW => BIAS_STEP,
            _ => OUTPUT_STEP,
        };
        for ((weight, gradient), square) in weights.iter_mut().zip(gradient).zip(squares) {
            *square += gradient * gradient;
            let typical = (*square / batches as f32).sqrt() + FAINT;
            *weight = (*weight - pace * step * gradient / typical).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

impl Case {
    fn new(example @ Example { target, .. }: &Example<'_>, evaluator: &mut Evaluator) -> Self {
        let position = position_in(&example.position);
        evaluator.reset(position);
        let [rest, raised] = [0, OUTPUT_SCALE]
            .map(|output| eval::faded_in(evaluator.supposing(position, output), &example.position) as f32);
        Self {
            inputs: draft::inputs(network::pieces(position), position.turn()).to_vec(),
            rest,
            gain: raised - rest,
            target: if position.turn() == Color::White { *target } else { 1.0 - target },
        }
    }

    /// Of the cross-entropy, which the linear terms are fitted by too.
    #[inline(always)]
    fn add_gradient(&self, weights: &Draft, gradient: &mut Draft) {
        let pass = weights.forward(&self.inputs);
        let expected = score::expectation(BOLDNESS * f64::from(self.rest + self.gain * pass.output));
        weights.backward(&pass, (expected - self.target) as f32 * self.gain / OUTPUT_SCALE as f32, gradient);
    }
}
