//! How much of the grid a board takes.

use cozy_chess::Color;

use super::grid::{BitBoard, File, Rank, Square};

/// The files and ranks of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// From 1 to 12.
    pub files: u8,
    /// From 1 to 10.
    pub ranks: u8,
}

impl Size {
    /// Eight by eight.
    pub const CHESS: Self = Self { files: 8, ranks: 8 };
    /// That of the grid.
    pub const LARGEST: Self = Self { files: File::NUM as u8, ranks: Rank::NUM as u8 };

    /// The most steps that fit on the board in one line.
    pub fn longest_slide(self) -> u8 {
        self.files.max(self.ranks) - 1
    }

    /// The corner that is opposite to a1.
    pub fn last_square(self) -> Square {
        Square::new(File::index(usize::from(self.files) - 1), Rank::index(usize::from(self.ranks) - 1))
    }

    /// Whether the square is within the rectangle.
    pub fn has(self, square: Square) -> bool {
        square != Square::Hand && (square.file() as u8) < self.files && (square.rank() as u8) < self.ranks
    }

    /// All squares of the rectangle.
    pub fn squares(self) -> BitBoard {
        Square::ALL.into_iter().filter(|&square| self.has(square)).collect()
    }

    /// A square of the board as `color` sees it: for Black, mirrored by rank.
    pub fn relative(self, square: Square, color: Color) -> Square {
        let mirrored = || Square::new(square.file(), Rank::index(usize::from(self.ranks) - 1 - square.rank() as usize));
        if color == Color::White { square } else { mirrored() }
    }

    /// The square of the same rank that is as far from the other side of the board.
    pub fn on_other_wing(self, square: Square) -> Square {
        Square::new(File::index(usize::from(self.files) - 1 - square.file() as usize), square.rank())
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::CHESS
    }
}
