//! Features: what the mechanics ask a player to weigh, beyond the pieces and their squares.

use cozy_chess::Color;

use crate::position::Position;

/// Something countable about one colour's position that matters only under some rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(u8);

/// Each feature's name, and a first guess at the worth of one unit in centipawns.
const FEATURES: [(&str, i32); Feature::COUNT] = [
    ("rebirth-material", 15),
    ("rebirth-one-short", 5),
    ("rebirth-formation", 10),
    ("passing-piece", 10),
    ("poisoned-piece", 30),
    ("king-one-from-goal", 250),
    ("king-two-from-goal", 120),
    ("king-three-from-goal", 40),
];

impl Feature {
    /// How many features there are. It grows as mechanics are added.
    pub const COUNT: usize = 8;

    pub(super) const REBIRTH_MATERIAL: Self = Self(0);
    pub(super) const REBIRTH_ONE_SHORT: Self = Self(1);
    pub(super) const REBIRTH_FORMATION: Self = Self(2);
    pub(super) const PASSING_PIECE: Self = Self(3);
    pub(super) const POISONED_PIECE: Self = Self(4);
    pub(super) const KING_FROM_GOAL: [Self; 3] = [Self(5), Self(6), Self(7)];

    /// Every feature, in the order of its index.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its place in a table of weights. A feature keeps its index in later releases.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// A short name.
    pub fn name(self) -> &'static str {
        FEATURES[self.index()].0
    }

    /// A first guess at the worth of one unit in centipawns, for a player that has not yet learned the rules.
    pub fn prior(self) -> i32 {
        FEATURES[self.index()].1
    }
}

impl Position<'_> {
    /// Calls `count` with each feature that `color` has here and its amount. In chess there are none.
    #[inline(always)]
    pub fn features(&self, color: Color, mut count: impl FnMut(Feature, i32)) {
        let (side, board) = (self.rules().side(color), self.board());
        if let Some(fusion) = &side.fusion {
            fusion.features(board, color, &mut count);
        }
        side.passing.features(board, color, &mut count);
        side.poison.features(board, color, &mut count);
        side.goal.features(board, color, &mut count);
    }
}
