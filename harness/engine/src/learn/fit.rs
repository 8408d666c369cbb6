//! Fitting the linear weights to observed results: Gauss-Newton steps on a logistic model with a normal prior.
//!
//! It uses only sums, products and quotients in a fixed order, and `libm`, so it gives the same bits everywhere.

use std::ops::Range;

use rulesmith_rules::{Color, Position};

use super::equations::Equations;
use crate::eval::terms::{FULL_PHASE, GROUPS, NARROW_TERMS, TERM_COUNT, Term, WIDE_TERMS};
use crate::eval::weights::{MAX_WEIGHT, Tapered, Weights};
use crate::eval::{self, Judge};
use crate::score::{self, LOGISTIC_SCALE};

/// How alike the changes to a middlegame weight and to its endgame twin are expected to be.
const PHASE_CORRELATION: f64 = 0.7;
/// Likewise for the two colours' weights, where their rules differ.
const COLOR_CORRELATION: f64 = 0.4;

/// A quiet position, and the share of the point that White turned out to have in it.
pub struct Observation {
    /// Each term's place and amount. Where the colours share their weights, this is White's amount less Black's.
    amounts: Vec<(u16, f32)>,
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
    /// Whether they are those of the narrow layout.
    pub is_narrow: bool,
    /// What one observation counts for against the prior. Positions of one game are far from independent, and targets
    /// that are smoothed along the game vary less than results do.
    pub evidence: f64,
    /// By what factor targets lie further from a draw than a good evaluation does. If the fit did not allow for it, it
    /// would inflate the linear terms against the network.
    pub boldness: f64,
    /// By what factor the weights may be further from their start than the spreads of their groups say.
    pub doubt: f64,
}

/// The likeliest changes to the weights, and what the observations so far say about them.
pub struct Fit {
    model: Model,
    /// A term's middlegame change is at twice its place, and its endgame change follows.
    changes: Vec<f64>,
    observed: Equations,
}

impl Fit {
    pub fn new(model: Model) -> Self {
        let size = 2 * (model.offset(Color::Black) + model.terms().len());
        Self { model, changes: vec![0.0; size], observed: Equations::new(size, |_, _| 0.0) }
    }

    /// Takes in an observation, with the model made linear around the changes found so far.
    pub fn add(&mut self, observation: &Observation) {
        let shares = [observation.middlegame, 1.0 - observation.middlegame];
        let halves = |&(place, amount): &(u16, f32)| {
            [0, 1].map(|half| (2 * usize::from(place) + half, f64::from(amount) * shares[half]))
        };
        let inputs: Vec<(usize, f64)> = observation.amounts.iter().flat_map(halves).collect();
        let change: f64 = inputs.iter().map(|&(index, input)| self.changes[index] * input).sum();
        let Model { evidence, boldness, .. } = self.model;
        let expected = score::expectation(boldness * observation.evaluation + change);
        let curvature = evidence * expected * (1.0 - expected) / (LOGISTIC_SCALE * LOGISTIC_SCALE);
        let pull = evidence * (observation.target - expected) / LOGISTIC_SCALE + curvature * change;
        self.observed.add(&inputs, curvature, pull);
    }

    /// Gives each colour's changes, and from now on lets the observations so far count for `kept` as much.
    pub fn step(&mut self, kept: f64) -> [Weights; Color::NUM] {
        self.model.prior(self.changes.len()).plus(&self.observed).solve(&mut self.changes);
        self.observed.scale(kept);
        let rounded = |change: f64| (libm::round(change / self.model.boldness) as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        Color::ALL.map(|color| {
            let changes = self.changes[2 * self.model.offset(color)..].as_chunks::<2>().0;
            let mut weights = Weights::default();
            for (weight, &[middlegame, endgame]) in weights.0[self.model.terms()].iter_mut().zip(changes) {
                *weight = Tapered::new(rounded(middlegame), rounded(endgame));
            }
            weights
        })
    }
}

impl Model {
    pub fn observe(self, judge: &mut Judge, position: &Position<'_>, target: f64) -> Observation {
        let mut amounts = [0.0; Color::NUM * TERM_COUNT];
        let (evaluation, phase) = judge.evaluate(position, &mut |color, term, amount| {
            amounts[self.offset(color) + term - self.terms().start] += amount;
        });
        let used = amounts.iter().enumerate().filter(|(_, amount)| **amount != 0.0);
        Observation {
            amounts: used.map(|(place, &amount)| (place as u16, amount)).collect(),
            middlegame: f64::from(phase) / f64::from(FULL_PHASE),
            evaluation: score::relative(eval::faded_in(evaluation, position), position.turn()).into(),
            target,
        }
    }

    fn terms(self) -> Range<Term> {
        if self.is_narrow { NARROW_TERMS } else { WIDE_TERMS }
    }

    fn offset(self, color: Color) -> usize {
        if self.is_symmetric { 0 } else { color as usize * self.terms().len() }
    }

    /// Equations that say that no weight has changed, each as firmly as its group's spread allows.
    fn prior(self, size: usize) -> Equations {
        // An entry of the inverse of the correlation matrix of two variables.
        let precision = |is_same: bool, correlation: f64| if is_same { 1.0 } else { -correlation } / (1.0 - correlation * correlation);
        let spreads: Vec<f64> = GROUPS.iter().flat_map(|group| vec![self.doubt * group.spread; group.len]).collect();
        let (spreads, count) = (&spreads[self.terms()], self.terms().len());
        let entry = |row: usize, column: usize| {
            let (term, other) = (row / 2, column / 2);
            if term % count != other % count {
                return 0.0;
            }
            let by_color = if self.is_symmetric { 1.0 } else { precision(term == other, COLOR_CORRELATION) };
            let spread = spreads[term % count];
            by_color * precision(row % 2 == column % 2, PHASE_CORRELATION) / (spread * spread)
        };
        Equations::new(size, entry)
    }
}
