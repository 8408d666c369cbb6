//! The network: for each colour's view of a position, one hidden layer that a move's square changes update.
//!
//! All of its arithmetic is in wrapping integers, so every vector width gives the same score as scalar code.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};

use super::shape::{Encoding, Shape};

pub const HIDDEN: usize = 128;
/// Output layers, chosen by the number of pieces.
pub const BUCKETS: usize = 4;
/// The integers that stand for 1 in the hidden layer and in the output weights.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// An output of 1, in centipawns.
pub const OUTPUT_SCALE: i32 = 200;
/// An input counts with an amount in this many parts: all of them for a piece or a mark, and one for each unit of a term.
pub const PARTS: i16 = 4;
/// No amount is larger, which keeps its product with a weight within 16 bits.
pub const MAX_AMOUNT: i16 = 32;

const LANES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; HIDDEN]);

pub struct Network {
    pub encoding: Encoding,
    pub inputs: Box<[Row]>,
    pub bias: Row,
    /// By bucket: for the view of the side to move, and for the other.
    outputs: [[Row; 2]; BUCKETS],
    /// By bucket, in centipawns.
    offsets: [i16; BUCKETS],
}

impl Network {
    /// How many integers one has. The file of the built-in one holds them little-endian, in the order of the fields.
    pub fn value_count(encoding: &Encoding) -> usize {
        (encoding.inputs() + 1 + 2 * BUCKETS) * HIDDEN + BUCKETS
    }

    /// One for chess.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pairs, []) = bytes.as_chunks() else { return None };
        let values = Vec::from_iter(pairs.iter().map(|&pair| i16::from_le_bytes(pair)));
        Self::from_values(Encoding::new(Shape::CHESS), &values)
    }

    pub fn from_values(encoding: Encoding, values: &[i16]) -> Option<Self> {
        if values.len() != Self::value_count(&encoding) {
            return None;
        }
        let (rows, offsets) = values.as_chunks::<HIDDEN>();
        let (inputs, rest) = rows.split_at(encoding.inputs());
        Some(Self {
            encoding,
            inputs: inputs.iter().map(|&row| Row(row)).collect(),
            bias: Row(rest[0]),
            outputs: std::array::from_fn(|bucket| [1, 2].map(|view| Row(rest[2 * bucket + view]))),
            offsets: offsets.try_into().ok()?,
        })
    }

    pub fn values(&self) -> impl Iterator<Item = i16> {
        let rows = self.inputs.iter().chain([&self.bias]).chain(self.outputs.as_flattened());
        rows.flat_map(|row| row.0).chain(self.offsets)
    }

    /// Whether it was made for chess, so that how much it counts under other rules is a weight of its own.
    pub fn is_for_chess(&self) -> bool {
        self.encoding.shape == Shape::CHESS
    }

    /// In centipawns for the side to move, whose `sums` come first. The activation clips to the range from 0 to 1, and
    /// squares.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S, sums: [&Row; 2], bucket: usize) -> i32 {
        let (zero, one) = (i16x16::splat(simd, 0), i16x16::splat(simd, HIDDEN_ONE));
        let mut total = i32x8::splat(simd, 0);
        for (sums, weights) in sums.into_iter().zip(&self.outputs[bucket]) {
            for (sums, weights) in sums.0.as_chunks::<LANES>().0.iter().zip(weights.0.as_chunks::<LANES>().0) {
                let clipped = i16x16::from_slice(simd, sums).max(zero).min(one);
                // Output weights are at most 127, so the first product fits in 16 bits.
                total += simd.pairwise_dot_product_i16x16(clipped * i16x16::from_slice(simd, weights), clipped);
            }
        }
        centipawns(simd.reduce_sum_i32x8(total)) + i32::from(self.offsets[bucket])
    }

    /// In the place of each of the `sums`, half of the output's derivative by it.
    #[inline(always)]
    pub fn slopes(&self, mut sums: [Row; 2], bucket: usize) -> [Row; 2] {
        for (sums, weights) in sums.iter_mut().zip(&self.outputs[bucket]) {
            for (sum, weight) in sums.0.iter_mut().zip(weights.0) {
                *sum = if (0..HIDDEN_ONE).contains(sum) { sum.wrapping_mul(weight) } else { 0 };
            }
        }
        sums
    }

    /// About what one more piece would add to the output, in centipawns. It has one of the `inputs` in each view.
    #[inline(always)]
    pub fn effect<S: Simd>(&self, simd: S, slopes: &[Row; 2], inputs: [usize; 2]) -> i32 {
        let mut total = i32x8::splat(simd, 0);
        for (input, slopes) in inputs.into_iter().zip(slopes) {
            let weights = self.inputs[input].0.as_chunks::<LANES>().0;
            for (weights, slopes) in weights.iter().zip(slopes.0.as_chunks::<LANES>().0) {
                total += simd
                    .pairwise_dot_product_i16x16(i16x16::from_slice(simd, weights), i16x16::from_slice(simd, slopes));
            }
        }
        2 * centipawns(simd.reduce_sum_i32x8(total))
    }
}

#[inline(always)]
fn centipawns(output: i32) -> i32 {
    let unit = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
    (i64::from(output) * i64::from(OUTPUT_SCALE) / unit) as i32
}

/// Plain loops, which the compiler turns into the vector code of whichever caller they are inlined into.
impl Row {
    pub const ZERO: Self = Self([0; HIDDEN]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_add(other.0[index]);
        }
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_sub(other.0[index]);
        }
    }

    #[inline(always)]
    pub fn set_changed<const REMOVED: usize>(&mut self, before: &Self, removed: [&Self; REMOVED], added: &Self) {
        for index in 0..HIDDEN {
            let sum = before.0[index].wrapping_add(added.0[index]);
            self.0[index] = removed.iter().fold(sum, |sum, row| sum.wrapping_sub(row.0[index]));
        }
    }

    #[inline(always)]
    pub fn add_times(&mut self, other: &Self, factor: i16) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_add(other.0[index].wrapping_mul(factor));
        }
    }

    /// Adds a sum that is in [`PARTS`], to the nearest whole.
    #[inline(always)]
    pub fn add_parts(&mut self, parts: &Self) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_add(parts.0[index].wrapping_add(PARTS / 2) >> PARTS.ilog2());
        }
    }
}
