//! A move, and what takes it back.

use std::fmt;
use std::num::NonZeroU64;
use std::sync::LazyLock;

use cozy_chess::{Piece, Square};

use super::Layout;
use crate::layouts::{narrow, wide};

/// A move of the position that listed it. [`Position::uci`](crate::Position::uci) and
/// [`Position::san`](crate::Position::san) write it down, and [`Position::changes`](crate::Position::changes) says
/// what it does. Its bits and its order may change between releases, so store it as text.
///
/// A move that is made instead of moving has no piece and no squares. It answers as a king's move from a1 to a1, and
/// [`squares`](Self::squares) tells it apart. So does a move under rules that are not
/// [narrow](crate::Rules::is_narrow), for which [`general`](Self::general) gives the answers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(NonZeroU64);

impl Move {
    #[inline]
    pub(super) fn is_narrow(self) -> bool {
        self.0.get() & 1 == 1
    }

    #[inline]
    fn in_chess(self) -> narrow::Move {
        if self.is_narrow() { self.into() } else { narrow::Move::instead() }
    }

    /// The square that the moving piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        self.in_chess().from()
    }

    /// The square that it moves to. For castling this is the rook's square.
    #[inline]
    pub fn to(self) -> Square {
        self.in_chess().to()
    }

    /// [`from`](Self::from) and [`to`](Self::to), or `None` for a move that is made instead of moving.
    #[inline]
    pub fn squares(self) -> Option<(Square, Square)> {
        self.in_chess().squares()
    }

    /// The kind of the moving piece.
    #[inline]
    pub fn piece(self) -> Piece {
        self.in_chess().piece()
    }

    /// What a pawn promotes to.
    #[inline]
    pub fn promotion(self) -> Option<Piece> {
        self.in_chess().promotion()
    }

    /// Whether the move castles.
    #[inline]
    pub fn is_castling(self) -> bool {
        if self.is_narrow() { self.in_chess().is_castling() } else { wide::Move::from_bits(self.0).is_castling() }
    }

    /// Whether the move captures en passant.
    #[inline]
    pub fn is_en_passant(self) -> bool {
        if self.is_narrow() { self.in_chess().is_en_passant() } else { wide::Move::from_bits(self.0).is_en_passant() }
    }
}

macro_rules! conversions {
    ($($layout:ident),+) => {$(
        #[doc(hidden)]
        impl From<$layout::Move> for Move {
            #[inline(always)]
            fn from(mv: $layout::Move) -> Self {
                Self(mv.bits())
            }
        }

        /// For a move of rules in that layout.
        #[doc(hidden)]
        impl From<Move> for $layout::Move {
            #[inline(always)]
            fn from(mv: Move) -> Self {
                Self::from_bits(mv.0)
            }
        }
    )+};
}
conversions!(narrow, wide);

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_narrow() { self.in_chess().fmt(f) } else { wide::Move::from_bits(self.0).fmt(f) }
    }
}

/// What [`Position::unmake`](crate::Position::unmake) needs to take a move back.
#[derive(Clone, Debug)]
pub struct Undo(pub(super) Layout<narrow::Undo, wide::Undo>);

impl Undo {
    /// What the move did to the board. Empty under rules that are not [narrow](crate::Rules::is_narrow).
    #[inline]
    pub fn changes(&self) -> &narrow::Changes {
        static NONE: LazyLock<narrow::Changes> = LazyLock::new(narrow::Changes::default);
        if let Layout::Narrow(undo) = &self.0 { undo.changes() } else { &NONE }
    }
}
