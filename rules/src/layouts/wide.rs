//! The layout for any board of the grid, with sets in 128 bits, up to 24 kinds, and hands.

use super::wide as layout;
pub use crate::board::grid::*;

stages!();

/// Whether this is the wide layout.
pub const WIDE: bool = true;
/// The place of the pieces that are in hand.
pub const HAND: Option<Square> = Some(Square::Hand);

/// A value for each square. Some such tables are too large for the stack.
pub(crate) type BySquare<T> = Box<[T; Square::NUM]>;

pub(crate) fn by_square<T>(value: impl FnMut(Square) -> T) -> BySquare<T> {
    let values = Box::from_iter(Square::ALL.into_iter().map(value));
    values.try_into().unwrap_or_else(|_| unreachable!("there is one for each square"))
}

/// The squares of a set that this layout has.
pub(crate) fn from_grid(squares: BitBoard) -> BitBoard {
    squares
}
