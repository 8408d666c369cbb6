//! What a clause reads: a position at one moment, and the squares that have names.

use std::cell::Cell;

use super::layout::bitboards::{Board, Chosen, DoubleStep, Move, all_if, at_most_one};
use super::layout::compile::program::{Depth, Label, Role};
use super::layout::compile::{Memory, Rules, Side};
use super::layout::{BitBoard, Color, Piece, Square, WIDE};

/// The most ways of choosing that are looked at for one position, with those that are only begun.
pub(crate) const MAX_WAYS: u32 = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
    pub memory: &'a Memory,
    pub turn: Color,
    pub step: u8,
    pub move_number: u32,
    /// The rights before the move that is under way, and the squares that it has disturbed. Those have lost their rights,
    /// and are no longer `unmoved`.
    pub castling_rooks: BitBoard,
    pub disturbed: BitBoard,
    /// Whether that move is still having its effects.
    pub is_mid_move: bool,
    /// The double step that may be taken, by the side whose pawn it is not.
    pub en_passant: Option<DoubleStep>,
    pub depth: Depth,
    pub budget: &'a Budget,
}

/// The ways of choosing that may still be looked at.
pub(crate) struct Budget {
    left: Cell<u32>,
    /// The side and the place of the choice that has used them up.
    exhausted_by: Cell<Option<(Color, usize)>>,
}

/// The four names, each one square or none, and the chosen ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Names {
    pub mover: BitBoard,
    pub victim: BitBoard,
    pub origin: BitBoard,
    pub target: BitBoard,
    pub chosen: Chosen,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn side(&self, color: Color) -> &'a Side {
        self.rules.side(color)
    }

    #[inline(always)]
    pub fn is_on(&self, label: &Label) -> bool {
        self.depth == Depth::Move || self.depth <= label.depth
    }

    /// The squares that stop a slide.
    #[inline(always)]
    pub fn blockers(&self) -> BitBoard {
        self.board.occupied() | self.memory.walls
    }

    #[inline(always)]
    pub fn kings(&self, color: Color) -> BitBoard {
        self.board.pieces(color, self.side(color).king())
    }

    /// The pieces of `color` that may not be left in check.
    #[inline(always)]
    pub fn royals(&self, color: Color) -> BitBoard {
        let (side, kings) = (self.side(color), self.kings(color) & all_if(self.side(color).is_royal));
        let kinds = side.kinds.royal_while_last.iter().filter(|_| WIDE).map(|piece| self.board.pieces(color, piece));
        kinds.filter(|&pieces| at_most_one(pieces)).fold(kings, |all, last| all | last)
    }

    /// The pieces of `color` that are pawns or count as such.
    #[inline(always)]
    pub fn pawns(&self, color: Color) -> BitBoard {
        let others = if WIDE { self.side(color).kinds.like_pawns.on(self.board) } else { BitBoard::EMPTY };
        (self.board.kind(Piece::Pawn) | others) & self.board.color(color)
    }

    /// The pieces that `color` is allowed to capture.
    #[inline(always)]
    pub fn prey(&self, color: Color) -> BitBoard {
        let own = if self.rules.set().side(color).capture.own_pieces {
            self.board.color(color) - self.kings(color)
        } else {
            BitBoard::EMPTY
        };
        let royal = if self.side(!color).is_royal { self.kings(!color) } else { BitBoard::EMPTY };
        (self.board.color(!color) | own) - royal - self.memory.walls
    }

    /// The names as they are before a move.
    #[inline(always)]
    pub fn names(&self, mv: Move) -> Names {
        if mv.is_instead() {
            return Names::NONE;
        }
        let victim = match self.en_passant {
            Some(step) if mv.is_en_passant() => step.pawn.bitboard(),
            _ if mv.is_castling() => BitBoard::EMPTY,
            _ => mv.to().bitboard() & self.board.occupied(),
        };
        let origin = mv.from().bitboard() & all_if(!mv.is_drop());
        let target = mv.landing(&self.side(self.turn).castling).bitboard();
        Names { mover: origin, origin, victim, target, ..Names::NONE }
    }
}

impl Budget {
    #[inline]
    pub fn new() -> Self {
        Self { left: Cell::new(MAX_WAYS), exhausted_by: Cell::new(None) }
    }

    /// Takes one way for a side's choice, if any is left.
    #[inline]
    pub fn spend(&self, color: Color, choice: usize) -> bool {
        match self.left.get().checked_sub(1) {
            Some(left) => self.left.set(left),
            None => self.exhausted_by.set(self.exhausted_by.get().or(Some((color, choice)))),
        }
        self.exhausted_by.get().is_none()
    }

    pub fn exhausted_by(&self) -> Option<(Color, usize)> {
        self.exhausted_by.get()
    }
}

impl Names {
    pub const NONE: Self = Self {
        mover: BitBoard::EMPTY,
        victim: BitBoard::EMPTY,
        origin: BitBoard::EMPTY,
        target: BitBoard::EMPTY,
        chosen: [Square::A1; _],
    };

    /// For a clause about the piece on `square`.
    #[inline(always)]
    pub fn of_piece(square: Square) -> Self {
        Self { mover: square.bitboard(), origin: square.bitboard(), ..Self::NONE }
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> BitBoard {
        match role {
            Role::Mover => self.mover,
            Role::Victim => self.victim,
            Role::Origin => self.origin,
            Role::Target => self.target,
        }
    }
}
