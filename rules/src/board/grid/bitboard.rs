//! A set of squares of the grid, in 128 bits.

use std::fmt;
use std::num::NonZeroU128;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use super::{File, Square};

/// A set of squares. Each is the bit at its index.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BitBoard(pub u128);

impl BitBoard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square, and the hand.
    pub const FULL: Self = Self((1 << Square::NUM) - 1);
    /// Every square.
    pub const GRID: Self = Self(Self::FULL.0 >> 1);
    /// Those of the colour of a1.
    pub const DARK_SQUARES: Self = Self(Self::GRID.0 / ((1 << (2 * File::NUM)) - 1) * 0xaaa_555);
    /// The others.
    pub const LIGHT_SQUARES: Self = Self(Self::GRID.0 ^ Self::DARK_SQUARES.0);

    /// Whether it has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many squares it has.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has this one.
    #[inline(always)]
    pub const fn has(self, square: Square) -> bool {
        self.0 & square.bitboard().0 != 0
    }

    /// Whether the two share no square.
    #[inline(always)]
    pub const fn is_disjoint(self, other: Self) -> bool {
        self.0 & other.0 == 0
    }

    /// Whether `other` has all of its squares.
    #[inline(always)]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Its first square.
    #[inline(always)]
    pub const fn next_square(self) -> Option<Square> {
        Square::try_index(self.0.trailing_zeros() as usize)
    }

    /// Its squares, from a1 along each rank.
    #[inline(always)]
    pub fn iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a set that are still to come.
#[derive(Clone, Debug)]
pub struct Squares(BitBoard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let bits = NonZeroU128::new(self.0.0)?;
        self.0.0 &= bits.get() - 1;
        Square::try_index(bits.trailing_zeros() as usize)
    }
}

impl IntoIterator for BitBoard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl FromIterator<Square> for BitBoard {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |all, square| all | square.bitboard())
    }
}

impl From<cozy_chess::BitBoard> for BitBoard {
    #[inline]
    fn from(squares: cozy_chess::BitBoard) -> Self {
        Self(squares.0.to_be_bytes().into_iter().fold(0, |higher, rank| higher << File::NUM | u128::from(rank)))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident, $assigning:ident $assign:ident: $bits:expr;)+) => {$(
        impl $operator for BitBoard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }

        impl $assigning for BitBoard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )+};
}

operators! {
    BitAnd bitand, BitAndAssign bitand_assign: u128::bitand;
    BitOr bitor, BitOrAssign bitor_assign: u128::bitor;
    BitXor bitxor, BitXorAssign bitxor_assign: u128::bitxor;
    Sub sub, SubAssign sub_assign: |own: u128, other: u128| own & !other;
}

impl Not for BitBoard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

impl fmt::Debug for BitBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
