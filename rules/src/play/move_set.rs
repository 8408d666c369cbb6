//! Sets of moves that differ only in where they land.

use std::ops::ControlFlow;

use super::layout::bitboards::{Move, MoveKind, Step};
use super::layout::{BitBoard, HAND, Piece, Square};

#[derive(Clone, Copy)]
pub(crate) struct MoveSet {
    /// All that the moves share, with no squares filled in.
    pub template: Move,
    pub origin: Origin,
    pub targets: BitBoard,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// One piece makes all of the moves.
    At(Square),
    /// Many pawns take the same step.
    Behind(Step),
}

impl MoveSet {
    #[inline(always)]
    pub fn single(mv: Move) -> Self {
        Self { template: mv.without_squares(), origin: Origin::At(mv.from()), targets: mv.to().bitboard() }
    }

    /// The moves of the pawns that reach `targets` by one `step`.
    #[inline(always)]
    pub fn of_pawns(kind: MoveKind, step: Step, targets: BitBoard) -> Self {
        Self { template: Move::new(Piece::Pawn, kind), origin: Origin::Behind(step), targets }
    }

    #[inline(always)]
    pub fn only(self, targets: BitBoard) -> Self {
        Self { targets, ..self }
    }

    #[inline(always)]
    pub fn is_of_drops(self) -> bool {
        matches!(self.origin, Origin::At(square) if Some(square) == HAND)
    }

    /// The move that lands on `target`.
    #[inline(always)]
    pub fn to(self, target: Square) -> Move {
        let from = match self.origin {
            Origin::At(square) => square,
            Origin::Behind(step) => step.reversed().from(target),
        };
        self.template.between(from, target)
    }

    /// The targets of the moves that start on one of `origins`.
    #[inline(always)]
    pub fn targets_from(self, origins: BitBoard) -> BitBoard {
        match self.origin {
            Origin::At(square) if origins.has(square) => self.targets,
            Origin::At(_) => BitBoard::EMPTY,
            Origin::Behind(step) => self.targets & step.shift(origins),
        }
    }

    /// The targets of the moves that pass `test`.
    #[inline(always)]
    pub fn targets_where(self, test: impl Fn(Move) -> bool) -> BitBoard {
        self.targets.into_iter().filter(|&target| test(self.to(target))).collect()
    }

    /// Ends a search with its first move, if it has one.
    #[inline(always)]
    pub fn first(self) -> ControlFlow<Move> {
        self.moves().next().map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }

    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.targets.into_iter().map(move |target| self.to(target))
    }
}

/// Receives the legal moves. A set may be empty.
pub(crate) trait Sink {
    fn accept(&mut self, set: MoveSet);
}

pub(super) struct Each<F>(pub F);

impl<F: FnMut(Move)> Sink for Each<F> {
    #[inline(always)]
    fn accept(&mut self, set: MoveSet) {
        for target in set.targets {
            self.0(set.to(target));
        }
    }
}

pub(super) struct Count(pub u32);

impl Sink for Count {
    #[inline(always)]
    fn accept(&mut self, set: MoveSet) {
        self.0 += set.targets.len();
    }
}
