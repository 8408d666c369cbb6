//! A move, packed into 32 bits.

use std::fmt;
use std::num::NonZeroU32;

use cozy_chess::{Piece, Square};

use crate::board::Step;
use crate::mechanics::rebirth::Formation;

/// A move of the position that listed it. [`Position::uci`](crate::Position::uci) and
/// [`Position::san`](crate::Position::san) write it down, and [`Position::changes`](crate::Position::changes) says
/// what it does. Its bits and its order may change between releases, so store it as text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(NonZeroU32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Plain,
    DoubleStep,
    EnPassant,
    Castling,
}

/// A run of bits. Bit 0 is always set, so that `Option<Move>` is as small as a move.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

const FROM: Field = Field { shift: 1, width: 6 };
const TO: Field = Field { shift: 7, width: 6 };
const PIECE: Field = Field { shift: 13, width: 3 };
/// No pawn promotes to a pawn, so that value stands for no promotion.
const PROMOTION: Field = Field { shift: 16, width: 3 };
const KIND: Field = Field { shift: 19, width: 2 };
const BASE: Field = Field { shift: 21, width: 6 };
/// The step from the base to the middle of a formation plus `STEP_BIAS`, or zero for no rebirth.
const STEP: Field = Field { shift: 27, width: 5 };
const STEP_BIAS: i8 = 16;

impl Move {
    #[inline]
    pub(crate) fn new(piece: Piece, kind: MoveKind) -> Self {
        Self(NonZeroU32::MIN).with(PIECE, piece as u32).with(KIND, kind as u32)
    }

    #[inline]
    pub(crate) fn between(self, from: Square, to: Square) -> Self {
        self.with(FROM, from as u32).with(TO, to as u32)
    }

    #[inline]
    pub(crate) fn promoting(self, piece: Piece) -> Self {
        self.with(PROMOTION, piece as u32)
    }

    #[inline]
    pub(crate) fn fusing(self, formation: Formation) -> Self {
        self.with(BASE, formation.base as u32).with(STEP, (formation.step.0 + STEP_BIAS) as u32)
    }

    #[inline]
    pub(crate) fn without_squares(self) -> Self {
        Self(NonZeroU32::MIN | self.0.get() >> PIECE.shift << PIECE.shift)
    }

    /// This move without its rebirth.
    #[inline]
    pub(crate) fn ordinary(self) -> Self {
        Self(NonZeroU32::MIN | self.0.get() & ((1 << BASE.shift) - 1))
    }

    /// The square that the moving piece leaves.
    #[inline]
    pub fn from(self) -> Square {
        Square::index(self.get(FROM))
    }

    /// The square that it moves to. For castling this is the rook's square.
    #[inline]
    pub fn to(self) -> Square {
        Square::index(self.get(TO))
    }

    /// The kind of the moving piece.
    #[inline]
    pub fn piece(self) -> Piece {
        Piece::index(self.get(PIECE).min(Piece::King as usize))
    }

    /// What a pawn promotes to.
    #[inline]
    pub fn promotion(self) -> Option<Piece> {
        Piece::try_index(self.get(PROMOTION)).filter(|&piece| piece != Piece::Pawn)
    }

    /// Whether the move castles.
    #[inline]
    pub fn is_castling(self) -> bool {
        self.kind() == MoveKind::Castling
    }

    /// Whether the move captures en passant.
    #[inline]
    pub fn is_en_passant(self) -> bool {
        self.kind() == MoveKind::EnPassant
    }

    #[inline]
    pub(crate) fn kind(self) -> MoveKind {
        match self.get(KIND) {
            0 => MoveKind::Plain,
            1 => MoveKind::DoubleStep,
            2 => MoveKind::EnPassant,
            _ => MoveKind::Castling,
        }
    }

    #[inline]
    pub(crate) fn formation(self) -> Option<Formation> {
        let step = self.get(STEP) as i8;
        (step != 0).then(|| Formation { base: Square::index(self.get(BASE)), step: Step(step - STEP_BIAS) })
    }

    /// Fills a field that is still zero.
    #[inline]
    fn with(self, field: Field, value: u32) -> Self {
        Self(self.0 | value << field.shift)
    }

    #[inline]
    fn get(self, field: Field) -> usize {
        (self.0.get() >> field.shift & ((1 << field.width) - 1)) as usize
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |piece| write!(f, "{piece}"))?;
        self.formation().map_or(Ok(()), |formation| write!(f, ",{}{}", formation.base, formation.middle()))
    }
}
