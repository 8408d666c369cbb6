//! `[pass_through]`: a queenless side moves over its own pieces. The first reform of ChessReformed, by Øyvind Trond
//! Eliassen.

use cozy_chess::Piece;

use super::{Clauses, Manner, Matchup, Mechanic, kinds};
use crate::board::{KindName, Size};
use crate::spec::{Explanation, Fault, Key, Wider, key, words};
use crate::spelling::list;

/// The table `[pass_through]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassThrough {
    /// Whether the rule is on.
    pub enabled: bool,
    /// The kinds whose slides, or whose double step, pass over their own colour. No king.
    pub pieces: Vec<Piece>,
    all_pieces: Wider<KindName>,
    /// When they have this power.
    pub when: PassThroughWhen,
}

words! {
    /// When pieces pass over their own colour.
    PassThroughWhen {
        /// While their side has no queen.
        Queenless = "queenless",
        /// In every position.
        Always = "always",
    }
}

impl Default for PassThrough {
    fn default() -> Self {
        Self {
            all_pieces: Wider::default(),
            enabled: false,
            pieces: vec![Piece::Rook, Piece::Bishop, Piece::Pawn],
            when: PassThroughWhen::Queenless,
        }
    }
}

impl PassThrough {
    /// `pieces`, with the kinds that chess lacks.
    pub fn kinds(&self) -> Vec<KindName> {
        self.all_pieces.get(&self.pieces)
    }
}

impl Mechanic for PassThrough {
    fn table(&self) -> &'static str {
        "pass_through"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("enabled", &mut self.enabled),
            self.all_pieces.key("pieces", &mut self.pieces),
            key("when", &mut self.when),
        ]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        self.all_pieces.settle("pieces", &mut self.pieces)?;
        Fault::unless(!self.pieces.contains(&Piece::King), "pieces", "may not hold the king")?;
        if !self.enabled {
            *self = Self::default();
        }
        Ok(())
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if !self.enabled {
            return;
        }
        let when = match self.when {
            PassThroughWhen::Queenless => "While its side has no queen, a",
            PassThroughWhen::Always => "A",
        };
        let sliders = Vec::from_iter(self.kinds().into_iter().filter(|&kind| kind != Piece::Pawn.into()));
        if !sliders.is_empty() {
            let sliders = list(sliders, "or");
            out.rules.push(format!("{when} {sliders} slides, captures and gives check over pieces of its own colour."));
        }
        if self.pieces.contains(&Piece::Pawn) {
            out.rules.push(format!("{when} pawn may double-step over a piece of its own colour."));
            out.rulings.push("A pawn that jumped over a piece cannot be taken en passant.".into());
        }
    }

    fn clauses(&self, out: &mut Clauses) {
        if self.enabled {
            let when = if self.when == PassThroughWhen::Queenless { "if I have no queen" } else { "" };
            let pieces = kinds(&self.kinds());
            out.own("pass-through", Manner::Plain, &format!("my pieces on {pieces} can pass through my pieces {when}"));
        }
    }
}
