//! The grid of 12 files and 10 ranks on which any board lies, from a1. Its types have the methods of their namesakes in
//! cozy-chess, so that one source compiles for both.

mod bitboard;
mod lines;

use std::fmt;
use std::str::FromStr;

pub use self::bitboard::BitBoard;
pub use self::lines::*;

/// Each bit alone. Two loads take less than a shift of 128 bits.
static BITS: [u128; 128] = {
    let (mut bits, mut index) = ([0; 128], 0);
    while index < bits.len() {
        (bits[index], index) = (1 << index, index + 1);
    }
    bits
};

/// Declares an enum whose variants can be found by their index.
macro_rules! indexed {
    ($(#[$doc:meta])* $name:ident: $($variant:ident)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs, reason = "each is named after its place")]
        pub enum $name {
            $($variant),+
        }

        impl $name {
            /// How many there are.
            pub const NUM: usize = [$(Self::$variant),+].len();
            /// All, in the order of their indices.
            pub const ALL: [Self; Self::NUM] = [$(Self::$variant),+];

            /// The one with this index, if there is one.
            #[inline(always)]
            pub const fn try_index(index: usize) -> Option<Self> {
                #![allow(non_upper_case_globals, reason = "named after the variants")]
                $(const $variant: usize = $name::$variant as usize;)+
                match index {
                    $($variant => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// The one with this index, which must be below [`NUM`](Self::NUM).
            #[inline(always)]
            pub const fn index(index: usize) -> Self {
                Self::try_index(index).expect("the index is in range")
            }
        }
    };
}

indexed! {
    /// A file.
    File: A B C D E F G H I J K L
}

indexed! {
    /// A rank.
    Rank: First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth
}

indexed! {
    /// A square, or the place of the pieces that are in hand, which is on no board.
    Square:
    A1 B1 C1 D1 E1 F1 G1 H1 I1 J1 K1 L1
    A2 B2 C2 D2 E2 F2 G2 H2 I2 J2 K2 L2
    A3 B3 C3 D3 E3 F3 G3 H3 I3 J3 K3 L3
    A4 B4 C4 D4 E4 F4 G4 H4 I4 J4 K4 L4
    A5 B5 C5 D5 E5 F5 G5 H5 I5 J5 K5 L5
    A6 B6 C6 D6 E6 F6 G6 H6 I6 J6 K6 L6
    A7 B7 C7 D7 E7 F7 G7 H7 I7 J7 K7 L7
    A8 B8 C8 D8 E8 F8 G8 H8 I8 J8 K8 L8
    A9 B9 C9 D9 E9 F9 G9 H9 I9 J9 K9 L9
    A10 B10 C10 D10 E10 F10 G10 H10 I10 J10 K10 L10
    Hand
}

indexed! {
    /// A kind of piece: those of chess, and then a rule set's own in alphabetical order.
    Piece: Pawn Knight Bishop Rook Queen King
    New1 New2 New3 New4 New5 New6 New7 New8 New9 New10 New11 New12 New13 New14 New15 New16 New17 New18
}

impl File {
    /// Its squares.
    #[inline]
    pub const fn bitboard(self) -> BitBoard {
        const FILE_A: u128 = BitBoard::GRID.0 / Rank::First.bitboard().0;
        BitBoard(FILE_A << self as u32)
    }
}

impl Rank {
    /// Its squares.
    #[inline]
    pub const fn bitboard(self) -> BitBoard {
        BitBoard(((1 << File::NUM) - 1) << (File::NUM * self as usize))
    }
}

impl Square {
    /// The square on this file and rank.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::index(File::NUM * rank as usize + file as usize)
    }

    /// Its file. The hand answers as a1.
    #[inline]
    pub const fn file(self) -> File {
        File::index(self as usize % File::NUM)
    }

    /// Its rank. The hand answers as a1.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::index(self as usize / File::NUM % Rank::NUM)
    }

    /// The set of it alone.
    #[inline(always)]
    pub const fn bitboard(self) -> BitBoard {
        BitBoard(BITS[self as usize])
    }

    /// The square so many files to the east and ranks to the north, if that is on the grid.
    #[inline]
    pub const fn try_offset(self, files: i8, ranks: i8) -> Option<Self> {
        let (file, rank) = (self.file() as i8 + files, self.rank() as i8 + ranks);
        match (self, File::try_index(file as usize), Rank::try_index(rank as usize)) {
            (Self::Hand, ..) | (_, None, _) | (.., None) => None,
            (_, Some(file), Some(rank)) => Some(Self::new(file, rank)),
        }
    }

    /// The same square of a chess board, if that has it.
    pub fn in_chess(self) -> Option<cozy_chess::Square> {
        let file = cozy_chess::File::try_index(self.file() as usize).filter(|_| self != Self::Hand)?;
        Some(cozy_chess::Square::new(file, cozy_chess::Rank::try_index(self.rank() as usize)?))
    }
}

impl From<cozy_chess::Square> for Square {
    #[inline]
    fn from(square: cozy_chess::Square) -> Self {
        Self::new(File::index(square.file() as usize), Rank::index(square.rank() as usize))
    }
}

impl From<cozy_chess::Piece> for Piece {
    #[inline]
    fn from(piece: cozy_chess::Piece) -> Self {
        Self::index(piece as usize)
    }
}

impl From<File> for char {
    fn from(file: File) -> Self {
        (b'a' + file as u8).into()
    }
}

impl TryFrom<char> for File {
    type Error = ();

    fn try_from(letter: char) -> Result<Self, ()> {
        Self::ALL.into_iter().find(|&file| char::from(file) == letter).ok_or(())
    }
}

impl FromStr for File {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.parse::<char>().map_err(drop)?.try_into()
    }
}

impl FromStr for Rank {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.as_bytes() {
            [digit @ b'1'..=b'9'] => Ok(Self::index((digit - b'1').into())),
            b"10" => Ok(Self::Tenth),
            _ => Err(()),
        }
    }
}

impl FromStr for Square {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (file, rank) = text.split_at_checked(1).ok_or(())?;
        Ok(Self::new(file.parse()?, rank.parse()?))
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(f)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8 + 1).fmt(f)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::Hand { f.write_str("the hand") } else { write!(f, "{}{}", self.file(), self.rank()) }
    }
}
