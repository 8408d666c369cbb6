//! Which double step an en passant square stands for.

use super::Position;
use super::layout::bitboards::{DoubleStep, Placed, Step, all_if};
use super::layout::{BitBoard, Piece, Square, WIDE};

impl Position<'_> {
    /// The pawns of the side to move that the keys let capture en passant on `square`.
    #[inline]
    pub(crate) fn pawns_aimed_at(&self, square: Square) -> BitBoard {
        self.with_view(|view| view.pawns_aimed_at(square))
    }

    /// The double or triple step that may be taken en passant.
    pub(crate) fn offered_step(&self) -> Option<DoubleStep> {
        self.state.en_passant
    }

    /// The double steps over `skipped` that could have been the last move, other than from the first rank. Under
    /// sentences anything may since have come to the origin, or have been passed over.
    pub(crate) fn double_steps_over(&self, skipped: Square) -> impl Iterator<Item = DoubleStep> {
        let (mover, is_strict) = (!self.turn(), !self.rules().has_sentences);
        let side = self.rules().side(mover);
        let is_passable = move |pawn| {
            self.with_view(|view| {
                !view.obstacles_by_keys(Placed { color: mover, piece: Piece::Pawn, square: pawn }).has(skipped)
            })
        };
        let shape = &self.rules().shape;
        let origins = shape.squares() - shape.first_rank(mover) - (self.occupied() & all_if(is_strict));
        let pawns = self.pieces(mover, Piece::Pawn);
        let lengths = [(1, side.pawn.double_step_from), (2, side.pawn.triple_step_from)];
        let of_pawns = side
            .pawn
            .advances
            .iter()
            .flat_map(move |stride| lengths.map(|(onward, zone)| (stride.step, onward, zone, pawns)));
        let others =
            if WIDE { side.kinds.like_pawns.on(self.board()) & self.occupied_by(mover) } else { BitBoard::EMPTY };
        let of_others = [-1, 0, 1].map(|files| (Step::forward(mover, 1, files), 1, origins, others));
        of_pawns.chain(of_others).filter_map(move |(step, onward, zone, pieces)| {
            let has_origin = !step.reversed().shift(skipped.bitboard()).is_disjoint(origins & zone);
            let pawn = ((0..onward).fold(skipped.bitboard(), |at, _| step.shift(at)) & pieces).next_square()?;
            let step = DoubleStep { skipped, pawn };
            let is_clear = (step.squares() - skipped.bitboard()).is_disjoint(self.occupied());
            (has_origin && is_clear && (!is_strict || is_passable(pawn))).then_some(step)
        })
    }
}
