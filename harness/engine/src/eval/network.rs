//! The network: for each colour's view of the board, one hidden layer that a move's square changes update.
//!
//! All of its arithmetic is in wrapping integers, so every vector width gives the same score as scalar code.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};
use rulesmith_rules::narrow::{Changes, Color, File, Piece, Placed, Position, Square};

/// A piece of either colour and any kind, on any square.
pub const INPUTS: usize = Color::NUM * Piece::NUM * Square::NUM;
pub const HIDDEN: usize = 128;
/// Output layers, chosen by the number of pieces.
pub const BUCKETS: usize = 4;
/// The integers that stand for 1 in the hidden layer and in the output weights.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// An output of 1, in centipawns.
pub const OUTPUT_SCALE: i32 = 200;

const LANES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Row(pub [i16; HIDDEN]);

pub struct Network {
    inputs: Box<[Row; INPUTS]>,
    bias: Row,
    /// By bucket: for the view of the side to move, and for the other.
    outputs: [[Row; 2]; BUCKETS],
    /// By bucket, in centipawns.
    offsets: [i16; BUCKETS],
}

/// The board as one colour sees it: from its own side, and mirrored to put its king on the left half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    color: Color,
    /// What to exclusive-or with a square's index.
    flips: u8,
}

impl View {
    #[inline(always)]
    pub fn new(color: Color, king: Option<Square>) -> Self {
        let is_mirrored = king.is_some_and(|king| king.file() >= File::E);
        Self { color, flips: if color == Color::Black { 56 } else { 0 } | if is_mirrored { 7 } else { 0 } }
    }

    #[inline(always)]
    fn of(position: &Position<'_>, color: Color) -> Self {
        Self::new(color, position.pieces(color, Piece::King).next_square())
    }

    #[inline(always)]
    pub fn input(self, placed: Placed) -> usize {
        let kind = usize::from(placed.color != self.color) * Piece::NUM + placed.piece as usize;
        kind * Square::NUM + usize::from((placed.square as u8 ^ self.flips) & 63)
    }
}

/// The hidden layer before its activation, in each colour's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accumulator {
    sums: [Row; Color::NUM],
    views: [View; Color::NUM],
}

/// In the place of each sum, half of the output's derivative by it.
pub struct Slopes(Accumulator);

impl Default for Accumulator {
    fn default() -> Self {
        Self { sums: [Row([0; HIDDEN]); 2], views: Color::ALL.map(|color| View::new(color, None)) }
    }
}

/// In the order of their squares.
#[inline(always)]
pub fn pieces(position: &Position<'_>) -> impl Iterator<Item = Placed> {
    position.occupied().into_iter().filter_map(|square| position.piece_on(square))
}

#[inline(always)]
pub fn bucket(pieces: u32) -> usize {
    (pieces.saturating_sub(1) as usize / 8).min(BUCKETS - 1)
}

impl Network {
    /// How many integers it has. Its file holds them little-endian, in the order of the fields.
    pub const VALUES: usize = (INPUTS + 1 + 2 * BUCKETS) * HIDDEN + BUCKETS;

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pairs, []) = bytes.as_chunks() else { return None };
        Self::from_values(&Vec::from_iter(pairs.iter().map(|&pair| i16::from_le_bytes(pair))))
    }

    pub fn from_values(values: &[i16]) -> Option<Self> {
        if values.len() != Self::VALUES {
            return None;
        }
        let (rows, offsets) = values.as_chunks::<HIDDEN>();
        Some(Self {
            inputs: rows[..INPUTS].iter().map(|&row| Row(row)).collect::<Vec<_>>().try_into().ok()?,
            bias: Row(rows[INPUTS]),
            outputs: std::array::from_fn(|bucket| [1, 2].map(|view| Row(rows[INPUTS + 2 * bucket + view]))),
            offsets: offsets.try_into().ok()?,
        })
    }

    pub fn values(&self) -> impl Iterator<Item = i16> {
        let rows = self.inputs.iter().chain([&self.bias]).chain(self.outputs.as_flattened());
        rows.flat_map(|row| row.0).chain(self.offsets)
    }

    #[inline(always)]
    pub fn refresh(&self, accumulator: &mut Accumulator, position: &Position<'_>, color: Color) {
        let (view, mut sums) = (View::of(position, color), self.bias);
        for placed in pieces(position) {
            sums.add(&self.inputs[view.input(placed)]);
        }
        (accumulator.sums[color as usize], accumulator.views[color as usize]) = (sums, view);
    }

    /// Sets one view of `next` for `position`, which `changes` made from the position of `previous`.
    #[inline(always)]
    pub fn update(
        &self,
        previous: &Accumulator,
        next: &mut Accumulator,
        position: &Position<'_>,
        changes: &Changes,
        color: Color,
    ) {
        let view = View::of(position, color);
        if view != previous.views[color as usize] {
            return self.refresh(next, position, color);
        }
        let mut sums = previous.sums[color as usize];
        for &placed in changes.removed() {
            sums.subtract(&self.inputs[view.input(placed)]);
        }
        for &placed in changes.added() {
            sums.add(&self.inputs[view.input(placed)]);
        }
        (next.sums[color as usize], next.views[color as usize]) = (sums, view);
    }

    /// In centipawns for the side to move. The activation clips to the range from 0 to 1, and squares.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S, accumulator: &Accumulator, position: &Position<'_>) -> i32 {
        let bucket = bucket(position.occupied().len());
        let (zero, one) = (i16x16::splat(simd, 0), i16x16::splat(simd, HIDDEN_ONE));
        let mut total = i32x8::splat(simd, 0);
        for (color, weights) in [position.turn(), !position.turn()].into_iter().zip(&self.outputs[bucket]) {
            let sums = accumulator.sums[color as usize].0.as_chunks::<LANES>().0;
            for (sums, weights) in sums.iter().zip(weights.0.as_chunks::<LANES>().0) {
                let clipped = i16x16::from_slice(simd, sums).max(zero).min(one);
                // Output weights are at most 127, so the first product fits in 16 bits.
                total += simd.pairwise_dot_product_i16x16(clipped * i16x16::from_slice(simd, weights), clipped);
            }
        }
        centipawns(simd.reduce_sum_i32x8(total)) + i32::from(self.offsets[bucket])
    }

    /// How the output for `position` would follow a small change in each hidden unit.
    #[inline(always)]
    pub fn slopes(&self, accumulator: &Accumulator, position: &Position<'_>) -> Slopes {
        let mut slopes = *accumulator;
        let outputs = &self.outputs[bucket(position.occupied().len())];
        for (color, weights) in [position.turn(), !position.turn()].into_iter().zip(outputs) {
            for (sum, weight) in slopes.sums[color as usize].0.iter_mut().zip(weights.0) {
                *sum = if (0..HIDDEN_ONE).contains(sum) { sum.wrapping_mul(weight) } else { 0 };
            }
        }
        Slopes(slopes)
    }

    /// About what one more piece would add to the output, in centipawns.
    #[inline(always)]
    pub fn effect<S: Simd>(&self, simd: S, Slopes(slopes): &Slopes, placed: Placed) -> i32 {
        let mut total = i32x8::splat(simd, 0);
        for (view, slopes) in slopes.views.iter().zip(&slopes.sums) {
            let inputs = self.inputs[view.input(placed)].0.as_chunks::<LANES>().0;
            for (inputs, slopes) in inputs.iter().zip(slopes.0.as_chunks::<LANES>().0) {
                total += simd
                    .pairwise_dot_product_i16x16(i16x16::from_slice(simd, inputs), i16x16::from_slice(simd, slopes));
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
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_add(other.0[index]);
        }
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Self) {
        for index in 0..HIDDEN {
            self.0[index] = self.0[index].wrapping_sub(other.0[index]);
        }
    }
}
