//! What a generated rule file may speak of, and random values in those words.

use arbitrary::Unstructured;
use rulesmith_rules::general::{Size, Square};

use super::Dice;
use crate::grid::Grid;

/// From the pawn to the king.
pub(super) const KINDS_OF_CHESS: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];

#[derive(Clone)]
pub(super) struct Vocabulary {
    pub grid: Grid,
    pub kinds: Vec<&'static str>,
    pub zones: &'static [&'static str],
    pub has_hands: bool,
    pub has_gates: bool,
    /// Whether moves may hop, be lame or go to one side, and sentences may have `home of` and `in pieces`.
    pub is_for_any_board: bool,
}

impl Vocabulary {
    /// The board and the kinds of chess, with leaps and slides.
    pub fn chess() -> Self {
        let (grid, kinds) = (Grid::new(Size::CHESS), KINDS_OF_CHESS.to_vec());
        Self { grid, kinds, zones: &[], has_hands: false, has_gates: false, is_for_any_board: false }
    }

    pub fn square(&self, u: &mut Unstructured<'_>) -> Square {
        u.square_in(self.grid.squares).expect("a board has squares")
    }

    /// From 1.
    pub fn rank(&self, u: &mut Unstructured<'_>) -> usize {
        1 + u.below(self.grid.size.ranks.into())
    }

    /// Up to `most` different squares, as a TOML list.
    pub fn squares(&self, u: &mut Unstructured<'_>, most: usize) -> String {
        let (all, count) = (Vec::from_iter(self.grid.squares), 1 + u.below(most));
        format!("{:?}", Vec::from_iter(u.several(&all, count.min(all.len())).iter().map(Square::to_string)))
    }

    /// Up to three kinds, as a TOML list.
    pub fn some_kinds(&self, u: &mut Unstructured<'_>) -> String {
        let count = self.kinds.len().min(1 + u.below(3));
        format!("{:?}", u.several(&self.kinds, count))
    }

    /// A zone, as a TOML value.
    pub fn zone(&self, u: &mut Unstructured<'_>) -> String {
        let [first, second] = [self.rank(u), self.rank(u)];
        let ranks = format!("rank {}-{}", first.min(second), first.max(second));
        let [first, second] = [u.pick(self.grid.files()), u.pick(self.grid.files())];
        let files = format!("file {}-{}", first.min(second), first.max(second));
        let words = match u.below(12) {
            0..=2 => ranks,
            3 | 4 => format!("{files} on {ranks}"),
            5 => return self.squares(u, 6),
            6 => format!("{ranks} except {}", u.pick(&["light", "dark", &files])),
            7 => format!("({files})/last rank"),
            _ if let Some(name) = u.pick_any(self.zones) => format!("{}{name}", u.pick(&["", "", "their "])),
            _ => format!("rank 1-{}", self.rank(u)),
        };
        format!("{words:?}")
    }
}
