//! The network at work in one layout: following a search's moves, and judging the positions that they lead to.

use std::sync::Arc;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::accumulators::{Accumulator, Accumulators, spot};
use super::layout::{Changes, Color, HAND, Piece, Placed, Position};
use crate::eval::draft::{Input, Inputs};
use crate::eval::network::{MAX_AMOUNT, Network, PARTS, Row};
use crate::eval::shape::{Spot, View};
use crate::eval::terms::{self, Term};

pub struct Sight {
    network: Arc<Network>,
    accumulators: Accumulators,
}

/// The terms of one position that a network may see: each one's colour, its place among such terms, and its amount.
#[derive(Default)]
pub struct SeenTerms(ArrayVec<(Color, u8, i16), { Color::NUM * terms::MOST_SEEN }>);

impl SeenTerms {
    #[inline(always)]
    pub fn count(&mut self, color: Color, term: Term, amount: i32) {
        if let Some(place) = terms::seen_place(term, super::layout::WIDE).filter(|_| amount != 0) {
            self.0.push((color, place as u8, amount.clamp((-MAX_AMOUNT).into(), MAX_AMOUNT.into()) as i16));
        }
    }
}

impl Sight {
    /// It can follow `max_ply` moves from a root.
    pub fn new(network: &Arc<Network>, max_ply: usize) -> Self {
        Self { network: Arc::clone(network), accumulators: Accumulators::new(&network.encoding, max_ply) }
    }

    /// Starts again at a new root.
    #[inline(always)]
    pub fn reset(&mut self, position: &Position<'_>) {
        self.accumulators.reset(&self.network, position);
    }

    /// Follows the move whose `changes` led to `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position<'_>, changes: &Changes) {
        self.accumulators.push(&self.network, position, changes);
    }

    /// Follows a move being taken back.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.accumulators.pop();
    }

    #[inline(always)]
    pub fn accumulator(&self) -> &Accumulator {
        self.accumulators.top()
    }

    /// In centipawns for the side to move in `position`, which must be the one that it has followed to.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S, position: &Position<'_>, terms: &SeenTerms) -> i32 {
        let (us, sums) = (position.turn() as usize, &self.accumulator().sums);
        if terms.0.is_empty() && self.network.encoding.shape.marks == 0 {
            return self.network.output(simd, [&sums[us], &sums[1 - us]], self.bucket(position));
        }
        let [own, other] = self.whole_sums(position, terms);
        self.network.output(simd, [&own, &other], self.bucket(position))
    }

    /// Calls `visit` with each kind that is on the board on each square, and with about what one more such piece would
    /// add to the output.
    #[inline(always)]
    pub fn each_effect<S: Simd>(
        &self,
        simd: S,
        position: &Position<'_>,
        terms: &SeenTerms,
        mut visit: impl FnMut(Placed, i32),
    ) {
        let slopes = self.network.slopes(self.whole_sums(position, terms), self.bucket(position));
        let (encoding, [own, other]) =
            (&self.network.encoding, [position.turn(), !position.turn()].map(|viewer| self.accumulators.lens(viewer)));
        for color in Color::ALL {
            for piece in Piece::ALL.into_iter().take(encoding.shape.kinds.into()) {
                let is_held = position.held(color, piece) > 0;
                if !is_held && position.pieces(color, piece).is_empty() {
                    continue;
                }
                for square in position.rules().squares().into_iter().chain(HAND.filter(|_| is_held)) {
                    let placed = Placed { color, piece, square };
                    let inputs = [own.input(encoding, placed), other.input(encoding, placed)];
                    visit(placed, self.network.effect(simd, &slopes, inputs));
                }
            }
        }
    }

    /// All that the network sees of the position that it was reset to, for training.
    pub fn inputs(&self, position: &Position<'_>, terms: &SeenTerms) -> Inputs {
        let (encoding, views) = (&self.network.encoding, self.views(position));
        let whole = |spot| Input { rows: views.map(|view| encoding.input(view, spot) as u16), parts: PARTS };
        let mut all = Vec::with_capacity(position.occupied().len() as usize + terms.0.len());
        each_piece(position, |placed| all.push(whole(spot(placed))));
        self.each_mark(position, |spot| all.push(whole(spot)));
        self.each_term(terms, |color, place, parts| {
            all.push(Input { rows: views.map(|view| encoding.term_input(view, color, place) as u16), parts });
        });
        Inputs { all, bucket: self.bucket(position) }
    }

    /// With the marks and the terms, for the side to move and for the other.
    #[inline(always)]
    fn whole_sums(&self, position: &Position<'_>, terms: &SeenTerms) -> [Row; 2] {
        [self.whole_sum(position, terms, position.turn()), self.whole_sum(position, terms, !position.turn())]
    }

    #[inline(always)]
    fn whole_sum(&self, position: &Position<'_>, terms: &SeenTerms, viewer: Color) -> Row {
        let (network, view) = (&*self.network, self.accumulators.lens(viewer).view);
        let (mut sum, mut parts) = (self.accumulator().sums[viewer as usize], Row::ZERO);
        self.each_term(
            terms,
            #[inline(always)]
            |color, place, amount| {
                parts.add_times(&network.inputs[network.encoding.term_input(view, color, place)], amount);
            },
        );
        sum.add_parts(&parts);
        self.each_mark(
            position,
            #[inline(always)]
            |spot| sum.add(&network.inputs[network.encoding.input(view, spot)]),
        );
        sum
    }

    #[inline(always)]
    fn each_term(&self, terms: &SeenTerms, mut visit: impl FnMut(Color, usize, i16)) {
        for &(color, place, amount) in &terms.0 {
            if place < self.network.encoding.shape.terms {
                visit(color, place.into(), amount);
            }
        }
    }

    #[inline(always)]
    fn each_mark(&self, position: &Position<'_>, mut visit: impl FnMut(Spot)) {
        let shape = self.network.encoding.shape;
        for index in 0..usize::from(shape.marks) {
            for color in Color::ALL {
                for square in position.marked(index, color) {
                    visit(Spot { color, plane: usize::from(shape.kinds) + index, square: square as usize });
                }
            }
        }
    }

    /// That of the side to move, and the other's.
    #[inline(always)]
    fn views(&self, position: &Position<'_>) -> [View; 2] {
        [position.turn(), !position.turn()].map(|viewer| self.accumulators.lens(viewer).view)
    }

    #[inline(always)]
    fn bucket(&self, position: &Position<'_>) -> usize {
        self.network.encoding.bucket(position.occupied().len())
    }
}

/// Calls `visit` with the pieces on the board in the order of their squares, and then with those in hand.
#[inline(always)]
pub fn each_piece(position: &Position<'_>, mut visit: impl FnMut(Placed)) {
    for square in position.occupied() {
        if let Some(placed) = position.piece_on(square) {
            visit(placed);
        }
    }
    let Some(square) = HAND.filter(|_| position.rules().has_hands()) else { return };
    for piece in position.rules().kinds() {
        for color in Color::ALL {
            for _ in 0..position.held(color, piece) {
                visit(Placed { color, piece, square });
            }
        }
    }
}
