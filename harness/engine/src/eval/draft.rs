//! The network in floating point, where small steps of training add up.
//!
//! It uses only sums and products in a fixed order, so it gives the same bits everywhere.

use super::network::{BUCKETS, HIDDEN, HIDDEN_ONE, Network, OUTPUT_ONE, OUTPUT_SCALE, PARTS};
use super::shape::{Encoding, Shape};

/// Keeps an output weight within 127 once it is quantised.
pub const MAX_WEIGHT: f32 = 1.98;

pub type Row = [f32; HIDDEN];

/// One thing that the network sees of a position.
#[derive(Clone, Copy)]
pub struct Input {
    /// Its row in the view of the side to move, and in the other's.
    pub rows: [u16; 2],
    /// Its amount, in [`PARTS`].
    pub parts: i16,
}

/// All that the network sees of a position.
#[derive(Clone, Default)]
pub struct Inputs {
    pub all: Vec<Input>,
    pub bucket: usize,
}

/// A number for each of the network's weights: the weight itself, or something that training keeps about it.
#[derive(Clone)]
pub struct Draft {
    pub shape: Shape,
    /// Those of the inputs, the bias, those of the outputs, and a last one that starts with the offsets.
    pub rows: Vec<Row>,
}

/// What the network makes of one position.
pub struct Pass<'i> {
    inputs: &'i Inputs,
    hidden: [Row; 2],
    /// For the side to move, in units of [`OUTPUT_SCALE`].
    pub output: f32,
}

impl Draft {
    pub fn zero(shape: Shape) -> Self {
        Self { shape, rows: vec![[0.0; HIDDEN]; Encoding::new(shape).inputs() + 2 + 2 * BUCKETS] }
    }

    pub fn of(network: &Network) -> Self {
        let mut draft = Self::zero(network.encoding.shape);
        for (index, value) in network.values().enumerate() {
            draft.rows[index / HIDDEN][index % HIDDEN] = f32::from(value) / draft.one(index / HIDDEN);
        }
        draft
    }

    pub fn quantised(&self) -> Network {
        let encoding = Encoding::new(self.shape);
        let weights = self.rows.as_flattened()[..Network::value_count(&encoding)].iter().enumerate();
        let values = weights.map(|(index, weight)| libm::roundf(weight * self.one(index / HIDDEN)) as i16);
        Network::from_values(encoding, &Vec::from_iter(values)).expect("a draft has a weight for each value")
    }

    #[inline(always)]
    pub fn bias_row(&self) -> usize {
        self.offset_row() - 2 * BUCKETS - 1
    }

    #[inline(always)]
    pub fn offset_row(&self) -> usize {
        self.rows.len() - 1
    }

    #[inline(always)]
    fn output_row(&self, bucket: usize, view: usize) -> usize {
        self.bias_row() + 1 + 2 * bucket + view
    }

    /// The integer that stands for 1 in this row of the network.
    fn one(&self, row: usize) -> f32 {
        match row {
            _ if row <= self.bias_row() => HIDDEN_ONE.into(),
            _ if row == self.offset_row() => OUTPUT_SCALE as f32,
            _ => OUTPUT_ONE.into(),
        }
    }

    #[inline(always)]
    pub fn forward<'i>(&self, inputs: &'i Inputs) -> Pass<'i> {
        let (mut hidden, mut products) = ([[0.0; HIDDEN]; 2], [0.0; HIDDEN]);
        for (view, hidden) in hidden.iter_mut().enumerate() {
            let mut sums = self.rows[self.bias_row()];
            for input in &inputs.all {
                add_times(&mut sums, &self.rows[usize::from(input.rows[view])], input.amount());
            }
            for (index, weight) in self.rows[self.output_row(inputs.bucket, view)].iter().enumerate() {
                hidden[index] = sums[index].clamp(0.0, 1.0);
                products[index] += hidden[index] * hidden[index] * weight;
            }
        }
        Pass { inputs, hidden, output: sum(&products) + self.rows[self.offset_row()][inputs.bucket] }
    }

    /// Adds to `gradient` that of a loss which has this `slope` by the output of `pass`.
    #[inline(always)]
    pub fn backward(&self, pass: &Pass<'_>, slope: f32, Self { rows: gradient, .. }: &mut Self) {
        let bucket = pass.inputs.bucket;
        gradient[self.offset_row()][bucket] += slope;
        for view in 0..2 {
            let mut back = self.rows[self.output_row(bucket, view)];
            for (index, gradient) in gradient[self.output_row(bucket, view)].iter_mut().enumerate() {
                let value = pass.hidden[view][index];
                *gradient += slope * value * value;
                back[index] *= if value < 1.0 { 2.0 * slope * value } else { 0.0 };
            }
            add_times(&mut gradient[self.bias_row()], &back, 1.0);
            for input in &pass.inputs.all {
                add_times(&mut gradient[usize::from(input.rows[view])], &back, input.amount());
            }
        }
    }
}

impl Input {
    #[inline(always)]
    fn amount(self) -> f32 {
        f32::from(self.parts) / f32::from(PARTS)
    }
}

#[inline(always)]
pub fn add_times(row: &mut Row, other: &Row, factor: f32) {
    for index in 0..HIDDEN {
        row[index] += other[index] * factor;
    }
}

/// In eight running sums, which the compiler may keep in one vector.
#[inline(always)]
fn sum(row: &Row) -> f32 {
    let lanes = row.as_chunks::<8>().0.iter().fold([0.0; 8], |sums, chunk| std::array::from_fn(|i| sums[i] + chunk[i]));
    lanes.iter().sum()
}
