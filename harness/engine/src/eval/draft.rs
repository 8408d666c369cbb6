//! The network in floating point, where small steps of training add up.
//!
//! It uses only sums and products in a fixed order, so it gives the same bits everywhere.

use arrayvec::ArrayVec;
use rulesmith_rules::{Color, Piece, Placed, Square};

use super::network::{BUCKETS, HIDDEN, HIDDEN_ONE, INPUTS, Network, OUTPUT_ONE, OUTPUT_SCALE, View, bucket};

/// The rows are in the order of the network's file. The offsets start the last one.
pub const BIAS_ROW: usize = INPUTS;
pub const OFFSET_ROW: usize = INPUTS + 1 + 2 * BUCKETS;
/// Keeps an output weight within 127 once it is quantised.
pub const MAX_WEIGHT: f32 = 1.98;

pub type Row = [f32; HIDDEN];

/// A piece's input in the view of the side to move, and in the other's.
pub type Input = [u16; 2];

/// A number for each of the network's weights: the weight itself, or something that training keeps about it.
#[derive(Clone)]
pub struct Draft(pub Vec<Row>);

/// What the network makes of one position.
pub struct Pass<'i> {
    inputs: &'i [Input],
    hidden: [Row; 2],
    /// For the side to move, in units of [`OUTPUT_SCALE`].
    pub output: f32,
}

#[inline(always)]
pub fn inputs(pieces: impl Iterator<Item = Placed>, turn: Color) -> ArrayVec<Input, { Square::NUM }> {
    let pieces: ArrayVec<Placed, { Square::NUM }> = pieces.collect();
    let king = |color| pieces.iter().find(|placed| (placed.color, placed.piece) == (color, Piece::King));
    let views = [turn, !turn].map(|color| View::new(color, king(color).map(|king| king.square)));
    pieces.iter().map(|&placed| views.map(|view| view.input(placed) as u16)).collect()
}

impl Draft {
    pub const ROWS: usize = OFFSET_ROW + 1;

    pub fn zero() -> Self {
        Self(vec![[0.0; HIDDEN]; Self::ROWS])
    }

    pub fn of(network: &Network) -> Self {
        let mut draft = Self::zero();
        for (index, (weight, value)) in draft.0.as_flattened_mut().iter_mut().zip(network.values()).enumerate() {
            *weight = f32::from(value) / one(index);
        }
        draft
    }

    pub fn quantised(&self) -> Network {
        let weights = self.0.as_flattened()[..Network::VALUES].iter().enumerate();
        let values: Vec<i16> = weights.map(|(index, weight)| libm::roundf(weight * one(index)) as i16).collect();
        Network::from_values(&values).expect("a draft has a weight for each value")
    }

    #[inline(always)]
    pub fn forward<'i>(&self, inputs: &'i [Input]) -> Pass<'i> {
        let bucket = bucket(inputs.len() as u32);
        let (mut hidden, mut products) = ([[0.0; HIDDEN]; 2], [0.0; HIDDEN]);
        for view in 0..2 {
            let mut sums = self.0[BIAS_ROW];
            for input in inputs {
                add(&mut sums, &self.0[usize::from(input[view])]);
            }
            for (index, weight) in self.0[output_row(bucket, view)].iter().enumerate() {
                hidden[view][index] = sums[index].clamp(0.0, 1.0);
                products[index] += hidden[view][index] * hidden[view][index] * weight;
            }
        }
        Pass { inputs, hidden, output: sum(&products) + self.0[OFFSET_ROW][bucket] }
    }

    /// Adds to `gradient` that of a loss which has this `slope` by the output of `pass`.
    #[inline(always)]
    pub fn backward(&self, pass: &Pass<'_>, slope: f32, Self(gradient): &mut Self) {
        let bucket = bucket(pass.inputs.len() as u32);
        gradient[OFFSET_ROW][bucket] += slope;
        for view in 0..2 {
            let mut back = self.0[output_row(bucket, view)];
            for (index, gradient) in gradient[output_row(bucket, view)].iter_mut().enumerate() {
                let value = pass.hidden[view][index];
                *gradient += slope * value * value;
                back[index] *= if value < 1.0 { 2.0 * slope * value } else { 0.0 };
            }
            add(&mut gradient[BIAS_ROW], &back);
            for input in pass.inputs {
                add(&mut gradient[usize::from(input[view])], &back);
            }
        }
    }
}

/// The integer that stands for 1 at this index of the network's file.
fn one(index: usize) -> f32 {
    match index / HIDDEN {
        ..=BIAS_ROW => HIDDEN_ONE.into(),
        OFFSET_ROW => OUTPUT_SCALE as f32,
        _ => OUTPUT_ONE.into(),
    }
}

#[inline(always)]
fn output_row(bucket: usize, view: usize) -> usize {
    BIAS_ROW + 1 + 2 * bucket + view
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
