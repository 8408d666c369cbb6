//! A move, packed into 64 bits.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};

use super::CastlingSquares;
use super::layout::{BitBoard, HAND, Piece, Square, WIDE, get_between_rays};
/// The most squares that one choice names.
pub(crate) const MAX_CHOSEN: usize = if WIDE { 4 } else { 6 };
/// The most choices that one side's rules offer.
pub(crate) const MAX_CHOICES: usize = (1 << CHOICE.width) - 1;

/// The squares of one way of choosing. Those beyond the choice's names are a1.
pub(crate) type Chosen = [Square; MAX_CHOSEN];

/// A [`Move`](crate::Move) in this layout. A drop starts from the hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(NonZeroU64);

/// A move in half the space, for a table that keeps many. `Position::move_for` finds the
/// move again. Moves that differ only in a sentence's choice may share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveKey(NonZeroU32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Plain,
    DoubleStep,
    EnPassant,
    Castling,
}

/// A double or triple step that has just been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DoubleStep {
    /// The first square that it skipped.
    pub skipped: Square,
    pub pawn: Square,
}

/// Set in every move, so that `Option<Move>` is as small as a move. It also tells the layouts apart.
const MARKER: NonZeroU64 = NonZeroU64::new(1 << WIDE as u32).expect("it has a bit");

/// A run of bits.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

impl Field {
    const fn then(self, width: u32) -> Self {
        Self { shift: self.shift + self.width, width }
    }
}

const SQUARE_BITS: u32 = Square::NUM.next_power_of_two().ilog2();
const PIECE_BITS: u32 = Piece::NUM.next_power_of_two().ilog2();

const FROM: Field = Field { shift: 1 + WIDE as u32, width: SQUARE_BITS };
const TO: Field = FROM.then(SQUARE_BITS);
const PIECE: Field = TO.then(PIECE_BITS);
/// Nothing promotes to a pawn, so that value stands for no promotion.
const PROMOTION: Field = PIECE.then(PIECE_BITS);
const KIND: Field = PROMOTION.then(2);
/// One more than the choice's place among those of the side, or zero for none. Its squares follow.
const CHOICE: Field = KIND.then(7);
const ORDINARY_BITS: u64 = (1 << CHOICE.shift) - 1;

const fn chosen_field(place: usize) -> Field {
    Field { shift: CHOICE.shift + CHOICE.width + SQUARE_BITS * place as u32, width: SQUARE_BITS }
}

impl Move {
    /// The move with these [`bits`](Self::bits).
    #[inline(always)]
    pub(crate) fn from_bits(bits: NonZeroU64) -> Self {
        Self(bits)
    }

    /// The lowest is set in the narrow layout alone.
    #[inline(always)]
    pub(crate) fn bits(self) -> NonZeroU64 {
        self.0
    }

    #[inline]
    pub(crate) fn new(piece: Piece, kind: MoveKind) -> Self {
        Self(MARKER).with(PIECE, piece as usize).with(KIND, kind as usize)
    }

    /// What a move that is made instead of moving has before its choice.
    #[inline]
    pub(crate) fn instead() -> Self {
        Self::new(Piece::King, MoveKind::Plain)
    }

    #[inline]
    pub(crate) fn between(self, from: Square, to: Square) -> Self {
        self.with(FROM, from as usize).with(TO, to as usize)
    }

    #[inline]
    pub(crate) fn promoting(self, piece: Piece) -> Self {
        self.with(PROMOTION, piece as usize)
    }

    /// This move with the side's choice at `index`.
    #[inline]
    pub(crate) fn choosing(self, index: usize, squares: &[Square]) -> Self {
        let squares = squares.iter().enumerate();
        squares.fold(self.with(CHOICE, index + 1), |mv, (place, &square)| mv.with(chosen_field(place), square as usize))
    }

    #[inline]
    pub(crate) fn without_squares(self) -> Self {
        Self(MARKER | self.0.get() >> PIECE.shift << PIECE.shift)
    }

    /// This move without its choice.
    #[inline]
    pub(crate) fn ordinary(self) -> Self {
        Self(MARKER | self.0.get() & ORDINARY_BITS)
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

    /// [`from`](Self::from) and [`to`](Self::to), or `None` for a move that is made instead of moving.
    #[inline]
    pub fn squares(self) -> Option<(Square, Square)> {
        (!self.is_instead()).then(|| (self.from(), self.to()))
    }

    /// The kind of the moving piece.
    #[inline]
    pub fn piece(self) -> Piece {
        Piece::index(self.get(PIECE).min(Piece::NUM - 1))
    }

    /// What the piece promotes to.
    #[inline]
    pub fn promotion(self) -> Option<Piece> {
        Piece::try_index(self.get(PROMOTION)).filter(|&piece| piece != Piece::Pawn)
    }

    /// Whether it puts a piece from the hand on the board.
    #[inline(always)]
    pub fn is_drop(self) -> bool {
        HAND.is_some_and(|hand| self.get(FROM) == hand as usize)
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

    /// The move in 32 bits.
    #[inline]
    pub fn key(self) -> MoveKey {
        let ordinary = NonZeroU32::new((self.0.get() & ORDINARY_BITS) as u32).unwrap_or(NonZeroU32::MIN);
        MoveKey(if self.choice().is_none() { ordinary } else { ordinary | self.digest_of_choice() << CHOICE.shift })
    }

    /// The bits that a key has left, never zero. In the narrow layout they tell apart all first squares of one choice,
    /// and with each of those, all lines of touching squares that start there.
    #[cold]
    fn digest_of_choice(self) -> u32 {
        const PRIME: i32 = 31;
        let [first, others @ ..] = self.chosen().map(|square| square as i32);
        let course = others.iter().zip([1, 2, 3, 5, 7]).map(|(square, weight)| weight * square).sum::<i32>();
        let digest = (first + 64 * (1 + (course + self.get(CHOICE) as i32) % PRIME)) as u32;
        if WIDE { 1 + digest % (u32::MAX >> CHOICE.shift) } else { digest }
    }

    #[inline]
    pub(crate) fn is_instead(self) -> bool {
        self.get(FROM) == self.get(TO)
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

    /// The square on which the moving piece ends, which for castling is not [`to`](Self::to).
    #[inline]
    pub(crate) fn landing(self, castling: &CastlingSquares) -> Square {
        if self.is_castling() { castling.landings(self.from(), self.to()).0 } else { self.to() }
    }

    /// The place of its choice among those of the side.
    #[inline]
    pub(crate) fn choice(self) -> Option<usize> {
        self.get(CHOICE).checked_sub(1)
    }

    #[inline]
    pub(crate) fn chosen(self) -> Chosen {
        std::array::from_fn(|place| Square::index(self.get(chosen_field(place))))
    }

    /// Fills a field that is still zero.
    #[inline]
    fn with(self, field: Field, value: usize) -> Self {
        Self(self.0 | (value as u64) << field.shift)
    }

    #[inline]
    fn get(self, field: Field) -> usize {
        (self.0.get() >> field.shift & ((1 << field.width) - 1)) as usize
    }
}

impl MoveKey {
    /// The move without its choice.
    #[inline]
    pub(crate) fn ordinary(self) -> Move {
        Move(NonZeroU64::from(self.0)).ordinary()
    }

    #[inline]
    pub(crate) fn has_choice(self) -> bool {
        u64::from(self.0.get()) > ORDINARY_BITS
    }
}

impl DoubleStep {
    #[inline]
    pub fn of(mv: Move) -> Self {
        let (from, to) = (mv.from() as i32, mv.to() as i32);
        let steps = if WIDE { (mv.from().rank() as i32 - mv.to().rank() as i32).abs().max(1) } else { 2 };
        Self { skipped: Square::index((from + (to - from) / steps) as usize), pawn: mv.to() }
    }

    /// All squares that it skipped.
    #[inline(always)]
    pub fn squares(self) -> BitBoard {
        self.skipped.bitboard() | if WIDE { get_between_rays(self.skipped, self.pawn) } else { BitBoard::EMPTY }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.squares().map_or(Ok(()), |(from, to)| write!(f, "{from}{to}"))?;
        self.promotion().map_or(Ok(()), |piece| write!(f, "={piece:?}"))?;
        let squares: String = self.chosen().iter().map(Square::to_string).collect();
        self.choice().map_or(Ok(()), |index| write!(f, ",{index}:{}", squares.trim_end_matches("a1")))
    }
}
