//! Where the pieces stand, as bitboards.

use cozy_chess::{BitBoard, Color, File, Piece, Square};

use crate::changes::{Edit, Placed};

/// Small enough to copy, which is how a move is tried without making it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    pub kinds: [BitBoard; Piece::NUM],
    colors: [BitBoard; Color::NUM],
}

impl Board {
    #[inline]
    pub fn kind(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize]
    }

    #[inline]
    pub fn color(&self, color: Color) -> BitBoard {
        self.colors[color as usize]
    }

    #[inline]
    pub fn pieces(&self, color: Color, piece: Piece) -> BitBoard {
        self.color(color) & self.kind(piece)
    }

    #[inline]
    pub fn occupied(&self) -> BitBoard {
        self.colors[0] | self.colors[1]
    }

    #[inline]
    pub fn king(&self, color: Color) -> Square {
        self.pieces(color, Piece::King).next_square().expect("a valid position has both kings")
    }

    /// Adds the piece if it is absent, and removes it if it is there.
    #[inline]
    pub fn toggle(&mut self, placed: Placed) {
        self.kinds[placed.piece as usize] ^= placed.square.bitboard();
        self.colors[placed.color as usize] ^= placed.square.bitboard();
    }
}

impl Edit for Board {
    #[inline(always)]
    fn remove(&mut self, placed: Placed) {
        self.toggle(placed);
    }

    #[inline(always)]
    fn add(&mut self, placed: Placed) {
        self.toggle(placed);
    }
}

/// A set of kinds of piece, held as masks so that finding their pieces takes no branch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kinds([BitBoard; Piece::NUM]);

impl Kinds {
    pub fn new(pieces: &[Piece]) -> Self {
        Self(Piece::ALL.map(|piece| if pieces.contains(&piece) { BitBoard::FULL } else { BitBoard::EMPTY }))
    }

    #[inline]
    pub fn has(&self, piece: Piece) -> bool {
        !self.0[piece as usize].is_empty()
    }

    /// The pieces of these kinds, of both colours.
    #[inline]
    pub fn on(&self, board: &Board) -> BitBoard {
        self.0.iter().zip(&board.kinds).fold(BitBoard::EMPTY, |all, (&mask, &pieces)| all | mask & pieces)
    }
}

/// A displacement of at most one file, as a difference of square indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step(pub i8);

impl Step {
    pub const EAST: Self = Self(1);
    pub const WEST: Self = Self(-1);

    /// `ranks` toward the far side of `color`, and `files` to the east.
    #[inline]
    pub const fn forward(color: Color, ranks: i8, files: i8) -> Self {
        Self(files + if matches!(color, Color::White) { 8 * ranks } else { -8 * ranks })
    }

    #[inline]
    pub const fn reversed(self) -> Self {
        Self(-self.0)
    }

    /// Moves every square by this step; those that leave the board are lost.
    #[inline]
    pub fn shift(self, squares: BitBoard) -> BitBoard {
        let staying = match self.0 & 7 {
            1 => squares - File::H.bitboard(),
            7 => squares - File::A.bitboard(),
            _ => squares,
        };
        BitBoard(if self.0 >= 0 { staying.0 << self.0 } else { staying.0 >> -self.0 })
    }

    /// The square one step from `square`, which the caller knows to be on the board.
    #[inline]
    pub fn from(self, square: Square) -> Square {
        Square::index(((square as i8 + self.0) & 63) as usize)
    }
}

/// Cheaper than counting on a processor whose population count the compiler may not assume.
#[inline]
pub(crate) fn at_most_one(squares: BitBoard) -> bool {
    squares.0 & squares.0.wrapping_sub(1) == 0
}
