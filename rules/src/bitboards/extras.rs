//! What only the wide layout keeps beside the pieces on their squares.

use super::layout::{BitBoard, Color, Piece, WIDE};

/// A value in the wide layout, and nothing in the narrow one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WideOnly<T>([T; WIDE as usize]);

impl<T: Copy> WideOnly<T> {
    pub fn new(value: T) -> Self {
        Self([value; _])
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.0.first()
    }

    #[inline(always)]
    pub fn change(&mut self, change: impl FnOnce(&mut T)) {
        self.0.first_mut().map(change);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extras {
    /// How many pieces of each kind each side holds.
    pub hands: [[u8; Piece::NUM]; Color::NUM],
    /// The pieces that came from a promotion, and go to a hand as pawns.
    pub promoted: BitBoard,
    /// The squares on which a piece may still enter by gating.
    pub gates: BitBoard,
    /// How many kinds the rules have. The sets of the others stay empty.
    pub kind_count: u8,
}

impl Extras {
    pub fn new(kind_count: usize) -> Self {
        Self { hands: [[0; _]; _], promoted: BitBoard::EMPTY, gates: BitBoard::EMPTY, kind_count: kind_count as u8 }
    }
}
