//! Moving a network's weights against their gradients, by Adam.

use crate::eval::draft::{Draft, MAX_WEIGHT, Row, add_times};
use crate::eval::network::HIDDEN;

/// The share that a batch has in the running means of the gradients, and of their squares.
const MOMENTUM_SHARE: f32 = 0.1;
const SQUARE_SHARE: f32 = 0.002;

/// Rows that take the same step, which follows the sum of their gradients.
pub struct Tie {
    pub rows: Vec<usize>,
    /// The size of a typical step, at full pace.
    pub step: f32,
}

pub struct Optimiser {
    pub weights: Draft,
    /// What has been added up since the last step.
    pub gradient: Draft,
    /// Each with the running means of its gradient and of that gradient's square.
    ties: Vec<(Tie, [Row; 2])>,
    /// The weight that the batches so far have in the means of the squares.
    filled: f32,
    /// A weight whose gradients are smaller than this takes smaller steps.
    faint: f32,
}

impl Optimiser {
    pub fn new(weights: Draft, ties: Vec<Tie>, faint: f32) -> Self {
        let ties = ties.into_iter().map(|tie| (tie, [[0.0; HIDDEN]; 2])).collect();
        Self { gradient: Draft::zero(weights.shape), weights, ties, filled: 0.0, faint }
    }

    /// Takes `pace` times the full steps, shrinks each weight by the share `decay`, and clears the gradient.
    #[inline(always)]
    pub fn step(&mut self, pace: f32, decay: f32) {
        self.filled += SQUARE_SHARE * (1.0 - self.filled);
        let unfilled = 1.0 / self.filled;
        for (tie, [momentum, squares]) in &mut self.ties {
            let mut change = [0.0; HIDDEN];
            for &row in &tie.rows {
                add_times(&mut change, &self.gradient.rows[row], 1.0);
            }
            for index in 0..HIDDEN {
                // The constants keep the means from decaying to subnormal numbers, which are slow.
                momentum[index] += MOMENTUM_SHARE * (change[index] - momentum[index]) + 1e-20;
                squares[index] += SQUARE_SHARE * (change[index] * change[index] - squares[index]) + 1e-20;
                change[index] = momentum[index] / ((squares[index] * unfilled).sqrt() + self.faint);
            }
            for &row in &tie.rows {
                add_times(&mut self.weights.rows[row], &change, -pace * tie.step);
            }
        }
        for weight in self.weights.rows.as_flattened_mut() {
            *weight = (*weight * (1.0 - decay)).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
        self.gradient.rows.fill([0.0; HIDDEN]);
    }
}
