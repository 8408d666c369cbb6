//! The board's extent, and squares as each side sees them. In the narrow layout all of it is constant.

use super::Kinds;
use super::layout::{BitBoard, Color, File, Rank, Square, WIDE, from_grid, get_between_rays};
use crate::board::{Size, grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub size: Size,
    rectangle: BitBoard,
    pub holes: BitBoard,
}

impl Shape {
    pub fn new(size: Size, squares: grid::BitBoard) -> Self {
        Self { size, rectangle: from_grid(size.squares()), holes: from_grid(size.squares() - squares) }
    }

    /// The squares, with the holes.
    #[inline(always)]
    pub fn rectangle(&self) -> BitBoard {
        if WIDE { self.rectangle } else { BitBoard::FULL }
    }

    #[inline(always)]
    pub fn squares(&self) -> BitBoard {
        if WIDE { self.rectangle - self.holes } else { BitBoard::FULL }
    }

    #[inline(always)]
    fn ranks(&self) -> usize {
        if WIDE { self.size.ranks.into() } else { Rank::NUM }
    }

    /// The rank with this index, counted from the side of `color`.
    #[inline(always)]
    pub fn rank(&self, index: usize, color: Color) -> Rank {
        Rank::index(if color == Color::White { index } else { self.ranks() - 1 - index })
    }

    /// The index of a square's rank, counted from the side of `color`.
    #[inline(always)]
    pub fn rank_of(&self, square: Square, color: Color) -> usize {
        self.rank(square.rank() as usize, color) as usize
    }

    #[inline(always)]
    pub fn first_rank(&self, color: Color) -> BitBoard {
        self.rank(0, color).bitboard()
    }

    #[inline(always)]
    pub fn last_rank(&self, color: Color) -> BitBoard {
        self.first_rank(!color)
    }

    /// Where a square comes to lie if the board is turned around.
    pub fn opposite(&self, square: Square) -> Square {
        let file = File::index(usize::from(self.size.files) - 1 - square.file() as usize);
        Square::new(file, self.rank(square.rank() as usize, Color::Black))
    }
}

/// Where one side castles, and with what.
#[derive(Clone, Debug)]
pub(crate) struct CastlingSquares {
    pub partners: Kinds,
    pub rank: Rank,
    /// Where the king goes, toward file a and away from it.
    pub king_files: [File; 2],
}

impl CastlingSquares {
    /// Where the king and its partner stand after castling.
    #[inline(always)]
    pub fn landings(&self, king: Square, rook: Square) -> (Square, Square) {
        let [queenside, kingside] = if WIDE { self.king_files } else { [File::C, File::G] };
        let (own, other) =
            if rook > king { (kingside, kingside as usize - 1) } else { (queenside, queenside as usize + 1) };
        (Square::new(own, king.rank()), Square::new(File::index(other), king.rank()))
    }

    /// The squares that they cross or land on.
    #[inline(always)]
    pub fn path(&self, king: Square, rook: Square) -> BitBoard {
        let (king_to, rook_to) = self.landings(king, rook);
        get_between_rays(king, king_to) | king_to.bitboard() | get_between_rays(rook, rook_to) | rook_to.bitboard()
    }
}

/// The squares of the king's rank on one side of it.
pub(crate) fn wing(king: Square, kingside: bool) -> BitBoard {
    let lower = BitBoard(king.bitboard().0 - 1);
    king.rank().bitboard() & if kingside { !lower - king.bitboard() } else { lower }
}
