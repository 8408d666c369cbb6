//! The layout for the board and the kinds of chess, with sets in 64 bits.

pub use cozy_chess::{
    BitBoard, File, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_bishop_rays, get_king_moves,
    get_knight_moves, get_line_rays, get_rook_moves, get_rook_rays,
};

use super::narrow as layout;
use crate::board::grid;

stages!();

/// Whether this is the wide layout.
pub const WIDE: bool = false;
/// The place of the pieces that are in hand.
pub const HAND: Option<Square> = None;

/// A value for each square.
pub(crate) type BySquare<T> = [T; Square::NUM];

pub(crate) fn by_square<T>(value: impl FnMut(Square) -> T) -> BySquare<T> {
    Square::ALL.map(value)
}

/// The squares of a set that this layout has.
pub(crate) fn from_grid(squares: grid::BitBoard) -> BitBoard {
    squares.into_iter().filter_map(grid::Square::in_chess).collect()
}
