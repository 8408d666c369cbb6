//! What a move does to the board.

use smallvec::SmallVec;

use super::Board;
use super::layout::{Color, HAND, Piece, Square};

/// A piece on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Placed {
    /// Its owner.
    pub color: Color,
    /// Its kind.
    pub piece: Piece,
    /// Where it stands.
    pub square: Square,
}

/// A move as square changes: first the [removed](Self::removed) pieces leave the board, and then the
/// [added](Self::added) ones arrive. A piece that moves is in both lists. Where sentences have effects, the lists are
/// the difference of the two boards, so a piece that ends where it began is in neither.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    removed: SmallVec<[Placed; 8]>,
    added: SmallVec<[Placed; 4]>,
}

impl Changes {
    #[doc(hidden)]
    pub fn new(removed: impl Iterator<Item = Placed>, added: impl Iterator<Item = Placed>) -> Self {
        Self { removed: removed.collect(), added: added.collect() }
    }

    /// What turns one board into another. If the piece on `origin` leaves, it comes first.
    pub(crate) fn between(before: &Board, after: &Board, origin: Square) -> Self {
        let changed = before.difference(after);
        let first = changed & origin.bitboard();
        let mut changes = Self::default();
        before.pieces_on(first).chain(before.pieces_on(changed - first)).for_each(|placed| changes.remove(placed));
        after.pieces_on(changed).for_each(|placed| changes.add(placed));
        for (square, color) in HAND.into_iter().flat_map(|hand| Color::ALL.map(|color| (hand, color))) {
            for piece in before.kinds() {
                let (old, new, placed) =
                    (before.held(color, piece), after.held(color, piece), Placed { color, piece, square });
                (new..old).for_each(|_| changes.remove(placed));
                (old..new).for_each(|_| changes.add(placed));
            }
        }
        changes
    }

    /// The pieces that leave their squares, the moving piece first.
    #[inline]
    pub fn removed(&self) -> &[Placed] {
        &self.removed
    }

    /// The pieces that arrive.
    #[inline]
    pub fn added(&self) -> &[Placed] {
        &self.added
    }
}

/// Whatever follows a move's square changes as they are worked out: a list of them, a board, or a sum of material.
pub(crate) trait Edit {
    fn remove(&mut self, placed: Placed);

    fn add(&mut self, placed: Placed);

    /// Removes a piece that may have arrived in this same move.
    #[inline(always)]
    fn spend(&mut self, placed: Placed) {
        self.remove(placed);
    }
}

impl Edit for Changes {
    #[inline(always)]
    fn remove(&mut self, placed: Placed) {
        self.removed.push(placed);
    }

    #[inline(always)]
    fn add(&mut self, placed: Placed) {
        self.added.push(placed);
    }

    fn spend(&mut self, placed: Placed) {
        match self.added.iter().position(|&added| added == placed) {
            Some(index) => _ = self.added.swap_remove(index),
            None => self.remove(placed),
        }
    }
}
