//! The moves of pawns that step and capture as in chess, for the generator by masks.

use super::layout::bitboards::{MoveKind, Step};
use super::layout::play::move_set::{MoveSet, Sink};
use super::layout::{BitBoard, Color, File, Piece, WIDE};
use super::{Generator, end_ranks, promotion_zone};

impl<S: Sink> Generator<'_, '_, S> {
    /// The moves of `pawns` that land on `allowed`, but for en passant. `us` is a constant where this is inlined.
    #[inline(always)]
    pub fn pawn_moves(&mut self, us: Color, pawns: BitBoard, allowed: BitBoard) {
        let board = self.position.board();
        let (side, keys) = (self.position.rules().side(us), &self.position.rules().set().side(us).pawn);
        let empty = allowed - board.occupied();

        let forward = Step::forward(us, 1, 0);
        self.advance(MoveKind::Plain, forward, forward.shift(pawns) & empty);
        let skipped =
            forward.shift(pawns & side.pawn.double_step_from) - side.passing.obstacles(board, us, Piece::Pawn);
        self.advance(MoveKind::DoubleStep, Step::forward(us, 2, 0), forward.shift(skipped) & empty);
        self.pawn_captures(Step::forward(us, 1, -1), pawns, allowed);
        self.pawn_captures(Step::forward(us, 1, 1), pawns, allowed);

        if !WIDE && keys.sideways {
            self.sink.accept(MoveSet::of_pawns(MoveKind::Plain, Step::EAST, Step::EAST.shift(pawns) & empty));
            self.sink.accept(MoveSet::of_pawns(MoveKind::Plain, Step::WEST, Step::WEST.shift(pawns) & empty));
        }
        if !WIDE && keys.backward {
            let back = forward.reversed();
            self.sink.accept(MoveSet::of_pawns(
                MoveKind::Plain,
                back,
                back.shift(pawns) & (empty - end_ranks(self.position.rules())),
            ));
        }
    }

    #[inline(always)]
    fn pawn_captures(&mut self, step: Step, pawns: BitBoard, allowed: BitBoard) {
        let mut captures =
            self.keep_safe(MoveSet::of_pawns(MoveKind::Plain, step, step.shift(pawns) & self.prey & allowed));
        for to in captures.targets & self.prey_to_test & promotion_zone(self.position) {
            // A pawn that is destroyed does not promote.
            let removals = &self.position.rules().side(self.position.turn()).removals;
            if self.position.piece_on(to).is_some_and(|victim| removals.removes_capturer(victim, Piece::Pawn)) {
                self.sink.accept(captures.only(to.bitboard()));
                captures.targets -= to.bitboard();
            }
        }
        self.advance(MoveKind::Plain, step, captures.targets);
    }

    #[inline(always)]
    fn advance(&mut self, kind: MoveKind, step: Step, targets: BitBoard) {
        let zone = promotion_zone(self.position);
        self.sink.accept(MoveSet::of_pawns(kind, step, targets - zone));
        if !targets.is_disjoint(zone) {
            let arrivals = MoveSet::of_pawns(kind, step, targets & zone);
            for &piece in self.position.rules().side(self.position.turn()).promotion.results(Piece::Pawn, File::A) {
                self.sink.accept(MoveSet { template: arrivals.template.promoting(piece), ..arrivals });
            }
        }
    }
}
