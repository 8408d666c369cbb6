//! Squares for each kind.

use super::Board;
use super::layout::{BitBoard, Piece, WIDE};

/// For each kind, the squares on which its pieces count. Finding those pieces takes no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(pub [BitBoard; Piece::NUM]);

impl Kinds {
    pub const ALL: Self = Self([BitBoard::FULL; Piece::NUM]);

    /// These kinds, wherever they stand.
    pub fn new(pieces: &[Piece]) -> Self {
        Self(Piece::ALL.map(|piece| if pieces.contains(&piece) { BitBoard::FULL } else { BitBoard::EMPTY }))
    }

    pub fn insert(&mut self, piece: Piece) {
        self.0[piece as usize] = BitBoard::FULL;
    }

    /// Whether the kind counts on any square.
    #[inline]
    pub fn has(&self, piece: Piece) -> bool {
        !self.0[piece as usize].is_empty()
    }

    #[inline]
    pub fn squares(&self, piece: Piece) -> BitBoard {
        self.0[piece as usize]
    }

    /// The squares on which any kind counts.
    pub fn all_squares(&self) -> BitBoard {
        self.0.iter().fold(BitBoard::EMPTY, |all, &squares| all | squares)
    }

    /// Whether each kind counts everywhere or nowhere.
    pub fn ignores_squares(&self) -> bool {
        self.0.iter().all(|&squares| squares.is_empty() || squares == BitBoard::FULL)
    }

    pub fn combined(self, other: Self, combine: fn(BitBoard, BitBoard) -> BitBoard) -> Self {
        Self(std::array::from_fn(|kind| combine(self.0[kind], other.0[kind])))
    }

    /// The pieces that count, of both colours.
    #[inline]
    pub fn on(&self, board: &Board) -> BitBoard {
        self.0.iter().zip(board.by_kind()).fold(BitBoard::EMPTY, |all, (&mask, &pieces)| all | mask & pieces)
    }
}

/// Kinds, each as the bit at its index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(u32);

impl KindSet {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn has(self, piece: Piece) -> bool {
        self.0 >> piece as u32 & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || {
            let piece = Piece::try_index(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(piece)
        })
    }

    /// The pieces of these kinds, of both colours.
    #[inline(always)]
    pub fn on(self, board: &Board) -> BitBoard {
        self.iter().fold(BitBoard::EMPTY, |all, piece| all | board.kind(piece))
    }
}

impl FromIterator<Piece> for KindSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self(pieces.into_iter().fold(0, |bits, piece| bits | 1 << piece as u32))
    }
}

/// With many kinds, a set for each would take longer to fill than it saves. So all but the pawn share one.
const LANES: usize = if WIDE { 2 } else { Piece::NUM };

/// For each kind, at least the squares that were given for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Landings([BitBoard; LANES]);

impl Landings {
    #[inline(always)]
    pub const fn for_all(squares: BitBoard) -> Self {
        Self([squares; _])
    }

    #[inline(always)]
    pub fn complement(self) -> Self {
        Self(self.0.map(|own| !own))
    }

    #[inline(always)]
    pub fn add(&mut self, piece: Piece, squares: BitBoard) {
        self.0[(piece as usize).min(LANES - 1)] |= squares;
    }

    #[inline(always)]
    pub fn squares(&self, piece: Piece) -> BitBoard {
        self.0[(piece as usize).min(LANES - 1)]
    }

    /// Those of any kind.
    #[inline(always)]
    pub fn all(&self) -> BitBoard {
        self.0.iter().fold(BitBoard::EMPTY, |all, &squares| all | squares)
    }

    #[inline(always)]
    pub fn within(self, squares: BitBoard) -> Self {
        Self(self.0.map(|own| own & squares))
    }
}
