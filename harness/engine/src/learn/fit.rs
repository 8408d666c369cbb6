//! Fitting the linear weights to observed results: Gauss-Newton steps on a logistic model with a normal prior.
//!
//! It uses only sums, products and quotients in a fixed order, and `libm`, so it gives the same bits everywhere.

use rulesmith_rules::{Color, Position};

use crate::eval::terms::{FULL_PHASE, GROUPS, TERM_COUNT};
use crate::eval::weights::{MAX_WEIGHT, Tapered, Weights};
use crate::eval::{self, Evaluator};
use crate::score::{self, LOGISTIC_SCALE};

const STEPS: usize = 3;
const SWEEPS: usize = 300;
/// How alike the changes to a middlegame weight and to its endgame twin are expected to be.
const PHASE_CORRELATION: f64 = 0.7;
/// Likewise for the two colours' weights, where their rules differ.
const COLOR_CORRELATION: f64 = 0.4;

/// A quiet position, and the share of the point that White turned out to have in it.
pub struct Observation {
    /// Each term's place and amount. Where the colours share their weights, this is White's amount less Black's.
    amounts: Vec<(u16, i16)>,
    middlegame: f64,
    /// For White, by the player that the fit starts from.
    evaluation: f64,
    target: f64,
}

/// What is being fitted.
#[derive(Clone, Copy)]
pub struct Model {
    /// Whether both colours have the same weights.
    pub is_symmetric: bool,
    /// What one observation counts for against the prior. Positions of one game are far from independent, and targets
    /// that are smoothed along the game vary less than results do.
    pub evidence: f64,
}

impl Model {
    pub fn observe(self, evaluator: &mut Evaluator, position: &Position<'_>, target: f64) -> Observation {
        let mut amounts = [0; Color::NUM * TERM_COUNT];
        let phase = eval::each_term(position, |color, term, amount| {
            amounts[self.offset(color) + term] += score::relative(amount, color);
        });
        let used = amounts.iter().enumerate().filter(|(_, amount)| **amount != 0);
        evaluator.reset(position);
        Observation {
            amounts: used.map(|(place, &amount)| (place as u16, amount as i16)).collect(),
            middlegame: f64::from(phase) / f64::from(FULL_PHASE),
            evaluation: score::relative(evaluator.evaluate(position), position.turn()).into(),
            target,
        }
    }

    /// The likeliest changes to each colour's weights.
    pub fn fit(self, observations: &[Observation]) -> [Weights; Color::NUM] {
        // A term's middlegame change is at twice its place, and its endgame change follows.
        let mut changes = vec![0.0; 2 * (self.offset(Color::Black) + TERM_COUNT)];
        for _ in 0..STEPS {
            let mut equations = self.prior(changes.len());
            observations.iter().for_each(|observation| equations.add(observation, &changes, self.evidence));
            equations.solve(&mut changes);
        }
        let rounded = |change: f64| (libm::round(change) as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        Color::ALL.map(|color| {
            let changes = changes[2 * self.offset(color)..].as_chunks::<2>().0;
            Weights(std::array::from_fn(|term| Tapered::new(rounded(changes[term][0]), rounded(changes[term][1]))))
        })
    }

    fn offset(self, color: Color) -> usize {
        if self.is_symmetric { 0 } else { color as usize * TERM_COUNT }
    }

    /// Equations that say that no weight has changed, each as firmly as its group's spread allows.
    fn prior(self, size: usize) -> Equations {
        // An entry of the inverse of the correlation matrix of two variables.
        let precision = |is_same: bool, correlation: f64| if is_same { 1.0 } else { -correlation } / (1.0 - correlation * correlation);
        let spreads: Vec<f64> = GROUPS.iter().flat_map(|group| vec![group.spread; group.len]).collect();
        let entry = |row: usize, column: usize| {
            let (term, other) = (row / 2, column / 2);
            if term % TERM_COUNT != other % TERM_COUNT {
                return 0.0;
            }
            let by_color = if self.is_symmetric { 1.0 } else { precision(term == other, COLOR_CORRELATION) };
            let spread = spreads[term % TERM_COUNT];
            by_color * precision(row % 2 == column % 2, PHASE_CORRELATION) / (spread * spread)
        };
        let matrix = (0..size).map(|row| (0..=row).map(|column| entry(row, column)).collect()).collect();
        Equations { matrix, right: vec![0.0; size], inputs: Vec::new() }
    }
}

/// The normal equations of a weighted least-squares problem.
struct Equations {
    /// Symmetric, so each row ends at the diagonal.
    matrix: Vec<Vec<f64>>,
    right: Vec<f64>,
    /// Room for one observation's inputs.
    inputs: Vec<(usize, f64)>,
}

impl Equations {
    /// Adds an observation, with the model made linear around `changes`.
    fn add(&mut self, observation: &Observation, changes: &[f64], evidence: f64) {
        let shares = [observation.middlegame, 1.0 - observation.middlegame];
        self.inputs.clear();
        for &(place, amount) in &observation.amounts {
            self.inputs.extend([0, 1].map(|half| (2 * usize::from(place) + half, f64::from(amount) * shares[half])));
        }
        let change: f64 = self.inputs.iter().map(|&(index, input)| changes[index] * input).sum();
        let expected = score::expectation(observation.evaluation + change);
        let curvature = evidence * expected * (1.0 - expected) / (LOGISTIC_SCALE * LOGISTIC_SCALE);
        let pull = evidence * (observation.target - expected) / LOGISTIC_SCALE + curvature * change;
        for (count, &(row, input)) in self.inputs.iter().enumerate() {
            self.right[row] += pull * input;
            let (row, scaled) = (&mut self.matrix[row], curvature * input);
            self.inputs[..=count].iter().for_each(|&(column, other)| row[column] += scaled * other);
        }
    }

    /// Conjugate gradients, starting from `solution`, with each unknown scaled by its diagonal entry.
    fn solve(&self, solution: &mut [f64]) {
        let dot = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(a, b)| a * b).sum::<f64>();
        let scaled = |residual: &[f64]| Vec::from_iter(residual.iter().enumerate().map(|(i, r)| r / self.matrix[i][i]));
        let mut residual: Vec<f64> =
            self.right.iter().zip(self.times(solution)).map(|(want, have)| want - have).collect();
        let mut direction = scaled(&residual);
        let mut error = dot(&residual, &direction);
        for _ in 0..SWEEPS {
            if error < 1e-6 {
                break;
            }
            let image = self.times(&direction);
            let length = error / dot(&direction, &image);
            solution.iter_mut().zip(&direction).for_each(|(value, step)| *value += length * step);
            residual.iter_mut().zip(&image).for_each(|(value, step)| *value -= length * step);
            let (downhill, previous) = (scaled(&residual), error);
            error = dot(&residual, &downhill);
            direction.iter_mut().zip(downhill).for_each(|(value, down)| *value = down + error / previous * *value);
        }
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; vector.len()];
        for (row, entries) in self.matrix.iter().enumerate() {
            for (column, entry) in entries.iter().enumerate() {
                product[row] += entry * vector[column];
                if column < row {
                    product[column] += entry * vector[row];
                }
            }
        }
        product
    }
}
