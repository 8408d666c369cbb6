//! `[pawn]`: double steps, steps sideways and back, and promotions.

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Color, Piece, Rank, Square};

use super::{Mechanic, Tag, poison, rank_squares, tags_where};
use crate::board::Step;
use crate::movegen::{Generator, MoveSet, Origin, Sink};
use crate::moves::{Move, MoveKind};
use crate::position::Position;
use crate::ruleset::{Explanation, Fault, Key, as_piece_set, as_set};
use crate::spelling::{list, piece_names};

/// The first and last ranks. A pawn can move to only one of them.
pub(crate) const END_RANKS: BitBoard = BitBoard(0xff00_0000_0000_00ff);

/// The table `[pawn]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pawn {
    /// The ranks from which a pawn may step two squares, from 2 to 6, counted from its owner's side.
    pub double_step_ranks: Vec<u32>,
    /// Whether a pawn may step along its rank.
    pub sideways: bool,
    /// Whether a pawn may step back.
    pub backward: bool,
    /// What a pawn may promote to. At least one kind, and no pawn or king.
    pub promotions: Vec<Piece>,
}

impl Default for Pawn {
    fn default() -> Self {
        let promotions = vec![Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
        Self { double_step_ranks: vec![2], sideways: false, backward: false, promotions }
    }
}

impl Mechanic for Pawn {
    fn table(&self) -> &'static str {
        "pawn"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            ("double_step_ranks", &mut self.double_step_ranks),
            ("sideways", &mut self.sideways),
            ("backward", &mut self.backward),
            ("promotions", &mut self.promotions),
        ]
    }

    fn settle(&mut self) -> Result<(), Fault> {
        as_set("double_step_ranks", &mut self.double_step_ranks)?;
        as_piece_set("promotions", &mut self.promotions)?;
        let ranks_fit = self.double_step_ranks.iter().all(|rank| (2..=6).contains(rank));
        Fault::unless(ranks_fit, "double_step_ranks", "may hold only 2 to 6")?;
        Fault::unless(!self.promotions.is_empty(), "promotions", "needs at least one kind of piece")?;
        let kinds_fit = self.promotions.iter().all(|piece| Self::default().promotions.contains(piece));
        Fault::unless(kinds_fit, "promotions", "may hold only the queen, rook, bishop and knight")
    }

    fn explain(&self, out: &mut Explanation) {
        match self.double_step_ranks[..] {
            [2] => {}
            [] => out.rules.push("Pawns have no double step.".into()),
            _ => out.rules.push(format!(
                "A pawn may double-step from rank {}, counted from its own side, and may then be taken en passant.",
                list(&self.double_step_ranks, "or")
            )),
        }
        if self.sideways {
            out.rules.push(
                "A pawn may step sideways onto an empty square, which does not reset the count of quiet moves.".into(),
            );
        }
        if self.backward {
            out.rules.push(
                "A pawn may step back onto an empty square, but not onto its first rank. A pawn's move resets the \
                 count of quiet moves only if it captures or promotes."
                    .into(),
            );
        }
        if self.promotions != Self::default().promotions {
            out.rules.push(format!("A pawn promotes only to a {}.", piece_names(&self.promotions, "or")));
        }
    }

    fn tags(&self) -> Vec<Tag> {
        let torpedo = self.double_step_ranks.iter().any(|&rank| rank > 2);
        tags_where([(torpedo, Tag::TORPEDO), (self.sideways, Tag::PAWN_SIDEWAYS), (self.backward, Tag::PAWN_BACK)])
            .collect()
    }
}

/// How one colour's pawns move.
#[derive(Clone, Debug)]
pub(crate) struct PawnMoves {
    pub double_step_from: BitBoard,
    sideways: bool,
    backward: bool,
    pub promotions: ArrayVec<Piece, 4>,
}

impl PawnMoves {
    pub fn new(keys: &Pawn, color: Color) -> Self {
        Self {
            double_step_from: rank_squares(&keys.double_step_ranks, color),
            sideways: keys.sideways,
            backward: keys.backward,
            promotions: keys.promotions.iter().copied().collect(),
        }
    }

    /// Whether a pawn's move that captures nothing resets the halfmove clock: only if it can never be taken back.
    #[inline]
    pub fn resets_clock(&self, mv: Move) -> bool {
        END_RANKS.has(mv.to()) || !self.backward && !is_sideways(mv)
    }
}

impl<S: Sink> Generator<'_, '_, S> {
    /// The moves of `pawns` that land on `allowed`, but for en passant. `us` is a constant where this is inlined.
    #[inline(always)]
    pub fn pawn_moves(&mut self, us: Color, pawns: BitBoard, allowed: BitBoard) {
        let board = self.position.board();
        let side = self.position.rules().side(us);
        let empty = allowed - board.occupied();

        let forward = Step::forward(us, 1, 0);
        self.advance(MoveKind::Plain, forward, forward.shift(pawns) & empty);
        let skipped =
            forward.shift(pawns & side.pawn.double_step_from) - side.passing.obstacles(board, us, Piece::Pawn);
        self.advance(MoveKind::DoubleStep, Step::forward(us, 2, 0), forward.shift(skipped) & empty);
        self.pawn_captures(Step::forward(us, 1, -1), pawns, allowed);
        self.pawn_captures(Step::forward(us, 1, 1), pawns, allowed);

        if side.pawn.sideways {
            self.sink.accept(steps(MoveKind::Plain, Step::EAST, Step::EAST.shift(pawns) & empty));
            self.sink.accept(steps(MoveKind::Plain, Step::WEST, Step::WEST.shift(pawns) & empty));
        }
        if side.pawn.backward {
            let back = forward.reversed();
            self.sink.accept(steps(MoveKind::Plain, back, back.shift(pawns) & (empty - END_RANKS)));
        }
    }

    #[inline(always)]
    fn pawn_captures(&mut self, step: Step, pawns: BitBoard, allowed: BitBoard) {
        let mut captures = self.keep_safe(steps(MoveKind::Plain, step, step.shift(pawns) & self.prey & allowed));
        for to in captures.targets & self.delicate & END_RANKS {
            // A pawn that is destroyed on the last rank does not promote.
            if poison::destroys_capturer(self.position, captures.to(to)) {
                self.sink.accept(captures.only(to.bitboard()));
                captures.targets -= to.bitboard();
            }
        }
        self.advance(MoveKind::Plain, step, captures.targets);
    }

    #[inline(always)]
    fn advance(&mut self, kind: MoveKind, step: Step, targets: BitBoard) {
        self.sink.accept(steps(kind, step, targets - END_RANKS));
        if !targets.is_disjoint(END_RANKS) {
            let arrivals = steps(kind, step, targets & END_RANKS);
            for &piece in &self.position.rules().side(self.position.turn()).pawn.promotions {
                self.sink.accept(MoveSet { template: arrivals.template.promoting(piece), ..arrivals });
            }
        }
    }
}

#[inline(always)]
fn steps(kind: MoveKind, step: Step, targets: BitBoard) -> MoveSet {
    MoveSet { template: Move::new(Piece::Pawn, kind), origin: Origin::Behind(step), targets }
}

/// The legal captures en passant onto `square`. Each empties two squares, so it is tried on the board that it makes.
#[inline]
pub(crate) fn en_passant_captures(position: &Position<'_>, square: Square) -> impl Iterator<Item = Move> {
    let us = position.turn();
    let capturers = cozy_chess::get_pawn_attacks(square, !us) & position.board().pieces(us, Piece::Pawn);
    let captures =
        capturers.into_iter().map(move |from| Move::new(Piece::Pawn, MoveKind::EnPassant).between(from, square));
    captures.filter(|&mv| position.leaves_king_safe(mv))
}

/// The square that a double step passes over.
#[inline]
pub(crate) fn skipped_square(mv: Move) -> Square {
    Square::index((mv.from() as usize + mv.to() as usize) / 2)
}

pub(super) fn is_torpedo(position: &Position<'_>, mv: Move) -> bool {
    mv.kind() == MoveKind::DoubleStep && mv.from().rank() != Rank::Second.relative_to(position.turn())
}

#[inline]
pub(super) fn is_sideways(mv: Move) -> bool {
    mv.piece() == Piece::Pawn && mv.from().rank() == mv.to().rank()
}

pub(super) fn is_backward(position: &Position<'_>, mv: Move) -> bool {
    let rank = |square: Square| square.rank().relative_to(position.turn());
    mv.piece() == Piece::Pawn && rank(mv.to()) < rank(mv.from())
}
