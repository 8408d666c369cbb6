//! `[shuffle]`: each game starts with some of the pieces of `start` in another order.

use cozy_chess::Piece;

use super::start::Start;
use super::{Matchup, Mechanic};
use crate::board::{KindName, Size};
use crate::spec::{Explanation, Fault, Key, Zone, as_piece_set, key, words};
use crate::spelling::list;

/// The table `[shuffle]`, which holds for both colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shuffle {
    /// Whether the rule is on.
    pub enabled: bool,
    /// The squares whose pieces change places. `None` stands for the first rank.
    pub zone: Option<Zone>,
    /// The kinds that change places there. Empty for all.
    pub pieces: Vec<KindName>,
    /// The kinds of which a side that has two gets one on each colour of square.
    pub opposite_colours: Vec<KindName>,
    /// Whether a king stands between its two partners in castling, if all three change places.
    pub king_between_rooks: bool,
    /// How Black's order follows from White's.
    pub black: BlackOrder,
}

words! {
    /// How Black's order follows from White's.
    BlackOrder {
        /// Each piece faces its like.
        Mirrored = "mirrored",
        /// The board looks the same from both sides.
        Rotated = "rotated",
        /// It does not.
        Independent = "independent",
    }
}

impl Default for Shuffle {
    fn default() -> Self {
        Self {
            enabled: false,
            zone: None,
            pieces: Vec::new(),
            opposite_colours: vec![Piece::Bishop.into()],
            king_between_rooks: true,
            black: BlackOrder::Mirrored,
        }
    }
}

impl Mechanic for Shuffle {
    fn table(&self) -> &'static str {
        "shuffle"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("enabled", &mut self.enabled),
            key("zone", &mut self.zone),
            key("pieces", &mut self.pieces),
            key("opposite_colours", &mut self.opposite_colours),
            key("king_between_rooks", &mut self.king_between_rooks),
            key("black", &mut self.black),
        ]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        as_piece_set("pieces", &mut self.pieces)?;
        as_piece_set("opposite_colours", &mut self.opposite_colours)?;
        if !self.enabled {
            *self = Self::default();
        }
        Ok(())
    }

    fn fit(&self, Matchup { set, .. }: Matchup<'_>) -> Result<(), Fault> {
        let cause = r#"cannot be on with `start = "chess960"`, which is shuffled already"#;
        Fault::unless(!self.enabled || set.start != Start::Chess960, "enabled", cause)
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if !self.enabled {
            return;
        }
        let plural = |kinds: &[KindName]| list(kinds.iter().map(|kind| format!("{kind}s")), "and");
        let pieces = if self.pieces.is_empty() { "pieces".into() } else { plural(&self.pieces) };
        let zone = self.zone.as_ref().map_or("rank 1".into(), Zone::to_string);
        let black = ["mirror White's", "are White's, turned round", "are shuffled on their own"][self.black as usize];
        out.rules.push(format!("Before each game the {pieces} on {zone} are shuffled. Black's {black}."));
        if !self.opposite_colours.is_empty() {
            out.rulings
                .push(format!("A side's two {} start on squares of opposite colours.", plural(&self.opposite_colours)));
        }
        if self.king_between_rooks {
            out.rulings.push(
                "A king starts between the two pieces that it may castle with, and castles as in Chess960.".into(),
            );
        }
    }
}
