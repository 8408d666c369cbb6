//! `notation`: how positions and moves are written.

use crate::spec::{Explanation, words};

words! {
    /// The value of `notation`.
    Notation {
        /// rulesmith's own.
        Standard = "standard",
        /// Fairy-Stockfish's, where that differs.
        Fairy = "fairy",
        /// Likewise, with castling written as in Chess960 from any start.
        Fairy960 = "fairy960",
    }
}

impl Notation {
    #[inline]
    pub(crate) fn is_fairy(self) -> bool {
        self != Self::Standard
    }

    pub(crate) fn explain(self, out: &mut Explanation) {
        out.rulings.extend(self.is_fairy().then(|| "Positions and moves are written as in Fairy-Stockfish.".into()));
    }
}
